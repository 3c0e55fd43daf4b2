#include "core/workflow/estimate_cells.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <cmath>

namespace hunch {
namespace {

Cell cellWithInterval(const Estimate &estimate, std::string text, double scale, int decimals)
{
    if (std::isnan(estimate.value))
        return {std::move(text)};
    if (std::isnan(estimate.low))
        return {std::move(text), estimate.value};
    return {.text = fmt::format("{} ({} to {})", text, formatDecimals(scale * estimate.low, decimals),
                                formatDecimals(scale * estimate.high, decimals)),
            .number = estimate.value,
            .parts = {{"low", estimate.low}, {"high", estimate.high}}};
}

} // namespace

Cell percentCell(const Estimate &estimate)
{
    return cellWithInterval(estimate, formatPercent(estimate.value), 100, 1);
}

Cell decimalCell(const Estimate &estimate, int decimals)
{
    return cellWithInterval(estimate, formatDecimals(estimate.value, decimals), 1, decimals);
}

Cell scoreCell(Measure measure, const Estimate &estimate)
{
    return measure->isPercent ? percentCell(estimate)
                              : decimalCell(estimate, decimalsOfScore(measure, estimate.value));
}

int decimalsOfScore(Measure measure, double value)
{
    return measure->hasUnit && value > 0 ? int(std::clamp(2 - std::floor(std::log10(value)), 0.0, 12.0)) : 3;
}

std::string pValueInWords(double pValue)
{
    if (pValue < 0.001)
        return "p < 0.001";
    if (pValue > 0.99)
        return "p > 0.99";
    // A third decimal keeps a value near the level from being rounded across it.
    return "p = " + formatDecimals(pValue, pValue < 0.06 ? 3 : 2);
}

} // namespace hunch
