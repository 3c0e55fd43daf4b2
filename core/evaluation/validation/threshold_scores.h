#pragma once

#include "core/evaluation/scoreboard.h"

namespace hunch {

/// What comes of calling a case positive from one risk on.
struct ThresholdScores {
    Estimate sensitivity;
    Estimate specificity;
    Estimate positivePredictiveValue;
    Estimate negativePredictiveValue;
    Estimate positiveLikelihoodRatio;
    Estimate negativeLikelihoodRatio;
};

/// For classes, or an event by the horizon. `risks` has one for each pooled case. Predictive values are for
/// `prevalence`, or else for that of the cases.
ThresholdScores thresholdScoresOf(const Comparison &comparison, const Pooled &all,
                                  const std::vector<double> &risks, double threshold,
                                  std::optional<double> prevalence);

} // namespace hunch
