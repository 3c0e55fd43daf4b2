#pragma once

#include "core/learners/guidance.h"
#include "core/learning/tuning.h"

namespace hunch {

struct NaiveBayesOptions {
    /// An importance weights a feature's evidence. A feature that runs against its sign is left out.
    Guidance guidance;
    /// Believes only part of each feature's difference between the classes. Tuned if not set.
    std::optional<bool> selective;
    bool calibrated = true;
    Task task;
};

Candidates naiveBayesCandidates(const NaiveBayesOptions &options);
Result<LogOddsPointer> loadNaiveBayes(const Json &json, const Schema &schema);

} // namespace hunch
