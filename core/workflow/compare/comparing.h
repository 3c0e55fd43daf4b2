#pragma once

#include "core/evaluation/scoreboard.h"
#include "core/workflow/analysis.h"
#include "core/workflow/compare/comparison_settings.h"

namespace hunch {

/// The kind of the summary that a look at the sealed cases leaves.
inline constexpr const char *sealedKind = "sealed";

struct ComparisonResult {
    std::vector<LearnerChoice> learners;
    /// The table that the scored cases come from.
    std::shared_ptr<const Dataset> dataset;
    /// The positive class's share of the training cases.
    double trainedPrevalence = 0;
    /// What could flatter the scores, and what reading a test file brought up.
    Notices warnings;
    Comparison comparison;
    Scoreboard scores;
};

using ComparisonPointer = std::shared_ptr<const ComparisonResult>;

/// The comparison of learners on the open cases.
extern const Analysis<CompareOptions, ComparisonResult> compareAnalysis;

/// Trains the same learners on the open cases and scores the sealed ones. Each call is recorded as a look.
/// It gives aggregates only, so that nothing lists a sealed case.
Result<Scoreboard> revealSealedScores(const Study &study, ResultStore &results, const Task &task = {});

/// Puts a look and its scores on record.
Result<> recordSealedLook(const Study &study, ResultStore &results, const Scoreboard &scores);
bool sealedScoresAreCurrent(const Study &study, const Record &record);
/// What a look leaves in Record::sealedLooks. If the last one differs from this, edits have followed it.
std::string sealedLook(const Study &study);

} // namespace hunch
