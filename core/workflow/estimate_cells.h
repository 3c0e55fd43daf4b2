#pragma once

#include "core/evaluation/pooled.h"
#include "core/evaluation/statistics.h"
#include "core/figure/table.h"

namespace hunch {

/// "88.9% (85.1 to 91.8)", "88.9%" where there is no interval, or "undefined".
Cell percentCell(const Estimate &estimate);

/// "0.950 (0.921 to 0.969)", likewise.
Cell decimalCell(const Estimate &estimate, int decimals = 3);

/// Whichever of these the measure is usually given as.
Cell scoreCell(Measure measure, const Estimate &estimate);
/// Three, or three significant digits of an error in the outcome's own unit.
int decimalsOfScore(Measure measure, double value);

/// "p = 0.03", "p < 0.001", "p > 0.99".
std::string pValueInWords(double pValue);

} // namespace hunch
