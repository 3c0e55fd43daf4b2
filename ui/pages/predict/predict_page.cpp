#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/project/model_file.h"
#include "core/table/data_source.h"
#include "core/workflow/hand_on/hand_on.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/predict/scan.h"
#include "core/workflow/training.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/settings_form.h"
#include "ui/export/figure_card.h"
#include "ui/export/model_export.h"
#include "ui/pages/further_files.h"
#include "ui/pages/page.h"
#include "ui/pages/predict/case_form.h"
#include "ui/pages/predict/file_answers.h"

#include <QMenu>

namespace hunch {
namespace {

using ModelPointer = std::shared_ptr<const Model>;

/// Why a table can be scored only if the user says so.
struct ScoringDoubts {
    std::optional<Error> lacking;
    std::optional<Error> otherUnits;
};

Result<ScoringDoubts> doubtsAbout(const Dataset &table, const Model &model)
{
    ScoringDoubts doubts;
    Notices ignored;
    Result<Cases> cases = matchCases(table, model.schema, ignored, AbsentColumns::Refuse);
    if (!cases) {
        if (!hasColumnsOfEquation(model, table))
            doubts.lacking = cases.error();
        HUNCH_TRY(cases, matchCases(table, model.schema, ignored, AbsentColumns::LeaveBlank));
    }
    if (const Result<> units = checkUnits(*cases, *model.blanks); !units)
        doubts.otherUnits = units.error();
    return doubts;
}

struct AnswerAndRival {
    CaseAnswer own;
    /// A sentence on what a published equation says of the case, or empty.
    std::string published;
};

Result<std::string> publishedAnswer(const Study &study, ResultStore &results, const Model &model,
                                    const TypedCase &cells, const Usage &usage, const Task &task)
{
    const std::optional<LearnerChoice> choice = publishedLearner(study);
    if (!choice || choice->id == model.choice.id)
        return std::string();
    HUNCH_TRY(const auto published,
              finalModelAnalysis.run({study, results, task, {}, Shelf::Aside}, {*choice}));
    HUNCH_TRY(const CaseAnswer answer, answerCase(*published, cells, usage, task));
    const double value = answer.scores.predictions.row(0)[model.schema->kind->rankedBy(*model.schema)];
    return fmt::format(" The published equation gives {}.",
                       model.schema->kind.as<NumberOutcome>() ? formatNumber(value) : formatPercent(value));
}

Figure withThreshold(Figure probabilities, const Schema &schema, std::optional<double> threshold)
{
    if (!threshold)
        return probabilities;
    probabilities.series.push_back({.hue = Hue::Vermilion,
                                    .dashed = true,
                                    .x = {*threshold, *threshold},
                                    .y = {schema.positive - 0.45, schema.positive + 0.45}});
    probabilities.caption += " The dashed line is the threshold.";
    return probabilities;
}

class PredictPage : public Page
{
public:
    explicit PredictPage(Document &document)
        : Page(document, tr("What does the model say of a new case?"), tr("Any value may stay empty.")),
          m_answer(new Banner),
          m_flags(new Banner),
          m_form(new CaseForm([this] { answer(); })),
          m_probabilities(new FigureCard(document)),
          m_influences(new FigureCard(document))
    {
        toolbar()->addWidget(makeButton(
            tr("Score a file…"), tr("Predict every row of a table, and save the answers"),
            [this] { scoreFile(); }, ButtonStyle::Primary));
        m_scan =
            makeButton(tr("Scan a sequence…"), tr("Slide the model along long sequences, and list the hits"),
                       [this] { m_files->askToScan(m_model, usage()); });
        toolbar()->addWidget(m_scan);
        m_modelButton = makeMenuButton(tr("Model"), tr("Choose the model that answers, or save it"),
                                       [this](QMenu &menu) { fillModelMenu(menu); });
        m_modelButton->setAccessibleName(tr("Model"));
        toolbar()->addWidget(m_modelButton);
        for (const Parameter &parameter : predictionParameters())
            toolbar()->addWidget(m_settings[parameter.key] =
                                     makeLabelledSetting(document, "predict", parameter));

        // Beside the form, so that a warning never moves the field in hand.
        m_figures = makeColumn({m_flags, m_probabilities, m_influences});
        QHBoxLayout *row = makeRow();
        row->addWidget(m_form, 2);
        row->addLayout(m_figures, 3);
        QVBoxLayout *column = makeColumn({m_answer});
        column->addLayout(row, 1);
        QWidget *oneCase = widgetWith(column);
        body()->addWidget(oneCase, 1);
        body()->addWidget(m_files = new FileAnswers(document, oneCase), 1);
    }

private:
    /// Every path either takes the model of the project as it now is, or leaves the page without one.
    void refresh() override
    {
        if (m_opened)
            return use(m_opened);
        const Study &study = document().study();
        const Result<LearnerChoice> choice =
            checkFinalModel(study).and_then([&] { return projectLearner(study.project); });
        if (const ModelPointer model = currentModel(study, *document().results()))
            return use(model);
        m_model.reset();
        document().jobs().abandon("predict/case");
        if (!choice)
            return showEmpty(tr("There is no model yet"), toQt(choice.error().message),
                             tr("Open a saved model…"), [this] { openModel(); });
        m_training.follow();
        if (const std::optional<Error> failure = m_training.failure())
            return showEmpty(tr("There is no model yet"), toQt(failure->message), tr("Train again"), [this] {
                m_training.abandon();
                refresh();
            });
        showEmpty(tr("Training %1 on all your cases…").arg(toQt(choice->title)),
                  tr("The Model page chooses the learner."));
    }

