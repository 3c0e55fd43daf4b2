#include "core/base/files.h"
#include "core/base/text.h"
#include "core/knowledge/rules/rule_edits.h"
#include "core/project/knowledge_edits.h"
#include "core/table/formulas/tokens.h"
#include "core/workflow/knowledge/importance_preview.h"
#include "core/workflow/knowledge/rule_exhibits.h"
#include "core/workflow/knowledge/rule_review.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/hint_banner.h"
#include "ui/controls/positive_question.h"
#include "ui/controls/rule_editor.h"
#include "ui/controls/settings_form.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/further_files.h"
#include "ui/pages/page.h"
#include "ui/pages/rules/rule_guide.h"
#include "ui/theme/theme.h"

#include <QListWidget>
#include <QTimer>

namespace hunch {

namespace {

/// Typing without a pause this long is one step of undo.
constexpr int typingPauseMilliseconds = 1000;
constexpr int mostListedProblems = 100;
const char *const ruleFileFilters = QT_TR_NOOP("Rules (*.rules *.theory *.txt *.pl);;All files (*)");

class RulesPage : public Page
{
public:
    explicit RulesPage(Document &document)
        : Page(document, tr("What rules of thumb do you know?"), tr("They need only be roughly right.")),
          m_editor(new RuleEditor),
          m_problems(new QListWidget),
          m_verdict(new Banner),
          m_shiftButton(makeButton(tr("Shift the rules"), tr("Move every position in the rules by that much"),
                                   [this] { shiftRules(); })),
          m_counts(new TableCard(document)),
          m_importances(new FigureCard(document)),
          m_hints(new QWidget),
          m_pause(new QTimer(this))
    {
        buildToolbar();
        buildBody();
        m_pause->setSingleShot(true);
        m_pause->setInterval(typingPauseMilliseconds);
        connect(m_pause, &QTimer::timeout, &document, &Document::endMerge);
        connect(m_editor, &RuleEditor::edited, this, [this] {
            setRules(tr("edit rules"), m_editor->toPlainText().toStdString(), "rules");
            m_pause->start();
        });
        connect(m_counts, &TableCard::rowChosen, this, [this](int row) {
            if (row >= 0 && row < std::ssize(m_ruleLines))
                m_editor->goToLine(m_ruleLines[row]);
        });
        for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated})
            connect(m_problems, chosen, this,
                    [this](const QListWidgetItem *item) { reveal(item->data(Qt::UserRole).toString()); });
    }

    /// The item is the number of a line.
    void reveal(const QString &item) override
    {
        m_editor->goToLine(item.toInt());
        m_editor->setFocus();
    }

private:
    void buildToolbar()
    {
        toolbar()->addWidget(new AuthorPicker(document(), "rules"));
        toolbar()->addWidget(makeButton(
            tr("Set importances from rules"),
            tr("Rank the features by how many rules mention them, on the Importance page"),
            [this] { setImportances(); }, ButtonStyle::Primary));
        toolbar()->addWidget(
            makeButton(tr("Import rules…"), tr("Add the rules of a text file; yours stay"), [this] {
                askFileToOpen(this, tr("Import rules"), tr(ruleFileFilters),
                              [this](const Path &file) { importRules(file); });
            }));
        toolbar()->addWidget(makeButton(tr("Export rules…"), tr("Save the rules as a text file"), [this] {
            askFileToSave(this, tr("Export rules"), tr(ruleFileFilters),
                          toQt(document().project().title) + ".rules", [this](const Path &file) {
                              if (const Result<> written = writeFile(file, rules()); !written)
                                  return document().complain(written.error());
                              document().say(tr("Exported the rules to %1").arg(pathToQt(file.filename())));
                          });
        }));
        toolbar()->addWidget(makePanelButton(tr("How to write rules"),
                                             tr("Every kind of condition, with an example"), makeRuleGuide));
    }

