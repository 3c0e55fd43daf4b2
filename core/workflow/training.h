#pragma once

#include "core/figure/figure.h"
#include "core/learning/model.h"
#include "core/learning/traces.h"
#include "core/workflow/analysis.h"

namespace hunch {

/// The settings group "train".
Parameters trainingParameters();

/// The learner of the project's model: train.learner, with the project's settings.
Result<LearnerChoice> projectLearner(const Project &project);

struct FinalModelOptions {
    LearnerChoice learner;

    static Result<FinalModelOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

/// The knowledge must fit the cases, or an equation stand in for them.
Result<> checkFinalModel(const Study &study);

/// The model to leave with. It learns from every case, the sealed ones too, so nothing that guides editing
/// may be read off it.
extern const Analysis<FinalModelOptions, Model> finalModelAnalysis;
Result<std::shared_ptr<const Model>> finalModel(const Study &study, const LearnerChoice &choice,
                                                ResultStore &results, const Task &task);

/// A fit to three quarters of the open cases, watched and then scored on the other quarter.
struct Trial {
    Model model;
    FitDetails details;
    /// NaN when there are too few cases to hold any out.
    double heldOutError = 0;
};

struct Training {
    Seed seed;
    std::shared_ptr<const Importances> stated;
    std::vector<LearnerChoice> choices;
    /// The chosen learner, then its twin without knowledge where that is wanted and has run.
    std::vector<Trial> trials;
    Traces traces;
    Cases heldOut;
    /// The final model or, after a stop, the first trial's as far as it got.
    std::shared_ptr<const Model> model;
    bool stopped = false;
};

/// With the same settings of its own.
Result<LearnerChoice> plainTwinOf(const LearnerChoice &choice, const Project &project);

struct TrainOptions {
    /// The learner, then its twin if train.twin is set and it has one.
    std::vector<LearnerChoice> choices;

    static Result<TrainOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

/// What the Train button does. A result so far has only the choices and the traces.
extern const Analysis<TrainOptions, Training> trainAnalysis;

/// The final model if it has been made, or else what a stopped training kept. Null if neither is current.
std::shared_ptr<const Model> currentModel(const Study &study, const ResultStore &results);

struct RecipeFigure {
    Figure figure;
    FigureRecipe recipe;
};

/// Those of the traces, the members' weights and the model's picture that the learner has.
std::vector<RecipeFigure> processFigures(const Training &training);

/// Stated against learned importance, and the features that mattered most. Learned importance is read off the
/// model's weights if that is asked and possible, and otherwise measured by permutation.
Result<std::vector<RecipeFigure>> importanceFigures(const Training &training, bool byWeights,
                                                    const Task &task);

/// The figure that says most of a training: its live traces, else the model's picture, else the importances.
Result<Figure> trainingFigure(const Study &study, ResultStore &results, const std::string &view,
                              const Task &task);

} // namespace hunch