    void use(const ModelPointer &model)
    {
        showContent();
        if (std::exchange(m_model, model) != model) {
            m_files->putAway();
            m_scan->setVisible(checkScans(*model).has_value());
            const auto *survival = model->schema->kind.as<SurvivalOutcome>();
            // The curve may be in years where the data, and so this field, are in days.
            m_settings["horizon"]->findChild<QLabel *>()->setText(
                survival && !survival->unit.empty() ? tr("Horizon (%1)").arg(toQt(survival->unit))
                                                    : tr("Horizon"));
            m_figures->setStretchFactor(m_probabilities, survival ? 4 : 2);
            m_figures->setStretchFactor(m_influences, 3);
            m_form->setModel(*model, *document().project().knowledge.pooled<Importances>());
            showAnswer(stopped());
        }
        for (const auto &[key, control] : m_settings)
            control->setVisible(heeds(key) && (key != "certainty" || !usage().threshold));
        m_files->follow(usage());
        m_modelButton->setText(withoutMnemonic(
            (m_opened ? tr("Saved model: %1, from %2") : tr("%1, from %2"))
                .arg(toQt(model->choice.title), toQt(counted(model->trainingCases, "case")))));
        answer();
    }

    void fillModelMenu(QMenu &menu)
    {
        menu.addAction(tr("Save this model…"), this, [this] { askToSaveModel(this, document(), m_model); });
        menu.addAction(tr("Open a saved model…"), this, [this] { openModel(); });
        if (m_opened)
            menu.addAction(tr("Go back to this project's model"), this, [this] {
                m_opened.reset();
                refresh();
            });
        menu.addAction(tr("Choose another learner"), this, [this] { document().lead("model"); });
    }

    void openModel()
    {
        askFileToOpen(this, tr("Open a model"), modelFileFilter(), [this](const Path &file) {
            document().jobs().start(
                {"predict/open", tr("Opening the model")}, this,
                [file](const Job &) { return readModel(file); },
                [this](Result<Model> model) {
                    if (!model)
                        return document().complain(model.error());
                    use(m_opened = std::make_shared<Model>(std::move(*model)));
                });
        });
    }

    /// Whether the project's setting counts. A saved model keeps its own threshold and prevalence.
    bool heeds(const std::string &key) const
    {
        if (m_opened && ((key == "threshold" && m_opened->card.threshold) ||
                         (key == "prevalence" && m_opened->card.prevalence)))
            return false;
        return !m_model || appliesToPrediction(key, m_model->schema->kind);
    }

