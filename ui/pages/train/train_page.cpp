#include "core/base/text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/train/replay.h"
#include "core/workflow/train/training_figures.h"
#include "ui/controls/settings_form.h"
#include "ui/export/model_export.h"
#include "ui/pages/learner_list.h"
#include "ui/pages/page.h"
#include "ui/pages/replay_bar.h"
#include "ui/pages/train/figure_row.h"

#include <QComboBox>

namespace hunch {
namespace {

constexpr const char *replayKey = "train/replay";

using TrainingPointer = std::shared_ptr<const Training>;

QString heldOutInWords(const Training &training)
{
    if (training.heldOut.size() == 0)
        return QObject::tr("There are too few cases to hold any out.");
    const Measure measure = training.heldOut.schema().kind->error;
    const QString error = toQt(scoreInWords(measure, training.trials.front().heldOutError));
    return QObject::tr("On %1 %2. That is only one split: Model and Compare judge it on many.")
        .arg(toQt(counted(training.heldOut.size(), "held-out case")),
             measure->isHitRate ? QObject::tr("it errs on %1").arg(error)
                                : QObject::tr("its %1 is %2").arg(toQt(std::string(measure->words)), error));
}

class TrainPage : public Page
{
public:
    explicit TrainPage(Document &document)
        : Page(document, tr("Train a model and watch it learn")),
          m_process(new FigureRow(document)),
          m_importance(new FigureRow(document))
    {
        buildToolbar();
        m_views->add(tr("Training"), tr("The learner at work, on three quarters of the cases"));
        m_views->add(tr("Learned importance"),
                     tr("What you said matters, against what the model made of it"));
        connect(m_views, &Chips::chosen, this, &TrainPage::refresh);
        m_method->addItems({tr("From the model's weights"), tr("By shuffling each feature")});
        connect(m_method, &QComboBox::activated, this, &TrainPage::refresh);
        QHBoxLayout *views = makeRow();
        views->addWidget(m_views, 1);
        views->addWidget(m_method);

        body()->addWidget(m_answer);
        body()->addLayout(views);
        body()->addWidget(m_process, 1);
        body()->addWidget(m_importance, 1);
        body()->addWidget(m_replayBar);
    }

private:
    enum View { Process, Importance };

    void buildToolbar()
    {
        m_learner->setMaxVisibleItems(16);
        connect(m_learner, &QComboBox::activated, this, [this] {
            document().edit(tr("choose the learner"), [this](Project project) {
                return withProjectLearner(std::move(project),
                                          m_learner->currentData().toString().toStdString());
            });
        });
        // Choosing one here changes what Predict and the report use, which must be plain to see.
        QLabel *learnerLabel = makeLabel(tr("Your model"), TextStyle::MutedLine);
        m_twin = makeLabelledSetting(document(), "train", trainingParameters().back());
        m_save = makeButton(tr("Save model…"), tr("Save the trained model, to score new cases with"),
                            [this] { askToSaveModel(this, document(), m_training->model); });
        for (QWidget *control : std::initializer_list<QWidget *>{
                 makeButton(
                     tr("Train"), tr("Watch the learner on held-out cases, then train it on all"),
                     [this] { train(); }, ButtonStyle::Primary),
                 learnerLabel, m_learner,
                 makePanelButton(tr("Settings"), tr("The learner's settings"),
                                 [this] { return makeSettingsPanel(); }),
                 m_save, m_twin})
            toolbar()->addWidget(control);
    }

    QWidget *makeSettingsPanel()
    {
        QWidget *panel = widgetWith(makeColumn());
        if (const Result<LearnerChoice> choice = projectLearner(document().project())) {
            panel->layout()->addWidget(makeLabel(toQt(choice->learner->title), TextStyle::Heading));
            panel->layout()->addWidget(
                makeSettingsForm(document(), choice->learner->id, choice->learner->parameters));
        }
        return panel;
    }

    void train()
    {
        document().jobs().abandon(replayKey);
        m_replay = {};
        m_process->showSentence(tr("Training"), tr("The learner is at work."));
        m_views->button(Process)->show();
        m_views->setCurrent(Process);
        m_drawn.reset();
        m_watcher.afresh = true;
        m_watcher.live = [this](const TrainingPointer &soFar) {
            std::vector<RecipeFigure> figures;
            for (auto &[measure, figure] : traceFigures(soFar->traces, soFar->choices))
                figures.push_back({std::move(figure)});
            if (!figures.empty())
                m_process->showFigures(std::move(figures));
        };
        m_watcher.start();
    }

