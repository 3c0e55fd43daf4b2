#include "core/base/text.h"
#include "core/learning/permutation_importance.h"
#include "core/workflow/analyses.h"
#include "core/workflow/train/training_figures.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

Result<std::shared_ptr<const Training>> finishedTraining(const Study &study, ResultStore &results,
                                                         const Task &task)
{
    const auto stored = trainAnalysis.current(study, results);
    HUNCH_TRY(auto training,
              trainAnalysis.run({study, results, task, {}, Shelf::Own, stored && stored->stopped}));
    HUNCH_CHECK(task.proceed());
    return training;
}

/// The first, if `view` is empty.
Result<Figure> figureOfView(std::vector<RecipeFigure> figures, const std::string &view,
                            const Training &training)
{
    for (RecipeFigure &each : figures) {
        if (view.empty() || each.recipe.arguments["view"] == view)
            return std::move(each.figure);
    }
    return fail("{} gives no figure \"{}\".", training.choices.front().title, view);
}

/// They show the trial, not the final model, and keep their learner when the project's changes.
std::vector<RecipeFigure> ofTrial(std::vector<RecipeFigure> figures, const Training &training)
{
    const std::string cases = counted(training.trials.front().model.trainingCases, "case");
    for (auto &[figure, recipe] : figures) {
        figure.title += " (trial on " + cases + ")";
        if (training.heldOut.size() > 0)
            figure.caption += fmt::format("{}{} held out of this trial; the final model learns from all.",
                                          figure.caption.empty() ? "" : " ",
                                          counted(training.heldOut.size(), "case was", "cases were"));
        recipe.arguments["learner"] = training.choices.front().id;
    }
    return figures;
}

} // namespace

std::vector<RecipeFigure> processFigures(const Training &training)
{
    std::vector<RecipeFigure> figures;
    const auto add = [&](Figure figure, std::string_view view) {
        figures.push_back({std::move(figure), {"training", {{"view", std::string(view)}}}});
    };
    for (auto &[measure, figure] : traceFigures(training.traces, training.choices))
        add(withSteadyAxes(std::move(figure)), traceViews[std::size_t(measure)]);
    const Trial &trial = training.trials.front();
    if (!trial.details.weightSamples.empty())
        add(withSteadyAxes(drawsFigure(trial.details.weightSamples, trial.model.choice)), drawsView);
    if (!trial.details.members.empty())
        add(memberWeightsFigure(trial.details.members, trial.model.choice), "members");
    if (trial.details.diagram)
        add(modelPicture(*trial.details.diagram, trial.model.choice), "picture");
    return ofTrial(std::move(figures), training);
}

Result<std::vector<RecipeFigure>> importanceFigures(const Training &training, bool byWeights,
                                                    const Task &task)
{
    const Trial &trial = training.trials.front();
    std::vector<double> learned = trial.details.learnedImportance;
    byWeights = byWeights && !learned.empty();
    if (!byWeights) {
        if (training.heldOut.size() == 0)
            return fail("There are too few cases to hold any out and measure importance on.");
        HUNCH_TRY(learned, permutationImportance(trial.model, training.heldOut,
                                                 training.seed.child("importance"), task));
    }
    const std::string method = byWeights ? "Read off the model's own weights."
                                         : "Measured by shuffling the feature among the held-out cases.";
    const auto recipe = [&](const std::string &view) {
        return FigureRecipe{"learned-importance",
                            {{"view", view}, {"by", byWeights ? "weights" : "shuffling"}}};
    };
    const Schema &schema = *trial.model.schema;
    return ofTrial({{statedAgainstLearnedFigure(schema, *training.stated, learned, method), recipe("stated")},
                    {learnedImportanceFigure(schema, learned, method), recipe("largest")}},
                   training);
}

Result<Figure> trainingFigure(const Study &study, ResultStore &results, const std::string &view,
                              const Task &task)
{
    HUNCH_TRY(const auto training, finishedTraining(study, results, task));
    std::vector<RecipeFigure> figures = processFigures(*training);
    if (figures.empty() || view == "stated" || view == "largest") {
        HUNCH_TRY(figures, importanceFigures(*training, !view.empty(), task));
    }
    return figureOfView(std::move(figures), view, *training);
}

AnalysisEntry trainEntry()
{
    const auto make = [](const RecipeRequest &request) -> Result<Exhibit> {
        Study study = request.study;
        if (const std::string learner = request.argument("learner"); !learner.empty())
            study.project.settings["train"]["learner"] = learner;
        HUNCH_TRY(const auto training, finishedTraining(study, request.results, request.task));
        std::vector<RecipeFigure> figures = processFigures(*training);
        if (request.recipe.id != "training") {
            HUNCH_TRY(figures,
                      importanceFigures(*training, request.argument("by") == "weights", request.task));
        }
        return figureOfView(std::move(figures), request.argument("view"), *training);
    };
    return {"train", trainingParameters(), {{"training", make}, {"learned-importance", make}}};
}

} // namespace hunch
