#pragma once

#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/pooled.h"
#include "core/evaluation/statistics.h"

namespace hunch {

/// Each repeat trains on a random draw of each size, the smaller within the larger, and tests on the rest.
struct CurvePlan {
    /// Each below the number of cases. 0 scores the knowledge alone.
    std::vector<int> sizes;
    int repeats = 10;
    /// The project's. It is also the learners' shared seed.
    Seed seed;
    /// A preview can test on a random part of the rest; 0 takes them all.
    int mostTestCases = 0;
    /// Null for the error of the kind of outcome.
    Measure measure = nullptr;
};

/// 10, 20, 40, … up to `largest`, leaving at least a fifth of the cases to test on.
std::vector<int> defaultCurveSizes(int caseCount, int largest = 1280);

struct EntrantCurve {
    EntrantLabel label;
    /// Why it could not run, at one size or at all.
    std::string problem;
    /// errors[size][repeat], by OutcomeFacts::error and undefined until that split is done.
    std::vector<std::vector<double>> errors;
    /// Of all that decides its errors besides the size and the repeat.
    Fingerprint inputs;
    /// Like `errors`, by the curves' measure: a loss, or what a share lacks of 1.
    std::vector<std::vector<double>> shortfalls;
};

/// Aggregates only, and small.
struct LearningCurves {
    std::vector<int> sizes;
    int repeats = 0;
    int caseCount = 0;
    std::vector<EntrantCurve> entrants;
    int splitsDone = 0;
    Outcome kind;
    Measure measure = kind->error;
    /// What the cases are worth to a score that weighs the classes alike.
    double balancedCases = 0;
    int mostTestCases = 0;

    int splitCount() const { return int(sizes.size()) * repeats; }
    bool isComplete() const { return splitsDone == splitCount(); }
    /// The mean over the repeats so far. Its interval adds the chance of the draws to that of having only
    /// these cases to test on.
    Estimate error(int entrant, int size) const;
    /// Likewise by `measure`, as it is shown.
    Estimate score(int entrant, int size) const;
};

struct CurveWatch {
    /// Gets the curves so far after the first split, then at most once a frame, and once more after a stop.
    /// It is called from a worker thread, never from two at once.
    std::function<void(const LearningCurves &)> live;
    /// Earlier curves, whole or partial. Whatever split of an entrant they hold for the same inputs is
    /// reused.
    std::vector<std::shared_ptr<const LearningCurves>> earlier;
};

/// All entrants get the same splits. The first repeat runs first, from the smallest size up, so that a whole
/// curve appears early and then sharpens. An entrant that fails says why, and the others go on.
Result<LearningCurves> learningCurves(const Cases &cases, const std::vector<Entrant> &entrants,
                                      const CurvePlan &plan, const Task &task = {},
                                      const CurveWatch &watch = {});

/// "`cases` do what `without` do without the knowledge."
struct KnowledgeWorth {
    int cases = 0;
    /// Where the plain curve reaches the same score, with an interval from resampling the repeats. It is
    /// held within the sizes tried.
    Estimate without;
    /// The plain curve never gets there: `without` is the largest size, and the truth is more.
    bool beyondCurve = false;
    int largestSize = 0;

    /// The whole interval is above `cases`.
    bool isGain() const { return without.low > cases; }
};

/// At one of the sizes (an index), or nothing if either curve lacks the points.
std::optional<KnowledgeWorth> knowledgeWorth(const LearningCurves &curves, int informedEntrant,
                                             int plainEntrant, int size);

} // namespace hunch
