#include "core/workflow/training.h"

#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/splits.h"
#include "core/learners/catalogue.h"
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

} // namespace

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
    return chooseLearner(settings.text("learner"), project.settings);
}

Result<LearnerChoice> plainTwinOf(const LearnerChoice &choice, const Project &project)
{
    const Learner &learner = *choice.learner;
    return chooseLearner(plainIdOf(learner) + choice.id.substr(learner.id.size()), project.settings);
}

Result<std::vector<LearnerChoice>> trainingChoices(const Project &project)
{
    HUNCH_TRY(const Settings settings, Settings::resolve(trainingParameters(), project.settingsOf("train")));
    HUNCH_TRY(const LearnerChoice choice, projectLearner(project));
    std::vector<LearnerChoice> choices = {choice};
    if (settings.flag("twin") && !choice.plain && !choice.learner->uses.empty()) {
        HUNCH_TRY(choices.emplace_back(), plainTwinOf(choice, project));
    }
    return choices;
}

Fingerprint finalModelInputs(const Study &study, const LearnerChoice &choice)
{
    // A model carries labels and missing codes, even where no training case depends on them.
    return study.fingerprint().add(choice.fingerprint()).add(toJson(study.schema()).dump());
}

Result<std::shared_ptr<const Model>> finalModel(const Study &study, const LearnerChoice &choice,
                                                ResultStore &results, const Task &task)
{
    HUNCH_CHECK(checkKnowledge(study));
    return results.findOrCompute<Model>(
        finalModelKind, finalModelInputs(study, choice), [&]() -> Result<Model> {
            const FitContext context = trainingContext(study, results.sharing(task));
            HUNCH_CHECK(prepareLearner(choice, study.data->all, context));
            HUNCH_TRY(Model model, fitModel(choice, study.data->all, context));
            // A model that was stopped halfway must not pass for the finished one.
            HUNCH_CHECK(task.proceed());
            return model;
        });
}

Fingerprint trainingInputs(const Study &study)
{
    Fingerprint print = study.fingerprint();
    for (const LearnerChoice &choice : trainingChoices(study.project).value_or(std::vector<LearnerChoice>()))
        print.add(finalModelInputs(study, choice));
    return print;
}

std::shared_ptr<const Model> currentModel(const Study &study, const LearnerChoice &choice,
                                          const ResultStore &results)
{
    if (auto model = results.find<Model>(finalModelKind, finalModelInputs(study, choice)))
        return model;
    const auto training = results.find<Training>(trainingKind, trainingInputs(study));
    return training ? training->model : nullptr;
}

Result<std::shared_ptr<const Training>> trainWatched(const Study &study, ResultStore &results,
                                                     const Task &task,
                                                     const std::function<void(Traces)> &onTraces)
{
    HUNCH_CHECK(checkKnowledge(study));
    auto training = std::make_shared<Training>();
    training->inputs = trainingInputs(study);
    training->seed = study.project.seed;
    training->stated = study.project.knowledge.pooled<Importances>();
    HUNCH_TRY(training->choices, trainingChoices(study.project));
    TraceRecorder recorder(onTraces);
    HUNCH_CHECK(runTrials(*training, study, results.sharing(task), recorder));
    training->traces = recorder.traces();
    if (onTraces)
        onTraces(training->traces);

    const Model &watched = training->trials.front().model;
    auto finished = task.proceed().and_then([&] { return finalModel(study, watched.choice, results, task); });
    training->stopped = !finished && task.stopRequested();
    if (!finished && !training->stopped)
        return Failure(finished.error());
    training->model = finished ? *finished : std::make_shared<Model>(watched);
    results.put(trainingKind, training->inputs, training);
    return training;
}

} // namespace hunch
