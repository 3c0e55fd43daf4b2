#pragma once

#include "core/cases/cases.h"

#include <array>

namespace hunch {

/// The line from a score to the outcome's own scale: log-odds of the positive class, log hazard, or number.
struct Recalibration {
    double intercept = 0;
    double slope = 1;
    /// Of the intercept, between the two, and of the slope.
    std::array<double, 3> covariance{};

    double at(double score) const { return intercept + slope * score; }
    double varianceAt(double score) const;
};

struct RecalibrationPlan {
    /// The score is meant to need no line. Otherwise only its order is.
    bool isOnScale = true;
    /// Holds the slope at this.
    std::optional<double> slope;
    /// With few cases, it is drawn towards what is meant. Otherwise it is maximum likelihood.
    bool shrinks = true;
};

Recalibration recalibrate(const Cases &cases, std::span<const double> scores, const RecalibrationPlan &plan);

} // namespace hunch
