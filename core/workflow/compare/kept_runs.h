#pragma once

#include "core/evaluation/curve.h"
#include "core/evaluation/scoreboard.h"
#include "core/workflow/result_store.h"

namespace hunch {

// The summaries of comparisons and curves in a project's record. The latest has no name; a run that the user
// keeps has one.

template <typename Figures>
struct Kept {
    /// The text of the fingerprint of its inputs.
    std::string inputs;
    Figures figures;
};

void keepScores(ResultStore &results, const std::string &kind, const std::string &name,
                const Kept<Scoreboard> &scores);
void keepCurves(ResultStore &results, const std::string &name, const Kept<LearningCurves> &curves);

/// Nothing when there is none, or it is damaged: it can always be computed again.
std::optional<Kept<Scoreboard>> keptScores(const Record &record, const std::string &kind,
                                           const std::string &name = {});
std::optional<Kept<LearningCurves>> keptCurves(const Record &record, const std::string &name = {});

/// In the order of keeping.
std::vector<std::string> keptRunNames(const Record &record);
void forgetRun(ResultStore &results, const std::string &name);

} // namespace hunch