    Usage usage() const
    {
        SettingValues values = document().project().settingsOf("predict");
        std::erase_if(values, [&](const auto &entry) { return !heeds(entry.first); });
        return Usage::from(values, m_opened ? m_opened->card : ModelCard()).value_or(Usage());
    }

    void answer()
    {
        document().jobs().start(
            {"predict/case"}, this,
            [model = m_model, cells = m_form->typedCase(), usage = usage(), isOwn = !m_opened,
             study = document().study(),
             results = document().results()](const Job &job) -> Result<AnswerAndRival> {
                HUNCH_TRY(CaseAnswer own, answerCase(*model, cells, usage, job.task));
                return AnswerAndRival{
                    std::move(own),
                    isOwn && !cells.empty()
                        ? publishedAnswer(study, *results, *model, cells, usage, job.task).value_or("")
                        : ""};
            },
            [this](const Result<AnswerAndRival> &result) {
                showAnswer(result.map(&AnswerAndRival::own), result ? toQt(result->published) : QString());
            });
    }

    void showAnswer(const Result<CaseAnswer> &result, const QString &published = {})
    {
        m_probabilities->setOutOfDate(!result);
        m_influences->setOutOfDate(!result);
        m_flags->clear();
        if (!result && result.error().kind == ErrorKind::Stopped)
            return m_answer->say(Tone::Neutral, tr("Working out the answer…"));
        if (!result)
            return m_answer->say(Tone::Warning, tr("No answer."), toQt(result.error().message));
        const Schema &schema = *m_model->schema;
        const Predictions &predictions = result->scores.predictions;
        m_probabilities->setFigure(
            result->outlook ? result->outlook->figure
                            : withThreshold(classProbabilitiesFigure(schema, predictions,
                                                                     prevalenceInWords(*m_model, usage())),
                                            schema, usage().threshold));
        if (const std::string &flags = result->scores.flags.front();
            !flags.empty() && !m_form->typedCase().empty())
            m_flags->say(Tone::Warning, tr("Take care."), toQt(flags) + ".");

        const int shown = result->shownClass;
        QString chance =
            tr("The probability of %1 is %2")
                .arg(toQt(schema.classLabels[shown]), toQt(formatPercent(predictions.row(0)[shown])));
        if (!predictions.low.empty())
            chance += tr(" (95% interval %1 to %2)")
                          .arg(toQt(formatPercent(predictions.low[shown])),
                               toQt(formatPercent(predictions.high[shown])));
        else
            chance += tr(" (this learner gives no interval; Blend does)");
        chance += "." + (shown == schema.positive ? published : QString());
        if (result->influences.empty()) {
            m_answer->say(Tone::Neutral, tr("Enter the case's values."),
                          tr("Leave empty what you do not know."));
            m_probabilities->setPlaceholder(result->outlook ? toQt(result->outlook->figure.title)
                                                            : tr("Probabilities"),
                                            tr("The answer shows as soon as you enter a value."));
            return m_influences->setPlaceholder(tr("The values that moved it most"),
                                                tr("No value has been entered."));
        }
        m_influences->setFigure(influencesFigure(result->influences, schema, shown));
        if (result->outlook)
            return m_answer->say(
                Tone::Neutral, toQt(result->outlook->headline),
                toQt(result->outlook->interval +
                     (usage().threshold ? " " + callInWords(schema, predictions, usage()) : "")) +
                    published);
        if (usage().threshold)
            m_answer->say(Tone::Neutral, toQt(callInWords(schema, predictions, usage())), chance);
        else if (usage().canCall(predictions, 0))
            m_answer->say(Tone::Neutral,
                          tr("Most likely %1.").arg(toQt(schema.classLabels[predictions.likeliest(0)])),
                          chance);
        else
            m_answer->say(Tone::Warning, tr("Too uncertain to call."), chance);
    }

    void scoreFile()
    {
        askFileToOpen(this, tr("Cases to score"), dataFileFilter(), [this](const Path &file) {
            if (!m_model)
                return;
            askHowToRead(
                this,
                {tr("Score these cases"),
                 {{{file}}, readingForScoring({.asIs = document().project().data.options.asIs}, *m_model)}},
                [this, file](const ReadOptions &, const std::shared_ptr<const Dataset> &table) {
                    checkTable(file, table);
                });
        });
    }

