#include "core/base/text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/compare/knowledge_weighing.h"
#include "core/workflow/model/project_model.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/settings_form.h"
#include "ui/pages/compare/compare_controls.h"
#include "ui/pages/compare/compare_tabs.h"
#include "ui/pages/page.h"
#include "ui/pages/verdict_banner.h"

#include <QMenu>

namespace hunch {
namespace {

class ComparePage : public Page
{
public:
    explicit ComparePage(Document &document)
        : Page(document, tr("Which learner should you use?")), m_tabViews(compareTabs().size())
    {
        buildToolbar();
        for (const CompareTab &tab : compareTabs())
            m_chips->add(tab.title, tab.tip);
        m_details = makeButton(
            {}, tr("Show or hide what each warning means"), [this] { refresh(); }, ButtonStyle::Link);
        m_details->setCheckable(true);
        m_warnings->actionRow()->addWidget(m_details, 0, Qt::AlignTop);

        m_tabRow->setLayout(makeTabRow());
        body()->setSpacing(8);
        for (QWidget *part : std::initializer_list<QWidget *>{m_verdict, m_warnings, m_tabRow})
            body()->addWidget(part);
        body()->addWidget(m_nothingYet, 1);
        connect(m_chips, &Chips::chosen, this, &ComparePage::openTab);
    }

    void reveal(const QString &item) override
    {
        const auto tab = std::ranges::find(compareTabs(), item, &CompareTab::title);
        if (tab != compareTabs().end())
            m_chips->setCurrent(int(tab - compareTabs().begin()));
        refresh();
    }

private:
    void buildToolbar()
    {
        m_learners = makePanelButton({}, tr("Choose the learners and their settings"),
                                     [this] { return makeLearnerPicker(document()); });
        m_learners->setAccessibleName(tr("Learners"));
        m_protocol = makePanelButton({}, tr("Choose how the learners are tested and ranked"),
                                     [this] { return makeProtocolPanel(document()); });
        m_scores = makePanelButton({}, tr("Columns with an existing score that the learners must beat"),
                                   [this] { return makeScoresPanel(document()); });
        m_scores->setAccessibleName(tr("Scores to beat"));
        m_protocol->setAccessibleName(tr("Protocol"));
        m_sealed =
            makeButton(tr("Reveal score on sealed cases"),
                       tr("Score the cases that no preview or comparison has seen. Each look is recorded."),
                       [this] { askToReveal(); });
        m_experiments =
            makeMenuButton(tr("Experiments"), tr("Run settings that come ready with this project"),
                           [this](QMenu &menu) { listExperiments(menu); });
        m_use = makeMenuButton(tr("Use this one"), tr("Make one of these learners the project's model"),
                               [this](QMenu &menu) { listLearnersToUse(menu); });
        m_verdict->actionRow()->addWidget(m_use, 0, Qt::AlignTop);
        for (QWidget *control :
             {makeButton(
                  tr("Compare"), tr("Test the chosen learners on cases that they have not seen"),
                  [this] { compare(); }, ButtonStyle::Primary),
              m_learners, m_protocol, m_scores,
              makeMenuButton(tr("Test file"), tr("Test the final models on the cases of another file"),
                             [this](QMenu &menu) { listTestFileActions(menu, document(), window()); }),
              m_experiments, m_sealed})
            toolbar()->addWidget(control);
    }

    QLayout *makeTabRow()
    {
        m_chips->layout()->addWidget(makeMenuButton(tr("More views"), tr("Every other table and picture"),
                                                    [this](QMenu &menu) { listFurtherTabs(menu); }));
        QHBoxLayout *row = makeRow();
        row->addWidget(m_chips, 1);
        row->addWidget(makeMenuButton(
            tr("Kept runs"), tr("Keep this run under a name, or show kept runs beside it"),
            [this](QMenu &menu) { listKeptRuns(menu); }, ButtonStyle::Link));
        return row;
    }

    const CompareTab &currentTab() const { return compareTabs()[m_chips->current()]; }

    void compare()
    {
        m_runs.compare(currentTab().needs(ViewNeeds::Curves) ? CompareRuns::ThenCurves
                                                             : CompareRuns::ScoresOnly);
        if (currentTab().needs(ViewNeeds::SealedScores))
            reveal("Overview");
    }

    /// Curves take as long again as the scores, so they wait until they are looked at.
    void openTab(int tab)
    {
        m_chips->setCurrent(tab);
        if (currentTab().needs(ViewNeeds::Curves) && !m_runs.isDrawingCurves()) {
            if (const ShownResults shown = m_runs.shown(); !shown.sources.curves || shown.curvesOutOfDate)
                m_runs.drawCurves();
        }
        refresh();
    }

    void listFurtherTabs(QMenu &menu)
    {
        for (int index = 0; index < std::ssize(compareTabs()); ++index) {
            const CompareTab &tab = compareTabs()[index];
            if (tab.place == CompareTab::OnAsking && tab.suits(document().study().schema().kind))
                menu.addAction(tab.title, this, [this, index] { openTab(index); })->setToolTip(tab.tip);
        }
    }

