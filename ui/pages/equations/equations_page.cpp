#include "core/base/files.h"
#include "core/base/text.h"
#include "core/knowledge/authors.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/workflow/equations/equation_review.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/positive_question.h"
#include "ui/controls/rule_editor.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/author_picker.h"
#include "ui/pages/equations/paper_table_dialog.h"
#include "ui/pages/further_files.h"
#include "ui/pages/page.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

namespace hunch {
namespace {

const char *const equationFileFilters = QT_TR_NOOP("Equations (*.equation *.txt);;All files (*)");

std::vector<std::string> namesOfEquations(const Knowledge &knowledge)
{
    std::vector<std::string> names;
    for (const KnowledgeSource &source : knowledge.sources()) {
        if (source.holds<PublishedEquation>())
            names.push_back(source.author);
    }
    return names;
}

class EquationsPage : public Page
{
public:
    explicit EquationsPage(Document &document)
        : Page(document, tr("What has been published?"), tr("A paper's equation needs no case to start.")),
          m_author(new AuthorPicker(document, "equations")),
          m_editor(new RuleEditor(Dialect::Formulas,
                                  [this](std::string_view text, std::size_t cursor) {
                                      const Dataset none;
                                      const auto &table = this->document().study().data->dataset;
                                      return completeFormula(text.substr(0, cursor), FormulaLines::Statements,
                                                             table ? *table : none);
                                  })),
          m_citation(described(new QLineEdit, tr("Citation"), tr("Where it was published, for the report"))),
          m_nearness(described(
              new QComboBox, tr("Its patients are"),
              tr("The nearer they are to yours, the more cases it takes to overrule the equation"))),
          m_verdict(new Banner),
          m_calibration(new FigureCard(document)),
          m_terms(new TableCard(document)),
          m_pause(new QTimer(this))
    {
        buildToolbar();
        buildBody();
        // Typing without a pause this long is one step of undo.
        m_pause->setInterval(1000);
        m_pause->setSingleShot(true);
        connect(m_pause, &QTimer::timeout, &document, &Document::endMerge);
        connect(m_editor, &RuleEditor::edited, this, [this] {
            change(tr("edit equation"), &PublishedEquation::text, m_editor->toPlainText().toStdString());
        });
        connect(m_citation, &QLineEdit::textEdited, this, [this](const QString &text) {
            change(tr("edit citation"), &PublishedEquation::citation, text.toStdString());
        });
        connect(m_nearness, &QComboBox::activated, this, [this](int index) {
            change(tr("say how near the patients are"), &PublishedEquation::nearness, Nearness(index));
        });
        m_author->chosen = [this](const std::string &author) {
            m_name = author;
            refresher()();
        };
    }

    /// The item is an equation's name.
    void reveal(const QString &item) override
    {
        document().endMerge();
        m_name = item.toStdString();
        refresh();
        m_editor->setFocus();
    }

private:
    void buildToolbar()
    {
        toolbar()->addWidget(m_author);
        toolbar()->addWidget(makeButton(
            tr("Paste a paper's table…"), tr("Make the equation from odds ratios, hazard ratios or points"),
            [this] { pasteTable(); }, ButtonStyle::Primary));
        toolbar()->addWidget(
            makeButton(tr("Import equation…"), tr("Add the equation of a text file"), [this] {
                askFileToOpen(this, tr("Import an equation"), tr(equationFileFilters),
                              [this](const Path &file) { importEquation(file); });
            }));
        toolbar()->addWidget(
            m_export = makeButton(tr("Export equation…"), tr("Save this equation as a text file"), [this] {
                askFileToSave(this, tr("Export the equation"), tr(equationFileFilters),
                              toQt(m_name.empty() ? document().project().title : m_name) + ".equation",
                              [this](const Path &file) {
                                  const Result<> written = writeFile(file, fileOfEquation(*shown()));
                                  written
                                      ? document().say(
                                            tr("Exported the equation to %1").arg(pathToQt(file.filename())))
                                      : document().complain(written.error());
                              });
            }));
        toolbar()->addWidget(
            m_remove = makeButton(tr("Remove equation"), tr("Take this equation out of the project"), [this] {
                put(tr("remove equation"), KnowledgeSource(PublishedEquation(), m_name));
                showAnyEquation();
                refresh();
            }));
    }