    /// Each step goes on only while the model that the table was checked for is still the page's.
    bool isStillInUse(const ModelPointer &model)
    {
        refresh();
        if (!model || model != m_model)
            document().complain(
                {"The model has changed meanwhile, so nothing was scored. Score the file again."});
        return model && model == m_model;
    }

    void checkTable(const Path &file, const std::shared_ptr<const Dataset> &table)
    {
        const ModelPointer model = m_model;
        if (!isStillInUse(model))
            return;
        const auto askWhereTo = [=, this] {
            askFileToSave(this, tr("Save the answers"), tr("CSV (*.csv);;Excel (*.xlsx)"),
                          pathToQt(file.stem()) + "-scored", [=, this](const Path &out) {
                              if (isStillInUse(model))
                                  score(model, table, out);
                          });
        };
        document().jobs().start(
            {"predict/file", tr("Checking the cases")}, this,
            [=](const Job &) { return doubtsAbout(*table, *model); },
            [=, this](const Result<ScoringDoubts> &doubts) {
                if (!doubts)
                    return document().complain(doubts.error());
                const QString name = pathToQt(file.filename());
                const auto askAboutColumns = [=, this, lacking = doubts->lacking] {
                    if (!lacking)
                        return askWhereTo();
                    askQuestion(this, tr("%1 lacks some of the model's columns.").arg(name),
                                toQt(lacking->message), {{tr("Leave them empty"), askWhereTo}});
                };
                if (!doubts->otherUnits)
                    return askAboutColumns();
                askQuestion(this, tr("%1 cannot be scored as it is.").arg(name),
                            withoutOptionHints(doubts->otherUnits->message),
                            {{tr("Choose another file"), [this] { scoreFile(); }},
                             {tr("The units are the same"), askAboutColumns}});
            });
    }

    void score(const ModelPointer &model, const std::shared_ptr<const Dataset> &table, const Path &out)
    {
        struct Scored {
            ModelPointer model;
            std::shared_ptr<const Dataset> table;
            Usage usage;
            Scores scores;
            OutputTable rows;
        };
        document().jobs().start(
            {"predict/file", tr("Scoring")}, this,
            [out, file = std::make_shared<Scored>(Scored{model, table, usage()})](
                const Job &job) -> Result<std::shared_ptr<Scored>> {
                HUNCH_TRY(file->scores, scoreTable(*file->model, *file->table, file->usage,
                                                   AbsentColumns::LeaveBlank, Units::Same, job.task));
                file->rows = scoresAsTable(*file->model, *file->table, file->scores, file->usage);
                HUNCH_CHECK(writeTable(out, file->rows));
                return file;
            },
            [this, out](const Result<std::shared_ptr<Scored>> &scored) {
                if (!scored)
                    return document().complain(scored.error());
                const Scored &file = **scored;
                Notices notices = file.table->notices;
                notices.insert(notices.end(), file.scores.notices.begin(), file.scores.notices.end());
                m_files->showRows(toQt(counted(file.rows.rowCount, "case")), {*scored, &file.rows},
                                  tr("The answers are in %1.").arg(pathToQt(out.filename())), notices);
            });
    }

    ModelPointer m_model;
    /// One from a file, which takes the place of the project's.
    ModelPointer m_opened;
    AnalysisWatcher<FinalModelOptions, Model> m_training{document(), finalModelAnalysis,
                                                         tr("Training the model"), refresher()};
    std::map<std::string, QWidget *> m_settings;
    QPushButton *m_modelButton;
    Banner *m_answer;
    Banner *m_flags;
    CaseForm *m_form;
    QVBoxLayout *m_figures;
    FigureCard *m_probabilities;
    FigureCard *m_influences;
    QPushButton *m_scan;
    FileAnswers *m_files;
};

} // namespace

PageEntry predictPage()
{
    return {"predict", QObject::tr("Predict"), QObject::tr("Your model"),
            QObject::tr("Score a new case, or a whole file"),
            [](Document &document) { return new PredictPage(document); }};
}

} // namespace hunch
