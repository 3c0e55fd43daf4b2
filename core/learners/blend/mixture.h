#pragma once

#include "core/learning/calibration.h"

namespace hunch {

/// How the members' answers become one: a weighted mean of their probabilities, then Platt scaling.
struct Mixture {
    /// One a member; they sum to 1.
    std::vector<double> weights;
    Calibration calibration;
    /// Of the calibration's slope and intercepts.
    Matrix covariance;

    /// From each member's out-of-fold log-odds, which may have no row, and the weights expected without
    /// cases. A member too light to matter gets the weight 0.
    static Mixture fit(std::span<const LogOdds> outOfFold, std::span<const int> outcomes,
                       std::span<const double> expected);
    static Result<Mixture> fromJson(const Json &json, int memberCount, int classCount);
    Json toJson() const;

    Predictions predict(std::span<const LogOdds> members) const;
    /// An interval is Gaussian in log-odds. Its variance is that among the members, who stand for what else
    /// could have been learned, plus that of the calibration.
    Predictions predictWithIntervals(std::span<const LogOdds> members) const;
};

} // namespace hunch
