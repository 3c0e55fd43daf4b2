#pragma once

#include "core/learning/predictor.h"

namespace hunch {

/// Of classes.
Result<PredictorPointer> loadIann(const Json &json, const Schema &schema);

} // namespace hunch