    void refresh() override
    {
        if (!showIfCases())
            return;
        const Study &study = document().study();
        const Result<LearnerChoice> choice = projectLearner(study.project);
        const std::string id = choice.value_or(LearnerChoice()).id;
        // Listing them afresh would forget the letters typed so far.
        if (std::exchange(m_listedKind, study.schema().kind) != study.schema().kind ||
            m_learner->currentData() != toQt(id)) {
            m_learner->clear();
            listOutcomeLearners(*m_learner, study, id);
        }
        m_twin->setVisible(choice && !choice->plain && !choice->learner->uses.empty());

        const bool running = m_watcher.isRunning();
        const auto shown = m_watcher.shown();
        m_training = shown.isPartial ? nullptr : shown.result;
        const bool outOfDate = (!m_training || shown.outOfDate) && !running;
        m_save->setEnabled(m_training && !outOfDate && !running);
        m_process->setVisible(m_views->current() == Process);
        m_replayBar->setVisible(m_views->current() == Process && m_replay.steps.size() > 1);
        m_importance->setVisible(m_views->current() == Importance);
        m_method->setVisible(m_views->current() == Importance && m_training &&
                             !m_training->trials.front().details.learnedImportance.empty());
        sayAnswer(choice, running, outOfDate);
        if (!running)
            drawTraining();
        if (m_views->current() == Importance)
            drawImportance();
        m_process->setOutOfDate(m_training && outOfDate);
        m_importance->setOutOfDate(m_training && outOfDate);
    }

    void sayAnswer(const Result<LearnerChoice> &choice, bool running, bool outOfDate)
    {
        const Study &study = document().study();
        const Result<> ready = choice.and_then([&](const LearnerChoice &chosen) {
            return chosen.canRun(study.schema(), study.project.knowledge);
        });
        if (!ready)
            return m_answer->say(Tone::Warning, tr("This learner cannot run."), toQt(ready.error().message));
        if (running || outOfDate)
            return m_answer->say(Tone::Neutral, toQt(choice->title) + ".", toQt(choice->learner->help));
        const Notices &notices = m_training->trials.front().details.notices;
        const QString cases = toQt(counted(m_training->model->trainingCases, "case"));
        m_answer->say(m_training->stopped ? Tone::Warning : Tone::Neutral,
                      m_training->stopped ? tr("Stopped. The model so far, from %1, is kept.").arg(cases)
                                          : tr("%1 has learned from %2.").arg(toQt(choice->title), cases),
                      heldOutInWords(*m_training) + " " + toQt(joinList(notices, " ")));
    }

    void drawTraining()
    {
        if (!m_training)
            return m_process->showSentence(
                tr("Training"), tr("Press Train. The learner works on three quarters of the cases while you "
                                   "watch it on the rest, and then learns from them all."));
        if (std::exchange(m_drawn, m_training) == m_training)
            return;
        document().jobs().start(
            {replayKey}, this,
            [training = m_training](const Job &) -> Result<Replay> { return Replay::of(*training); },
            [this](Result<Replay> replay) {
                // A learner with nothing to watch goes straight to what it learned.
                const bool hasFigures = replay && !replay->figures.empty();
                m_views->button(Process)->setVisible(hasFigures);
                if (!hasFigures)
                    m_views->setCurrent(Importance);
                m_replay = std::move(replay).value_or(Replay());
                m_process->showFigures(m_replay.figures);
                m_replayBar->setStepCount(int(m_replay.steps.size()));
                refresh();
            });
    }

    QString showStep(int step)
    {
        m_process->showFigures(m_replay.at(step));
        return tr("%1 %2 of %3")
            .arg(toQt(m_replay.stepName))
            .arg(qint64(m_replay.steps[step]))
            .arg(qint64(m_replay.steps.back()));
    }

    void drawImportance()
    {
        const QString title = tr("Learned importance");
        if (!m_training)
            return m_importance->showSentence(title,
                                              tr("Press Train to see what the model makes of each feature."));
        const auto wanted = std::pair(m_training, m_method->currentIndex() == 0);
        if (std::exchange(m_measured, wanted) == wanted)
            return;
        m_importance->showSentence(title, tr("Measuring…"));
        document().jobs().start(
            {"train/importance", tr("Measuring importance")}, this,
            [wanted](const Job &job) { return importanceFigures(*wanted.first, wanted.second, job.task); },
            [this, title](Result<std::vector<RecipeFigure>> figures) {
                if (figures)
                    return m_importance->showFigures(std::move(*figures));
                m_measured = {};
                m_importance->showSentence(title, toQt(figures.error().message));
            });
    }

    AnalysisWatcher<TrainOptions, Training> m_watcher{document(), trainAnalysis, tr("Training"), refresher()};
    TrainingPointer m_training;
    TrainingPointer m_drawn;
    /// The training, and whether by its weights.
    std::pair<TrainingPointer, bool> m_measured;
    QComboBox *m_learner = makeComboBox(tr("Learner"), tr("The learner of the project's model"), 22);
    QComboBox *m_method = described(new QComboBox, tr("Method"), tr("How learned importance is found"));
    QWidget *m_twin = nullptr;
    QPushButton *m_save = nullptr;
    Banner *m_answer = new Banner;
    Chips *m_views = new Chips;
    FigureRow *m_process;
    FigureRow *m_importance;
    Outcome m_listedKind;
    Replay m_replay;
    ReplayBar *m_replayBar = new ReplayBar([this](int step) { return showStep(step); });
};

} // namespace

PageEntry trainPage()
{
    return {"train", QObject::tr("Train"), QObject::tr("Learn"),
            QObject::tr("Train one learner and watch it"),
            [](Document &document) { return new TrainPage(document); }};
}

} // namespace hunch
