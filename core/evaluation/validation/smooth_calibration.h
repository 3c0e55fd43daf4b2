#pragma once

#include "core/cases/outcomes/measure.h"
#include "core/evaluation/statistics.h"

namespace hunch {

/// What came of each pooled case: its number, or 1 for the positive class or an event by the horizon.
struct ObservedOutcomes {
    std::vector<double> values;
    /// 1, but for a time to an event: the inverse of the chance of being followed for long enough, and 0 for
    /// a case that was not.
    std::vector<double> weights;
};

ObservedOutcomes observedOutcomes(const Pooled &all);

/// Whether answers mean what they say, for every kind of outcome.
struct SmoothCalibration {
    /// Ideally 1; below it, answers are too extreme. Of a logistic, linear or Cox regression on the answer.
    Estimate slope;
    /// With the slope held at 1, in log-odds or the number's unit. Ideally 0; above it, answers are too low.
    Estimate intercept;
    double meanPredicted = undefined;
    double meanObserved = undefined;
    /// A restricted cubic spline (Harrell 2015) through the outcomes. Empty where none can be fitted.
    std::vector<double> predicted;
    std::vector<Estimate> observed;
};

SmoothCalibration smoothCalibrationOf(const Pooled &all);

} // namespace hunch
