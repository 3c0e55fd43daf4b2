#pragma once

#include "core/learners/scoring/scorer.h"
#include "core/learning/tuning.h"

namespace hunch {

/// Any outcome as something to fit by least squares: each case has one value, in one of `width` columns. A
/// class is a 1 in its column. A number is its standard score, and a time to an event that of its martingale
/// residual, on which a difference of means is the log-rank statistic.
struct WorkingTargets {
    int width = 1;
    std::vector<int> columns;
    std::vector<double> values;
    /// With one column, a value stands for the score origin + unit × value.
    double origin = 0;
    double unit = 1;

    static WorkingTargets of(const Cases &cases);
};

/// How a learner's raw output is expected to become a score: origin + unit × slope × output.
struct RawScale {
    NormalPrior slope{1, 0.4};
    double origin = 0;
    double unit = 1;
};

/// With the slope, and for classes the intercepts, that the held-out `cases` ask for.
ScorerFit rescaled(const ScorerFit &raw, const Cases &cases, const RawScale &scale);
/// Reads the scorer that rescaled() gave, with `load` for the raw one.
Result<ScorerPointer> loadRescaled(const Json &json, const Schema &schema, const ScorerLoader &load);
/// Likewise, the predictor that is linked to it.
Result<PredictorPointer> loadRescaledPredictor(const Json &json, const Schema &schema,
                                               const ScorerLoader &load);

/// The held-out cases of the folds, in their order. Without folds, all cases.
std::vector<int> heldOutRows(const InnerFolds &folds, const Cases &cases);

using ScorerFitter = std::function<Result<ScorerPointer>(const Cases &training, int fold)>;

/// For heldOutRows(), where a learner has no cheaper way. Without folds, zeros.
Result<Matrix> scoresByFolds(const Cases &cases, const InnerFolds &folds, const ScorerFitter &fit);

/// The cases of each group, or each case alone where there are too few groups to hold some out.
std::vector<std::vector<int>> unitsToHoldOut(const Cases &cases);

} // namespace hunch
