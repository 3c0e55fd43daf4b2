#pragma once

#include "core/learning/log_odds.h"

namespace hunch {

/// A Gaussian belief about one parameter.
struct NormalPrior {
    double mean = 0;
    /// 0 holds the parameter at the mean, and infinity leaves it to the cases alone.
    double spread = 1;
};

/// Platt scaling, for any number of classes and of scores: a class's log-odds are its intercept plus each
/// source's score for that class times the source's slope.
struct Calibration {
    /// What to expect before any case is seen. With few cases the result stays near it.
    struct Prior {
        /// One a source.
        std::vector<NormalPrior> slopes;
        /// One a class.
        std::vector<NormalPrior> intercepts;
        /// A source may be ignored, but never reversed. Not quite 0, so that cases keep their order when the
        /// scores are of no proven use.
        double leastSlope = 1e-4;
    };

    std::vector<double> slopes;
    std::vector<double> intercepts;

    /// The posterior mode by Newton's method, which ends when a step promises less than `tolerance` nats.
    static Calibration fit(std::span<const LogOdds> sources, std::span<const int> outcomes,
                           const Prior &prior, double tolerance = 1e-6);
    /// May throw Json::exception.
    static Calibration fromJson(const Json &json, int sourceCount, int classCount);
    Json toJson() const;

    /// There must be at least one source.
    LogOdds apply(std::span<const LogOdds> sources) const;
    /// Of the slopes, then the intercepts, by Laplace's approximation.
    Matrix covariance(std::span<const LogOdds> sources, std::span<const int> outcomes,
                      const Prior &prior) const;
};

} // namespace hunch
