#pragma once

#include "core/cases/outcomes/survival/kaplan_meier.h"

namespace hunch {

struct TrendCase {
    FollowUp followUp;
    double value = 0;
    /// What else is known of its log relative hazard.
    double offset = 0;
};

struct HazardTrend {
    /// The log hazard ratio for a unit of the value, by Cox's partial likelihood with Breslow's ties.
    double coefficient = undefined;
    /// A standard normal score if hazards are proportional; above 0 where the ratio rises with time.
    double score = undefined;
    /// Of the coefficient.
    double variance = undefined;
};

/// Grambsch and Therneau's (1994) score test, with time on the Kaplan–Meier scale, as in R's cox.zph.
/// Undefined where the value tells the events apart perfectly, or not at all.
HazardTrend hazardTrendOf(std::vector<TrendCase> cases);

} // namespace hunch
