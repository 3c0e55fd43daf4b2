#include "core/knowledge/authors.h"
#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/knowledge/author_views.h"
#include "ui/controls/settings_form.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/audit/hint_list.h"
#include "ui/pages/page.h"
#include "ui/pages/verdict_banner.h"

namespace hunch {

namespace {

class AuditPage : public Page
{
public:
    explicit AuditPage(Document &document)
        : Page(document, tr("Does your knowledge help?")),
          m_banner(new Banner),
          m_curves(new FigureCard(document)),
          m_sources(new TableCard(document)),
          m_authors(new TableCard(document))
    {
        toolbar()->addWidget(makeButton(
            tr("Audit"), tr("Train with your knowledge, without it and with it shuffled, on the same cases"),
            [this] { run(); }, ButtonStyle::Primary));
        toolbar()->addWidget(makePanelButton(
            tr("More settings"), tr("The training sizes, the number of draws and the learner"),
            [&document] { return makeSettingsForm(document, auditKind, auditParameters()); }));
        QVBoxLayout *column = makeColumn({new HintListCard(document, this), m_sources});
        column->setStretch(0, 1);
        column->setStretch(1, 1);
        QVBoxLayout *left = makeColumn({m_curves, m_authors});
        left->setStretch(0, 3);
        left->setStretch(1, 2);
        QHBoxLayout *cards = makeRow();
        for (QWidget *card : {widgetWith(left), widgetWith(column)}) {
            card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            cards->addWidget(card, 1);
        }
        body()->addWidget(m_banner);
        body()->addLayout(cards, 1);
    }

protected:
    void refresh() override
    {
        if (!showIfCases())
            return;
        if (!hasKnowledgeToWeigh(document().project())) {
            showEmpty(tr("There is no knowledge to audit yet"),
                      tr("Say which features matter, write rules or draw a network. This page then shows "
                         "what that is worth in cases, and where the cases disagree."),
                      tr("Go to Importance"), [this] { document().lead("importance"); });
            return;
        }
        showTrust();
        if (m_audit.isRunning())
            return;
        const auto [audit, outOfDate, isPartial] = m_audit.shown();
        if (const auto failure = m_audit.failure();
            failure && failure->kind == ErrorKind::Stopped && (!audit || outOfDate || isPartial))
            m_banner->say(Tone::Neutral, tr("Stopped."), tr("The curves show the draws that were finished."));
        else if (audit && !isPartial)
            showAudit(*audit, outOfDate);
        else
            showInvitation();
    }

private:
    void run()
    {
        m_banner->say(Tone::Neutral, tr("Auditing."),
                      tr("The curves sharpen with each draw of training cases."));
        m_sources->setOutOfDate(true);
        m_audit.live = [this](const auto &soFar) {
            m_curves->setFigure(auditFigure(soFar->curves, soFar->learnerTitle));
            m_curves->setOutOfDate(false);
        };
        m_audit.start();
    }

    void showTrust()
    {
        const bool haveSeveral = authorsOf(document().project().knowledge).size() > 1;
        if (haveSeveral)
            m_trust.follow();
        const auto [trust, outOfDate, isPartial] = m_trust.shown();
        m_authors->setVisible(haveSeveral && trust);
        if (trust)
            m_authors->setTable(authorTrustTable(*trust), {"author-trust"});
        m_authors->setOutOfDate(outOfDate);
    }

    void showInvitation()
    {
        m_banner->say(Tone::Neutral, tr("Press Audit to see what your knowledge is worth."),
                      tr("The disagreements are always up to date."));
        m_curves->setPlaceholder(tr("With and without your knowledge"),
                                 tr("The audit trains on ever more cases, three times over: with your "
                                    "knowledge, without it, and with it aimed at the wrong columns."));
        m_sources->hide();
    }

    void showAudit(const StudyAudit &audit, bool outOfDate)
    {
        m_curves->setFigure(auditFigure(audit.curves, audit.learnerTitle), {"audit-curves"});
        m_sources->setTable(auditSourcesTable(audit), {"audit-sources"});
        m_sources->show();
        m_curves->setOutOfDate(outOfDate);
        m_sources->setOutOfDate(outOfDate);
        if (outOfDate) {
            m_banner->say(Tone::Neutral, tr("The knowledge, the cases or the settings have changed."),
                          tr("Press Audit to see the effect."));
            return;
        }
        sayKnowledgeAnswer(*m_banner, audit.answer, fewCasesInWords(audit));
    }

    Banner *m_banner;
    FigureCard *m_curves;
    TableCard *m_sources;
    TableCard *m_authors;
    AnalysisWatcher<NoOptions, AuthorTrust> m_trust{document(), trustAnalysis, {}, refresher()};
    AnalysisWatcher<AuditOptions, StudyAudit> m_audit{document(), auditAnalysis, tr("Auditing"), refresher()};
};

} // namespace

PageEntry auditPage()
{
    return {"audit", QObject::tr("Audit"), QObject::tr("Learn"),
            QObject::tr("See what your knowledge is worth, and where the cases disagree with it"),
            [](Document &document) { return new AuditPage(document); }};
}

} // namespace hunch
