#pragma once

#include "core/learning/blank_averaging.h"
#include "core/learning/learner.h"
#include "core/learning/model_card.h"

namespace hunch {

/// Round bounds around a number's training values. Empty for a category, or a column that few cases have.
struct ValueRange {
    float least = std::numeric_limits<float>::infinity();
    float greatest = -std::numeric_limits<float>::infinity();

    bool isEmpty() const { return least > greatest; }
};

/// A fitted learner with all that it needs to score new cases.
struct Model {
    LearnerChoice choice;
    std::shared_ptr<const Schema> schema;
    std::shared_ptr<const Imputer> blanks;
    PredictorPointer predictor;
    int trainingCases = 0;
    std::vector<int> classCounts;
    /// One a feature.
    std::vector<ValueRange> ranges;
    BlankAveraging averaging = BlankAveraging::Stratified;
    /// The predictor's share in an answer; the rest is spread evenly over the classes.
    double trust = 1;
    ModelCard card;

    /// The one way to an answer, for held-out and new cases alike: the mean over what each blank might be.
    Predictions predict(const Cases &cases) const;
    /// Likewise, with `low` and `high` where the learner has them.
    Predictions predictWithIntervals(const Cases &cases) const;
};

/// How far to trust what was learned from so few cases alone: the chance that no term of a quadratic in the
/// inputs would have parted two even classes, had the inputs been noise. It is 1 from 16 cases on.
double trustInFewCases(int cases, int inputs);

/// The predictor's details, with a notice if its answers are toned down.
FitDetails detailsOf(const Model &model);

/// What one fit needs besides the learner and its cases.
struct FitContext {
    Knowledge knowledge;
    Seed seed;
    Seed sharedSeed;
    Task task;
    FitWatch watch;
};

/// Training cases with their blanks filled, so that several learners of one fold can share the work.
struct FilledCases {
    Cases cases;
    std::shared_ptr<const Imputer> blanks;
    /// Before anything was filled or blurred.
    Cases measured;
};

FilledCases fillTrainingCases(const Cases &training, Seed seed);

/// The one way in to every learner: it withholds knowledge from plain twins and fills blanks.
Result<Model> fitModel(const LearnerChoice &choice, const FilledCases &training, const FitContext &context);
Result<Model> fitModel(const LearnerChoice &choice, const Cases &training, const FitContext &context);

/// Call before the folds start, so that shared work shows its progress and uses every core.
Result<> prepareLearner(const LearnerChoice &choice, const Cases &cases, const FitContext &context);

} // namespace hunch
