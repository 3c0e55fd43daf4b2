#pragma once

#include "core/evaluation/curve.h"
#include "core/evaluation/scoreboard.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

/// The kinds under which results are stored and their summaries kept.
inline constexpr const char *compareKind = "compare";
inline constexpr const char *curveKind = "curve";
inline constexpr const char *sealedKind = "sealed";

struct ComparisonResult {
    Fingerprint inputs;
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
using CurvesPointer = std::shared_ptr<const LearningCurves>;

/// Of all that the result depends on. Quick, so that a page can tell whether a result is out of date.
Result<Fingerprint> comparisonInputs(const Study &study);
Result<Fingerprint> sealedInputs(const Study &study);
Result<Fingerprint> curveInputs(const Study &study);

/// The comparison that the project's settings describe, on its open cases: the stored one if it is current,
/// or else a new one, whose summary the project keeps. `live` gets the result so far, on a worker thread.
Result<ComparisonPointer> compareLearners(const Study &study, ResultStore &results, const Task &task = {},
                                          const std::function<void(ComparisonPointer)> &live = {});

/// The same for other learners than the project's, which leaves its latest run alone.
Result<ComparisonPointer> compareAside(const Study &study, ResultStore &results, const Task &task = {});
Result<CurvesPointer> drawCurvesAside(const Study &study, ResultStore &results, const Task &task = {});
/// The current result of either way of comparing, or null.
ComparisonPointer storedComparison(const Study &study, const ResultStore &results);

/// Trains the same learners on the open cases and scores the sealed ones. Each call is recorded as a look.
/// It gives aggregates only, so that nothing lists a sealed case.
Result<Scoreboard> revealSealedScores(const Study &study, ResultStore &results, const Task &task = {});

/// What a look leaves in Record::sealedLooks. If the last one differs from this, edits have followed it.
std::string sealedLook(const Study &study);

/// Like compareLearners(), for the learning curves.
Result<CurvesPointer> drawLearningCurves(const Study &study, ResultStore &results, const Task &task = {},
                                         const std::function<void(CurvesPointer)> &live = {});

/// "With fewer cases, your knowledge helps Blend: 20 cases do what 45 do without it…", from the first learner
/// whose plain twin is among the curves. Empty unless the interval shows a gain.
std::string worthOfKnowledge(const LearningCurves &curves);

} // namespace hunch
