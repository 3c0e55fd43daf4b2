#include "core/workflow/training.h"

#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/splits.h"
#include "core/learners/catalogue.h"
#include "core/workflow/equations/cases_to_come.h"
#include "core/workflow/knowledge/knowledge_check.h"

namespace hunch {
namespace {

constexpr int leastCasesToHoldOut = 8;

FitContext trainingContext(const Study &study, const Task &task)
{
    return {study.project.knowledge, study.project.seed.child("fit"), study.project.seed, task};
}

Result<Trial> runTrial(const LearnerChoice &choice, const FilledCases &cases, const FitContext &context)
{
    HUNCH_TRY(Model model, fitModel(choice, cases, context));
    const Cases &heldOut = context.watch.heldOut;
    const Measure measure = heldOut.schema().kind->error;
    const double error =
        measure->shortfall(measure->influences(pooledOnce(model.predict(heldOut), heldOut)).score);
    FitDetails details = detailsOf(model);
    return Trial{std::move(model), std::move(details), error};
}

Result<> runTrials(Training &training, const Study &study, const Task &task, TraceRecorder &recorder)
{
    const std::vector<LearnerChoice> &choices = training.choices;
    const Cases &open = study.openCases();
    const int kept = open.size() - (open.size() < leastCasesToHoldOut ? 0 : open.size() / 4);
    const Split split = drawCases(open, kept, study.project.seed.child("trial"));
    training.heldOut = open.subset(split.test);

    FitContext context = trainingContext(study, task);
    const FilledCases cases = fillTrainingCases(open.subset(split.training), context.seed);
    context.knowledge = knowledgeForFold(context.knowledge, cases.cases.asGiven());
    HUNCH_CHECK(prepareLearner(choices.front(), open, context));

    std::vector<Result<Trial>> trials(choices.size());
    parallelFor(int(choices.size()), [&](int i) {
        FitContext own = context;
        own.task = i == 0 ? task : task.quiet();
        own.watch = {[&, i](const TracePoint &point) { recorder.add(i, point); }, training.heldOut};
        trials[i] = runTrial(choices[i], cases, own);
    });
    if (!trials.front())
        return Failure(trials.front().error());
    for (Result<Trial> &trial : trials) {
        if (trial)
            training.trials.push_back(std::move(*trial));
        else if (!task.stopRequested())
            training.trials.front().details.notices.push_back("Its twin could not run. " +
                                                              trial.error().message);
    }
    return {};
}

Result<Training> trainWatched(const AnalysisRun<Training> &run, const TrainOptions &options)
{
    const Task &task = run.task;
    Training training{run.study.project.seed, run.study.project.knowledge.pooled<Importances>(),
                      options.choices};
    const auto show = [&](Traces traces) {
        run.show({.choices = options.choices, .traces = std::move(traces)});
    };
    TraceRecorder recorder(show);
    HUNCH_CHECK(runTrials(training, run.study, task, recorder));
    show(training.traces = recorder.traces());

    const Model &watched = training.trials.front().model;
    auto finished =
        task.proceed().and_then([&] { return finalModel(run.study, watched.choice, run.results, task); });
    training.stopped = !finished && task.stopRequested();
    if (!finished && !training.stopped)
        return Failure(finished.error());
    training.model = finished ? *finished : std::make_shared<Model>(watched);
    return training;
}

Result<Model> fitFinalModel(const AnalysisRun<Model> &run, const FinalModelOptions &options)
{
    const FitContext context = trainingContext(run.study, run.task);
    HUNCH_TRY(const Cases cases,
              restsOnEquations(run.study.project) ? casesToCome(run.study) : run.study.data->all);
    HUNCH_CHECK(prepareLearner(options.learner, cases, context));
    HUNCH_TRY(Model model, fitModel(options.learner, cases, context));
    // A model that was stopped halfway must not pass for the finished one.
    HUNCH_CHECK(run.task.proceed());
    return model;
}

} // namespace

Result<> checkFinalModel(const Study &study)
{
    return restsOnEquations(study.project) ? casesToCome(study).map([](const Cases &) {})
                                           : checkKnowledge(study);
}

const Analysis<TrainOptions, Training> trainAnalysis{checkKnowledge, trainWatched};
const Analysis<FinalModelOptions, Model> finalModelAnalysis{checkFinalModel, fitFinalModel};

Parameters trainingParameters()
{
    return {{.key = "learner",
             .title = "Learner",
             .help = "The learner whose model Predict and the report use.",
             .kind = ParameterKind::Text,
             .defaultValue = std::string(defaultLearnerId)},
            {.key = "twin",
             .title = "Beside its twin without knowledge",
             .help = "Also trains the same learner with your knowledge withheld, to show what that adds.",
             .kind = ParameterKind::Flag,
             .defaultValue = "true"}};
}

Result<LearnerChoice> projectLearner(const Project &project)
{
    HUNCH_TRY(const Settings settings, Settings::resolve(trainingParameters(), project.settingsOf("train")));
    const bool isPublished = restsOnEquations(project) && !project.settingsOf("train").contains("learner");
    return chooseLearner(isPublished ? "published" : settings.text("learner"), project.settings);
}

Result<LearnerChoice> plainTwinOf(const LearnerChoice &choice, const Project &project)
{
    const Learner &learner = *choice.learner;
    return chooseLearner(plainIdOf(learner) + choice.id.substr(learner.id.size()), project.settings);
}

Result<TrainOptions> TrainOptions::of(const Study &study)
{
    const Project &project = study.project;
    HUNCH_TRY(const Settings settings, Settings::resolve(trainingParameters(), project.settingsOf("train")));
    HUNCH_TRY(const LearnerChoice choice, projectLearner(project));
    TrainOptions options{{choice}};
    if (settings.flag("twin") && !choice.plain && !choice.learner->uses.empty()) {
        HUNCH_TRY(options.choices.emplace_back(), plainTwinOf(choice, project));
    }
    return options;
}

Fingerprint TrainOptions::inputs(const Study &study) const
{
    Fingerprint print;
    for (const LearnerChoice &choice : choices)
        print.add(FinalModelOptions{choice}.inputs(study));
    return print;
}

Result<FinalModelOptions> FinalModelOptions::of(const Study &study)
{
    HUNCH_TRY(LearnerChoice choice, projectLearner(study.project));
    return FinalModelOptions{std::move(choice)};
}

Fingerprint FinalModelOptions::inputs(const Study &study) const
{
    // A model carries labels and missing codes, even where no training case depends on them.
    return study.fingerprint().add(learner.fingerprint()).add(toJson(study.schema()).dump());
}

Result<std::shared_ptr<const Model>> finalModel(const Study &study, const LearnerChoice &choice,
                                                ResultStore &results, const Task &task)
{
    return finalModelAnalysis.run({study, results, task}, {choice});
}

std::shared_ptr<const Model> currentModel(const Study &study, const ResultStore &results)
{
    if (auto model = finalModelAnalysis.current(study, results))
        return model;
    const auto training = trainAnalysis.current(study, results);
    return training ? training->model : nullptr;
}

} // namespace hunch
