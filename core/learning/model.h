#pragma once

#include "core/data/blanks.h"
#include "core/learning/learner.h"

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
    std::shared_ptr<const BlankFiller> blanks;
    PredictorPointer predictor;
    int trainingCases = 0;
    std::vector<int> classCounts;
    /// One a feature.
    std::vector<ValueRange> ranges;

    /// With the likeliest value for each blank: quick enough for evaluation.
    Predictions predict(const Cases &cases) const;
    /// For new cases: the mean over what each blank might be.
    Predictions predictOverBlanks(const Cases &cases) const;
    /// Likewise, with `low` and `high` where the learner has them.
    Predictions predictWithIntervals(const Cases &cases) const;
};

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
    std::shared_ptr<const BlankFiller> blanks;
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