    void showTabs()
    {
        const bool hasLooked = !document().results()->record().sealedLooks.empty();
        const Outcome &kind = document().study().schema().kind;
        if (!currentTab().suits(kind))
            m_chips->setCurrent(0);
        for (int index = 0; index < std::ssize(compareTabs()); ++index) {
            const CompareTab &tab = compareTabs()[index];
            m_chips->button(index)->setVisible(index == m_chips->current() ||
                                               (tab.place == CompareTab::Always && tab.suits(kind) &&
                                                (hasLooked || !tab.needs(ViewNeeds::SealedScores))));
        }
    }

    void listLearnersToUse(QMenu &menu)
    {
        const Scoreboard scores = m_runs.shown().sources.scores.value_or(Scoreboard());
        const Measure measure = measureOf(document().project());
        const std::string inUse = projectLearner(document().project()).value_or(LearnerChoice()).id;
        for (const int index : scores.ranking(measure)) {
            const ScoreRow &row = scores.rows[index];
            if (row.kind != EntrantKind::Learner || !row.problem.empty())
                continue;
            QAction *action =
                menu.addAction(withoutMnemonic(toQt(row.label.title)), this, [this, id = row.label.id] {
                    if (document().edit(tr("choose the model"), [&](Project project) {
                            return withProjectLearner(std::move(project), id);
                        }))
                        document().lead("model");
                });
            action->setCheckable(true);
            action->setChecked(row.label.id == inUse);
        }
    }

    std::vector<Experiment> experiments() const
    {
        std::vector<Experiment> own = document().project().experiments;
        std::erase_if(own,
                      [](const Experiment &one) { return one.kind != compareKind && one.kind != curveKind; });
        return own;
    }

    void listExperiments(QMenu &menu)
    {
        for (const Experiment &experiment : experiments())
            menu.addAction(withoutMnemonic(toQt(experiment.title)), this,
                           [this, experiment] { runExperiment(experiment); });
    }

    void runExperiment(const Experiment &experiment)
    {
        document().edit(tr("set up the experiment"),
                        [&](Project project) { return withExperiment(std::move(project), experiment); });
        if (experiment.kind == curveKind)
            m_runs.drawCurves();
        else
            m_runs.compare(CompareRuns::ScoresOnly);
        reveal(experiment.kind == curveKind ? "Learning curves" : "Overview");
    }

    void askToReveal()
    {
        const long looks = std::ssize(document().results()->record().sealedLooks);
        askQuestion(
            this,
            tr("Reveal the score on the %1?")
                .arg(toQt(counted(document().study().data->sealed.size(), "sealed case"))),
            tr("It is a fair test once, when you have finished editing. The report says how often you asked, "
               "and whether edits followed. So far: %1.")
                .arg(toQt(counted(looks, "time"))),
            {{tr("Reveal"), [this] {
                  m_runs.revealSealed();
                  reveal("Sealed cases");
              }}});
    }

    void keepRun(const QString &typed)
    {
        const std::string name = typed.simplified().toStdString();
        if (name.empty() || !m_runs.keep(name))
            return document().complain({name.empty() ? "A kept run needs a name."
                                                     : "There is no finished run to keep. Compare first."});
        document().say(
            tr("Kept as “%1”. Tick it under Kept runs to show it beside a later run.").arg(toQt(name)));
        refresh();
    }

    void listKeptRuns(QMenu &menu)
    {
        const std::vector<std::string> names = keptRunNames(document().results()->record());
        menu.addAction(tr("Keep this run as…"), this, [this, number = names.size() + 1] {
            askText(this, tr("Keep this run"), tr("Name"), tr("Run %1").arg(number),
                    [this](const QString &name) { keepRun(name); });
        });
        if (names.empty())
            return;
        QMenu *forget = menu.addMenu(tr("Forget"));
        menu.addSeparator();
        for (const std::string &name : names) {
            const QString text = withoutMnemonic(toQt(name));
            QAction *show = menu.addAction(text, this, [this, name] {
                if (std::erase(m_overlaid, name) == 0)
                    m_overlaid.push_back(name);
                refresh();
            });
            show->setCheckable(true);
            show->setChecked(std::ranges::count(m_overlaid, name) > 0);
            forget->addAction(text, this, [this, name] {
                forgetRun(*document().results(), name);
                std::erase(m_overlaid, name);
                emit document().modifiedChanged();
                refresh();
            });
        }
    }

