#pragma once

#include "core/evaluation/statistics.h"

namespace hunch {

/// A risk of exactly 0 or 1 has no log-odds, so risks are kept this far from both.
inline constexpr double leastCalibratedRisk = 1e-6;
double boundedLogOdds(double risk, double least = leastCalibratedRisk);

/// Whether risks of the positive class mean what they say.
struct RiskCalibration {
    struct Bin {
        double meanRisk = 0;
        Estimate observed;
    };

    /// Up to ten, with about as many cases each. Equal risks share a bin.
    std::vector<Bin> bins;
    /// Of the logistic regression of the outcome on the log-odds of the risk. Ideally 1; below it, risks are
    /// too extreme. Undefined where the risks are all alike or separate the classes.
    Estimate slope;
    /// Of that regression with its slope held at 1. Ideally 0; above it, risks are too low.
    Estimate intercept;
};

/// Each independent case is there `appearances` times, which widens the intervals.
RiskCalibration calibrationOf(std::span<const double> risks, std::span<const int> outcomes, int positive,
                              double appearances = 1);

} // namespace hunch