    void buildBody()
    {
        described(m_problems, tr("Problems in the rules"), tr("Choose one to go to its line"));
        m_problems->setWordWrap(true);
        m_problems->setStyleSheet(
            "QListWidget { border-top: 1px solid palette(mid); border-radius: 0; padding-top: 6px; }");
        m_problems->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        m_problems->setResizeMode(QListView::Adjust);
        m_problems->setVerticalScrollMode(QListView::ScrollPerPixel);
        m_problems->hide();
        auto *card = new Card;
        card->body()->addWidget(m_editor, 1);
        card->body()->addWidget(m_problems);
        m_hints->setLayout(makeColumn({new HintBanner(document(), this, "rules")}));
        card->body()->addWidget(m_hints);
        m_verdict->actionRow()->addWidget(m_shiftButton);
        m_shiftButton->hide();
        QVBoxLayout *results = makeColumn({m_verdict});
        results->addWidget(m_counts, 5);
        results->addWidget(m_importances, 4);
        QHBoxLayout *row = makeRow();
        row->addWidget(card, 1);
        row->addLayout(results, 1);
        body()->addWidget(makePositiveQuestion(document()));
        body()->addLayout(row, 1);
    }

    const std::string &rules() const { return *document().project().knowledge.edited<RulesText>(); }

    void refresh() override
    {
        if (!showIfCases())
            return;
        const Study &study = document().study();
        if (m_reviewed.data == study.data &&
            m_reviewed.project.knowledge.edited<RulesText>() == study.project.knowledge.edited<RulesText>())
            return;
        m_reviewed = study;
        m_editor->setSchema(study.data->all.sharedSchema());
        m_editor->setPlaceholderText(exampleRules(study.schema()));
        m_editor->showRules(rules());
        m_shiftButton->hide();
        m_hints->show();
        document().jobs().abandon("rules/shift");
        document().jobs().start(
            {"rules/review"}, this, [study](const Job &) { return reviewRules(study); },
            [this](const Result<RuleReview> &review) {
                if (review)
                    present(*review);
                else
                    document().complain(review.error());
            });
    }

    void present(const RuleReview &review)
    {
        m_editor->markProblems(*m_reviewed.project.knowledge.edited<RulesText>(), review.rules.problems);
        listProblems(review.rules.problems);
        m_ruleLines.clear();
        for (const Rule &rule : review.rules.rules)
            m_ruleLines.push_back(rule.span.line);
        m_counts->setTable(review.table, {"rules"});
        if (m_ruleLines.empty())
            m_importances->setPlaceholder(toQt(review.importances.title),
                                          tr("Features that more rules mention will rank higher."));
        else
            m_importances->setFigure(review.importances, {"rule-importances"});
        sayVerdict(review.rules);
        lookForShift();
    }

    void listProblems(const std::vector<RuleProblem> &problems)
    {
        m_problems->clear();
        for (const bool errors : {true, false}) {
            for (const RuleProblem &problem : problems) {
                if (problem.isError != errors || m_problems->count() == mostListedProblems)
                    continue;
                auto *item = new QListWidgetItem(
                    tr("Line %1: %2").arg(problem.span.line).arg(withoutOptionHints(problem.message)),
                    m_problems);
                item->setData(Qt::UserRole, problem.span.line);
                if (errors)
                    item->setForeground(theme().danger);
            }
        }
        m_problems->setFixedHeight(m_problems->count() > 1 ? 116 : 62);
        m_problems->setVisible(!problems.empty());
    }