    void buildBody()
    {
        described(m_editor, tr("Equation"), tr("A formula a line. Ctrl+Space lists the columns and values."));
        m_editor->setPlaceholderText(tr("smoker = smoking = current\n"
                                        "logit = -6.8 + 0.04 * age + 0.8 * smoker\n\n"
                                        "Call the last line logit, risk, log-hazard, mean or score."));
        m_nearness->addItems(
            {tr("the same kind as yours"), tr("similar to yours"), tr("distant from yours")});
        QHBoxLayout *origin = makeRow({makeLabel(tr("Citation"), TextStyle::Muted)});
        origin->addWidget(m_citation, 1);
        origin->addWidget(makeLabel(tr("Its patients are"), TextStyle::MutedLine));
        origin->addWidget(m_nearness);
        auto *card = new Card;
        card->body()->addWidget(m_editor, 1);
        card->body()->addLayout(origin);
        m_results->setLayout(makeRow({m_terms, m_calibration}));
        for (QWidget *part : std::initializer_list<QWidget *>{m_editor, m_terms, m_calibration})
            part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        // It keeps its room, so that the editor stays still when the first results come.
        QSizePolicy kept(QSizePolicy::Ignored, QSizePolicy::Ignored);
        kept.setRetainSizeWhenHidden(true);
        m_results->setSizePolicy(kept);
        m_results->hide();
        body()->addWidget(makePositiveQuestion(document()));
        body()->addWidget(card, 2);
        body()->addWidget(m_verdict);
        body()->addWidget(m_results, 3);
    }

    const std::shared_ptr<const PublishedEquation> &shown() const
    {
        return document()
            .project()
            .knowledge.sourceBy(m_name, *findKnowledgeKind("equations"))
            .content<PublishedEquation>();
    }

    void showAnyEquation()
    {
        if (const std::vector<std::string> names = namesOfEquations(document().project().knowledge);
            *shown() == PublishedEquation())
            m_name = names.empty() ? document().project().knowledge.editedAuthor : names.front();
    }

    void showEvent(QShowEvent *event) override
    {
        showAnyEquation();
        Page::showEvent(event);
    }

    void put(const QString &step, const KnowledgeSource &source, const QString &mergeKey = {})
    {
        document().edit(
            step,
            [source](Project project) {
                project.knowledge.put(source);
                return project;
            },
            mergeKey);
    }

    template <typename Part>
    void change(const QString &step, Part PublishedEquation::*part, Part value)
    {
        PublishedEquation equation = *shown();
        equation.*part = std::move(value);
        put(step, KnowledgeSource(std::move(equation), m_name), step);
        m_pause->start();
    }

    void refresh() override
    {
        const Study &study = document().study();
        m_author->showAuthor(m_name);
        const PublishedEquation &equation = *shown();
        for (QWidget *button : {m_export, m_remove})
            button->setEnabled(equation != PublishedEquation());
        m_editor->showRules(equation.text);
        if (m_citation->text() != toQt(equation.citation)) {
            m_citation->setText(toQt(equation.citation));
            m_citation->setCursorPosition(0);
        }
        m_nearness->setCurrentIndex(int(equation.nearness));

        const auto wanted = std::tuple(study.data, m_name, equation.text);
        if (std::exchange(m_reviewed, wanted) == wanted)
            return;
        document().jobs().start(
            {"equations/review"}, this,
            [study, name = m_name](const Job &job) { return reviewEquation(study, name, job.task); },
            [this](const Result<EquationReview> &review) { present(review); });
    }

