#pragma once

#include "core/learning/learner.h"

namespace hunch {

/// The request's network, updated by its cases.
Result<PredictorPointer> fitNetwork(const FitRequest &request);
Result<PredictorPointer> loadNetwork(const Json &json, const Schema &schema);

} // namespace hunch