    void sayVerdict(const RuleSet &set)
    {
        const Schema &schema = m_reviewed.schema();
        std::vector<std::string> concluded;
        for (int outcomeClass = 0; outcomeClass < schema.classCount(); ++outcomeClass) {
            if (set.headOfClass[outcomeClass] >= 0)
                concluded.push_back("“" + schema.classLabels[outcomeClass] + "”");
        }
        if (const int errors = set.errorCount())
            m_verdict->say(Tone::Warning, toQt(counted(errors, "rule has an error.", "rules have errors.")),
                           tr("Nothing is trained until that is mended."));
        else if (set.rules.empty())
            m_verdict->say(Tone::Neutral, tr("No rules yet."),
                           tr("Write the class, then :- and its conditions, then a full stop."));
        else if (concluded.empty())
            m_verdict->say(Tone::Warning, tr("No rule concludes a class."),
                           tr("Begin one with %1.").arg(toQt(listInWords(schema.classLabels))));
        else
            m_verdict->say(Tone::Good,
                           toQt(counted(std::ssize(set.rules), "rule is ready.", "rules are ready.")),
                           tr("Learners that take rules will start from there to recognise %1.")
                               .arg(toQt(listInWords(concluded))));
    }

    void lookForShift()
    {
        document().jobs().start(
            {"rules/shift"}, this,
            [study = m_reviewed](const Job &job) -> Result<std::optional<RuleShift>> {
                return findBetterShift(*study.project.knowledge.edited<RulesText>(), study.openCases(),
                                       job.task);
            },
            [this](const Result<std::optional<RuleShift>> &found) {
                if (!found || !*found)
                    return;
                const RuleShift &shift = **found;
                m_shift = shift.positions;
                m_verdict->say(Tone::Warning, toQt(shiftInWords(shift)),
                               tr("Their correlation with the outcome would rise from %1 to %2.")
                                   .arg(toQt(formatDecimals(shift.fitAsWritten, 2)),
                                        toQt(formatDecimals(shift.fitShifted, 2))));
                m_shiftButton->show();
                // Whatever else the cases say of misplaced rules is beside the point.
                m_hints->hide();
            });
    }

    void setRules(const QString &name, const std::string &text, const QString &mergeKey = {})
    {
        document().edit(name, [&](Project project) { return withRules(std::move(project), text); }, mergeKey);
    }

    void shiftRules()
    {
        setRules(tr("shift rules"), withShiftedPositions(rules(), m_shift, document().study().schema()));
    }

    void importRules(const Path &file, const std::string &encoding = {})
    {
        const Result<std::string> text = readText(file, encoding, largestRulesBytes);
        if (!text)
            return askEncodingOrComplain(
                this, document(), file, encoding, text.error(),
                [this, file](const std::string &other) { importRules(file, other); });
        Notices notices;
        const auto checked = checkRules(*text, document().study().schema(), notices);
        const auto accept = [this, file, text = *text] {
            document().say(tr("Imported the rules.") +
                           importSource(document(), tr("import rules"), KnowledgeSource(text), file));
        };
        if (checked)
            return accept();
        askQuestion(this, tr("%1 has a mistake").arg(pathToQt(file.filename())),
                    toQt(checked.error().message), {{tr("Import it, to mend it here"), accept}});
    }

    void setImportances()
    {
        const bool done =
            document().edit(tr("import importances"), [this](Project project) -> Result<Project> {
                HUNCH_TRY(const Importances imported, importancesOfRules(document().study()));
                return withImportancesImported(std::move(project), imported, ImportanceSource::Rules);
            });
        if (done)
            document().lead("importance");
    }

    RuleEditor *m_editor;
    QListWidget *m_problems;
    Banner *m_verdict;
    QPushButton *m_shiftButton;
    TableCard *m_counts;
    FigureCard *m_importances;
    QWidget *m_hints;
    QTimer *m_pause;
    Study m_reviewed;
    /// By row of the counts.
    std::vector<int> m_ruleLines;
    int m_shift = 0;
};

} // namespace

PageEntry rulesPage()
{
    return {"rules",
            Page::tr("Rules"),
            Page::tr("What you know"),
            Page::tr("Write rules of thumb, and see how they fare on the cases"),
            [](Document &document) { return new RulesPage(document); },
            [](const Study &study) {
                const auto rules =
                    std::ranges::count(ruleTokens(*study.project.knowledge.edited<RulesText>()),
                                       RuleToken::Kind::If, &RuleToken::kind);
                return rules > 0 ? QString::number(rules) : QString();
            }};
}

} // namespace hunch
