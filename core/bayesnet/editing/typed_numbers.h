#pragma once

#include "core/base/result.h"

namespace hunch {

/// A percentage, with or without its sign, as a probability.
Result<double> parseTypedPercent(std::string_view text);

/// A number of cases above 0, or "fixed".
Result<double> parseTypedConfidence(std::string_view text);

/// "35, 200", "35 200" or "0,5; 2,5".
Result<std::vector<double>> parseTypedList(std::string_view text);

} // namespace hunch
