#pragma once

#include "core/base/task.h"
#include "core/cases/splits.h"
#include "core/learning/calibration.h"

namespace hunch {

/// Folds within the training cases of one fit. They keep groups together.
struct InnerFolds {
    /// Empty with a single case or group. Of many cases only the first folds are kept: enough is known then.
    std::vector<Split> splits;
    /// Of the held-out cases, fold after fold. Out-of-fold results come in this order.
    std::vector<int> outcomes;

    /// Of more than `mostCases`, only a draw of that size takes part.
    static InnerFolds of(const Cases &cases, Seed seed, int mostCases = std::numeric_limits<int>::max());
};

/// Optional: fits the log-odds that a learner is to start from and correct. The learner's own model holds
/// the correction alone.
using StartFitter = std::function<LogOddsPointer(const Cases &training)>;

/// The settings of a learner to choose among, numbered from the stiffest fit to the most flexible.
struct Candidates {
    /// Takes the next candidate's log-odds for the test cases, and says whether more are wanted.
    using Collector = std::function<bool(LogOdds)>;
    using Fitter = std::function<Result<LogOddsPointer>(const Cases &training, int candidate, Seed)>;

    int count = 1;
    /// The best guess without cases, and how many steps from it the best may well lie. Few cases cannot
    /// tell candidates apart, and the choice then stays near this.
    NormalPrior expected{0, 1e3};
    /// Set where the log-odds are mere scores, which need Platt scaling with a slope like this.
    std::optional<NormalPrior> slope;
    /// Tries the candidates in turn, so that each can reuse the work of the one before.
    std::function<Result<>(const Cases &training, const Cases &test, Seed, const Collector &)> tryEach;
    Fitter fit;
};

/// Candidates that share no work.
Candidates independentCandidates(int count, const Candidates::Fitter &fit);

struct Tuning {
    int candidate = 0;
    /// Fitted to the out-of-fold scores, if the candidates need it.
    std::optional<Calibration> calibration;
    /// The chosen candidate's out-of-fold log-odds, calibrated.
    LogOdds outOfFold;
};

/// Chooses the candidate with the least out-of-fold log loss.
Result<Tuning> tune(const Candidates &candidates, const Cases &cases, const InnerFolds &folds, Seed seed);

/// Fits the chosen candidate to all the cases.
Result<LogOddsPointer> fitTuned(const Candidates &candidates, const Tuning &tuning, const Cases &cases,
                                Seed seed);

/// Both steps, on inner folds of at most `mostCases`. A single candidate without a slope needs no folds.
Result<LogOddsPointer> tuneAndFit(const Candidates &candidates, const Cases &cases, Seed seed,
                                  int mostCases = std::numeric_limits<int>::max());

using LogOddsLoader = std::function<Result<LogOddsPointer>(const Json &, const Schema &)>;

/// Reads what fitTuned() gave, with `load` for the learner's own part. May throw Json::exception.
Result<LogOddsPointer> loadTuned(const Json &json, const Schema &schema, const LogOddsLoader &load);

} // namespace hunch