    void present(const Result<EquationReview> &review)
    {
        const bool isWrong = review && review->mistake;
        std::vector<RuleProblem> problems;
        if (isWrong)
            problems.push_back({review->mistakeSpan, review->mistake->message});
        m_editor->markProblems(std::get<2>(m_reviewed), problems);
        // While a line is being typed, the last results stay where they are.
        m_terms->setOutOfDate(isWrong);
        m_calibration->setOutOfDate(isWrong);
        if (review && review->cases > 0) {
            m_terms->setTable(review->termTable, {"equation-terms", {{"equation", m_name}}});
            m_calibration->setFigure(review->calibration, {"equation-calibration", {{"equation", m_name}}});
        }
        const bool isEmpty = trimmed(equationWithoutComments(std::get<2>(m_reviewed))).empty();
        if (isEmpty || !isWrong)
            m_results->setVisible(!isEmpty && review && review->cases > 0);
        if (isEmpty)
            return m_verdict->say(Tone::Neutral, tr("No equation yet."),
                                  tr("Type or paste one above, or paste a paper's table."));
        if (!review)
            return m_verdict->say(Tone::Warning, toQt(review.error().message));
        if (isWrong)
            return m_verdict->say(Tone::Warning, tr("The equation has a mistake."),
                                  withoutOptionHints(review->mistake->message));
        Notices rest = review->warnings;
        rest.resize(std::min<std::size_t>(rest.size(), 2));
        rest.push_back(review->cases > 0 ? review->calibrationInWords
                                         : fmt::format("It reads {}.", listInWords(review->inputs)));
        rest.insert(rest.end(), review->notices.begin(), review->notices.end());
        m_verdict->say(review->warnings.empty() ? Tone::Neutral : Tone::Warning,
                       review->cases > 0          ? toQt(review->scoreInWords)
                       : review->warnings.empty() ? tr("Predict can use it without any case.")
                                                  : tr("There are no cases yet."),
                       toQt(joinList(rest, " ")));
    }

    /// Beside the equations that there are, so that none is lost.
    void add(const PublishedEquation &equation, const Path &origin)
    {
        if (!shown()->text.empty())
            m_name = authorNamedAfter(origin, authorsOf(document().project().knowledge));
        put(tr("add equation"), KnowledgeSource(equation, m_name));
    }

    void pasteTable()
    {
        askForPaperTable(this, document().study().data->all.sharedSchema(), [this](const std::string &text) {
            PublishedEquation equation = shown()->text.empty() ? *shown() : PublishedEquation();
            equation.text = text;
            add(equation, "table");
        });
    }

    void importEquation(const Path &file, const std::string &encoding = {})
    {
        const Result<PublishedEquation> equation =
            readText(file, encoding, largestEquationBytes).and_then(equationOfFile);
        if (equation)
            return add(*equation, file);
        askEncodingOrComplain(this, document(), file, encoding, equation.error(),
                              [this, file](const std::string &other) { importEquation(file, other); });
    }

    AuthorPicker *m_author;
    RuleEditor *m_editor;
    QLineEdit *m_citation;
    QComboBox *m_nearness;
    Banner *m_verdict;
    FigureCard *m_calibration;
    TableCard *m_terms;
    QTimer *m_pause;
    QWidget *m_results = new QWidget;
    QWidget *m_export = nullptr;
    QWidget *m_remove = nullptr;
    /// The author of the equation that is shown.
    std::string m_name = document().project().knowledge.editedAuthor;
    /// The cases, the name and the text.
    std::tuple<std::shared_ptr<const StudyData>, std::string, std::string> m_reviewed;
};

} // namespace

PageEntry equationsPage()
{
    return {"equations",
            Page::tr("Equations"),
            Page::tr("What you know"),
            Page::tr("Enter a published model, and see how it does on your cases"),
            [](Document &document) { return new EquationsPage(document); },
            [](const Study &study) {
                const std::size_t count = equationSources(study.project.knowledge).size();
                return count > 0 ? QString::number(count) : QString();
            }};
}

} // namespace hunch
