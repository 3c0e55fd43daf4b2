#pragma once

#include "core/learners/scoring/scorer.h"
#include "core/learning/learner.h"

namespace hunch {

/// Reads the request's importances. Its held-out scores are out of bag, one for each training case, and its
/// learned importances are the squares that each feature's splits explained.
Result<ScorerFit> fitRandomForest(const FitRequest &request, int trees = 100);
Result<ScorerPointer> loadRandomForest(const Json &json, const Schema &schema);

} // namespace hunch