    void refresh() override
    {
        if (!showIfCases())
            return;
        const Study &study = document().study();
        const CompareOptions options = compareOptionsOf(study);
        m_learners->setText(toQt(counted(std::ssize(options.learners), "learner")));
        m_scores->setText(options.scores.empty()
                              ? tr("Scores to beat")
                              : toQt(counted(std::ssize(options.scores), "score") + " to beat"));
        m_protocol->setText(protocolButtonText(study));
        m_sealed->setVisible(study.data->sealed.size() > 0);
        m_experiments->setVisible(!experiments().empty());

        showTabs();

        ShownResults shown = m_runs.shown();
        const bool hasResults = shown.sources.scores || shown.sources.curves || m_runs.isRunning() ||
                                !document().results()->record().sealedLooks.empty();
        m_use->setVisible(shown.sources.scores.has_value());
        m_tabRow->setVisible(hasResults);
        for (int tab = 0; tab < std::ssize(m_tabViews); ++tab) {
            if (m_tabViews[tab] && (!hasResults || tab != m_chips->current()))
                m_tabViews[tab]->hide();
        }
        m_nothingYet->setVisible(!hasResults);
        sayVerdict(shown);
        sayWarnings(shown);
        if (hasResults)
            currentTabView().present(std::move(shown), m_overlaid);
        else
            inviteToCompare();
    }

    void inviteToCompare()
    {
        const QString advice =
            tr("Press Compare. Each learner is tested on cases that it has not seen, and you learn "
               "which does best and whether the difference is real.");
        const std::vector<Experiment> ready = experiments();
        if (ready.empty())
            return m_nothingYet->say(tr("Nothing compared yet"), advice);
        m_nothingYet->say(tr("Nothing compared yet"),
                          advice + tr(" Or start with an experiment that comes with this project."),
                          toQt(ready.front().title), [this, first = ready.front()] { runExperiment(first); });
    }

    void sayVerdict(const ShownResults &shown)
    {
        const ComparisonSources &sources = shown.sources;
        const Study &study = document().study();
        std::optional<KnowledgeAnswer> answer = storedAnswer(study, *document().results());
        if (!answer && sources.scores && !shown.scoresOutOfDate)
            answer = answerInScores(*sources.scores, study.project);
        const bool showsCurves = currentTab().needs(ViewNeeds::Curves);
        const std::string worth = sources.curves && !shown.curvesOutOfDate && (showsCurves || !sources.scores)
                                      ? worthOfKnowledge(*sources.curves)
                                      : "";
        if (!sources.scores || !worth.empty()) {
            return answer ? sayKnowledgeAnswer(*m_verdict, *answer, worth)
                          : m_verdict->say(Tone::Neutral, {}, toQt(worth));
        }
        if (shown.scoresOutOfDate)
            return m_verdict->say(
                Tone::Warning, tr("Out of date."),
                tr("The cases, knowledge or settings have changed since these scores. Press Compare."));
        sayComparisonVerdict(*m_verdict, verdictOf(*sources.scores, measureOf(study.project)), answer);
    }

    void sayWarnings(const ShownResults &shown)
    {
        const ComparisonSources &sources = shown.sources;
        Notices notices = sources.scores ? problemsOf(*sources.scores) : Notices();
        if (notices.empty() && sources.curves)
            notices = problemsOf(*sources.curves);
        QStringList lines = toQtList(notices);
        const bool hasDetails = sources.result && !sources.result->warnings.empty();
        for (const std::string &warning : hasDetails ? sources.result->warnings : Notices()) {
            const std::size_t stop = m_details->isChecked() ? std::string::npos : warning.find(". ");
            lines << toQt(stop == std::string::npos ? warning : warning.substr(0, stop + 1));
        }
        m_details->setText(m_details->isChecked() ? tr("Less") : tr("More"));
        m_details->setVisible(hasDetails);
        const bool shownHere = m_chips->current() == 0 || !notices.empty();
        m_warnings->say(Tone::Warning, {}, shownHere ? lines.join(m_details->isChecked() ? '\n' : ' ') : "");
    }

    CompareTabView &currentTabView()
    {
        CompareTabView *&current = m_tabViews[m_chips->current()];
        if (!current) {
            current = new CompareTabView(document(), m_runs, currentTab());
            body()->addWidget(current, 1);
        }
        current->show();
        return *current;
    }

    CompareRuns m_runs{document(), refresher()};
    QPushButton *m_learners = nullptr;
    QPushButton *m_protocol = nullptr;
    QPushButton *m_scores = nullptr;
    QPushButton *m_sealed = nullptr;
    QPushButton *m_experiments = nullptr;
    QPushButton *m_use = nullptr;
    QPushButton *m_details = nullptr;
    Banner *m_verdict = new Banner;
    Banner *m_warnings = new Banner;
    Chips *m_chips = new Chips;
    QWidget *m_tabRow = new QWidget;
    EmptyState *m_nothingYet = new EmptyState;
    /// Each is built on its first visit.
    std::vector<CompareTabView *> m_tabViews;
    std::vector<std::string> m_overlaid;
};

} // namespace

PageEntry comparePage()
{
    return {"compare", QObject::tr("Compare"), QObject::tr("Learn"),
            QObject::tr("Find out which learner to use, and whether the difference is real"),
            [](Document &document) -> Page * { return new ComparePage(document); }};
}

} // namespace hunch
