#pragma once

#include "core/learners/scoring/scorer.h"
#include "core/learning/learner.h"

namespace hunch {

/// Each feature counts in a distance by its importance in the request, and by its share of `gains`, which are
/// a forest's learned importances. There is a held-out score for each training case.
Result<ScorerFit> fitGaussianProcess(const FitRequest &request, std::span<const double> gains);
Result<ScorerPointer> loadGaussianProcess(const Json &json, const Schema &schema);

} // namespace hunch
