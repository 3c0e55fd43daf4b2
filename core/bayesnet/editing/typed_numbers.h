#pragma once

#include "core/base/result.h"

namespace hunch {

/// A number as people type it: "0.5", "0,5" or "50%", which gives 50. "1,200" could be either of two numbers,
/// and is refused.
Result<double> parseTypedNumber(std::string_view text);

/// A percentage, with or without its sign, as a probability.
Result<double> parseTypedPercent(std::string_view text);

/// A number of cases above 0, or "fixed".
Result<double> parseTypedConfidence(std::string_view text);

/// "35, 200", "35 200" or "0,5; 2,5".
Result<std::vector<double>> parseTypedList(std::string_view text);

} // namespace hunch
