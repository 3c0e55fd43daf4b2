#pragma once

#include "core/evaluation/entrant.h"

namespace hunch {

enum class ProtocolKind { Folds, LeaveOneOut, TestFile, Sealed };

/// Leave-one-out past this is refused: it would take very long and tell no more than ten folds.
inline constexpr int mostFolds = 5000;

struct Protocol {
    ProtocolKind kind = ProtocolKind::Folds;
    int folds = 10;
    int repeats = 1;
    /// Each repeat draws so many cases afresh; 0 takes them all.
    int drawnCases = 0;
    /// The project's. It is also the learners' shared seed.
    Seed seed;

    bool hasOwnTestCases() const { return kind == ProtocolKind::TestFile || kind == ProtocolKind::Sealed; }
};

struct ScoredFold {
    int repeat = 0;
    int trainingCases = 0;
    /// Indices into Comparison::scored.
    std::vector<int> test;
    /// By entrant. The predictions of one that failed are empty.
    std::vector<Predictions> predictions;
    std::vector<double> seconds;
};

/// Every held-out prediction. It concerns single cases, so it is never saved. Cheap to copy.
struct Comparison {
    /// As it was run: there are no more folds than independent cases.
    Protocol protocol;
    /// The cases that folds are drawn from, or the test cases.
    Cases scored;
    /// As they were given, then the baseline, which has no learner.
    std::vector<Entrant> entrants;
    /// Those that are done, in the order planned.
    std::vector<std::shared_ptr<const ScoredFold>> folds;
    int foldsPlanned = 0;

    bool isComplete() const { return std::ssize(folds) == foldsPlanned; }
    bool hasResults(int entrant) const { return entrants[entrant].problem.empty() && !folds.empty(); }
};

/// Called as CurveWatch::live is.
using ComparisonWatch = std::function<void(const Comparison &)>;

/// All entrants get the same folds, and everything is fitted inside them. `test` serves a protocol with
/// test cases of its own. An entrant that fails says why, and the others go on.
Result<Comparison> runComparison(const Cases &cases, const Cases &test, const std::vector<Entrant> &entrants,
                                 Protocol protocol, const Task &task = {}, const ComparisonWatch &live = {});

} // namespace hunch
