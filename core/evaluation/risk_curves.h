#pragma once

#include "core/evaluation/statistics.h"

namespace hunch {

// How a score for the positive class does at its thresholds. Every other class counts as negative.

/// What comes of calling a case positive when its score is at least `threshold`.
struct OperatingPoint {
    double threshold = 0;
    double sensitivity = undefined;
    double specificity = undefined;

    /// Where `prevalence` of the cases are positive.
    double positivePredictiveValue(double prevalence) const;
    double negativePredictiveValue(double prevalence) const;
    /// True positives a case, less false ones weighted by the odds of the threshold (Vickers and Elkin 2006).
    double netBenefit(double prevalence) const;
};

/// From calling no case positive to calling all, a point for each distinct score. Empty when the cases are
/// all positive or all negative.
std::vector<OperatingPoint> operatingPoints(std::span<const double> scores, std::span<const int> outcomes,
                                            int positive, std::span<const double> weights = {});
/// Of the positive class, or of the event by the horizon with weights for censoring.
std::vector<OperatingPoint> operatingPoints(std::span<const double> scores, const Pooled &all);

/// The share of the positive class, Kaplan and Meier's risk by the horizon, or a number's mean.
double positiveShareOf(const Cases &cases);

double areaUnder(std::span<const OperatingPoint> points);

/// Its rates are undefined when there are no points.
OperatingPoint operatingPointAt(std::span<const OperatingPoint> points, double threshold);

/// The height of the ROC curve, straight between its points.
double sensitivityAt(std::span<const OperatingPoint> points, double specificity);

/// The precision at each point, weighted by the sensitivity that the point adds.
double averagePrecision(std::span<const OperatingPoint> points, double prevalence);

/// The error on the cases that remain when the least certain are set aside.
struct RejectionPoint {
    double rejected = 0;
    double error = 0;
    /// The least probability of its likeliest class that a remaining case has.
    double certainty = 0;
};

/// From rejecting none upwards, in steps of at least a hundredth and up to nine tenths. Ties go together.
std::vector<RejectionPoint> rejectionCurve(const Predictions &predictions, std::span<const int> outcomes);

} // namespace hunch
