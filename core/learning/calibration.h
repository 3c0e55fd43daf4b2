#pragma once

#include "core/learning/log_odds.h"

namespace hunch {

/// A Gaussian belief about one parameter.
struct NormalPrior {
    double mean = 0;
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
    };

    std::vector<double> slopes;
    std::vector<double> intercepts;

    /// The posterior mode among slopes that are not negative: a source may be ignored, but never reversed.
    static Calibration fit(std::span<const LogOdds> sources, std::span<const int> outcomes,
                           const Prior &prior);
    static Result<Calibration> fromJson(const Json &json, int sourceCount, int classCount);
    Json toJson() const;

    /// There must be at least one source.
    LogOdds apply(std::span<const LogOdds> sources) const;
    /// Of the slopes, then the intercepts, by Laplace's approximation.
    Matrix covariance(std::span<const LogOdds> sources, std::span<const int> outcomes,
                      const Prior &prior) const;
};

} // namespace hunch
