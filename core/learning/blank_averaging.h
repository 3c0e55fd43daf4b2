#pragma once

#include "core/data/blanks.h"
#include "core/learning/predictions.h"

#include <functional>

namespace hunch {

/// For each case, the mean of what `predict` says over drawn values of its blanks. With the likeliest values
/// alone, a case of which little is known would get as sure an answer as a complete one. A case's answer does
/// not depend on the other cases.
Predictions averagedOverBlanks(const BlankFiller &blanks, const Cases &cases,
                               const std::function<Predictions(const Cases &)> &predict);

} // namespace hunch
