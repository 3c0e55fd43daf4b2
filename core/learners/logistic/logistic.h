#pragma once

#include "core/learners/guidance.h"
#include "core/learning/tuning.h"

namespace hunch {

struct LogisticOptions {
    /// An importance sets the prior spread of a feature's coefficients, and a sign shifts their prior mean.
    Guidance guidance;
    /// Gives more room to the features that stand out in the training cases: better when few matter.
    bool selective = false;
    StartFitter start;
    Task task;
};

Candidates logisticCandidates(const LogisticOptions &options);
Result<LogOddsPointer> loadLogistic(const Json &json, const Schema &schema);

} // namespace hunch
