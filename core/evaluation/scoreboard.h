#pragma once

#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/pooled.h"
#include "core/evaluation/statistics.h"

namespace hunch {

struct Score {
    Estimate estimate;
    /// Against each row, after Holm's correction for all pairs of rows. A learner against its own twin is a
    /// test planned beforehand, and so the same in any company.
    std::vector<double> pValues;
};

struct ScoreRow {
    EntrantLabel label;
    EntrantKind kind = EntrantKind::Learner;
    std::string problem;
    /// Of fitting and predicting, a fold.
    double secondsPerFold = 0;
    std::map<Measure, Score> scores;
    /// The sensitivity at each of rocGrid(), so that a kept run can show its ROC curve.
    std::vector<double> roc;

    /// Undefined for a measure of another kind of outcome, as a kept run may have.
    const Score &of(Measure measure) const;
};

/// What a comparison comes to. Aggregates only, so a project may keep it.
struct Scoreboard {
    Protocol protocol;
    /// Those that folds are drawn from, or the test cases.
    int caseCount = 0;
    /// A fold's, on average.
    int trainingCases = 0;
    bool grouped = false;
    int foldsDone = 0;
    int foldsPlanned = 0;
    int classCount = 0;
    std::string positiveClass;
    /// As the entrants: the majority baseline is the last.
    std::vector<ScoreRow> rows;
    Outcome kind;

    bool isComplete() const { return foldsDone == foldsPlanned; }
    /// Best first; a baseline goes before a learner that only equals it, and rows without a score go last.
    std::vector<int> ranking(Measure measure) const;
    /// It is ahead, and the test says that this is no chance.
    bool beats(int row, int other, Measure measure) const;
};

/// Scores are those of the pooled held-out predictions. With folds, intervals and paired tests use Nadeau and
/// Bengio's corrected variance. With one set of test cases they treat its cases, or groups, as independent,
/// and accuracies get McNemar's exact test.
Scoreboard scoreboardOf(const Comparison &comparison);

/// The sensitivity and specificity of calling a case positive from each threshold on, with intervals made as
/// the scoreboard's are. `risks` has one for each pooled case.
std::vector<std::pair<Estimate, Estimate>> scoresAtThresholds(const Comparison &comparison, Pooled all,
                                                              const std::vector<double> &risks,
                                                              const std::vector<double> &thresholds);

/// One entrant's score less another's. Its interval is the wider of those by folds and by cases, as in the
/// tests.
Estimate scoreDifference(const Comparison &comparison, int entrant, int other, Measure measure);

/// Values of 1 - specificity, closer together near 0.
std::vector<double> rocGrid();

} // namespace hunch
