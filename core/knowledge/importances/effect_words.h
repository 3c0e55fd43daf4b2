#pragma once

#include "core/figure/figure.h"
#include "core/knowledge/importances/importances.h"

namespace hunch {

/// "Odds ratio", "Hazard ratio" or "Difference".
std::string effectTitle(const Schema &schema);

/// What a direction raises or lowers: "the chance of “cancer”", or the number's name.
std::string directedOutcome(const Schema &schema);

/// For a table's cell: "×2 per 10 (1.3 to 3); III raises".
std::string effectsInBrief(const Importance &importance);

/// A sentence an effect, and for the first what it does to a risk of `share`. They must bind.
std::string effectsInWords(const Importance &importance, int feature, const Schema &schema,
                           std::optional<double> share = {});

/// Each with its range, beside the line of no effect. They must bind.
Figure effectsFigure(const Importance &importance, int feature, const Schema &schema);

std::string shareInWords(double share, const Schema &schema);
Figure shareFigure(double share, const Schema &schema);

} // namespace hunch
