#pragma once

#include "core/learning/calibration.h"

namespace hunch {

/// What the members said of the held-out cases of the inner folds. There may be no such case.
struct MemberTrials {
    std::vector<LogOdds> outOfFold;
    /// For each member, whether it uses knowledge.
    std::vector<bool> informed;
    std::vector<int> outcomes;
    /// The logarithm of each class's share of the training cases.
    std::vector<double> base;
};

/// How the members' answers become one: each moves the log-odds away from the base, times its slope. Slopes
/// may sum to more than 1 where members see different things, and to less where all are too sure.
struct Mixture {
    std::vector<double> base;
    /// A slope for each member that takes part.
    Calibration calibration;
    /// Of the slopes and intercepts.
    Matrix covariance;

    /// Also gives the members that take part: those too light to matter are left out.
    static std::pair<Mixture, std::vector<int>> fit(const MemberTrials &trials);
    static Result<Mixture> fromJson(const Json &json, int memberCount, int classCount);
    Json toJson() const;

    /// The slopes as shares of 1.
    std::vector<double> weights() const;
    Predictions predict(std::span<const LogOdds> members) const;
    /// An interval is Gaussian in log-odds. Its variance is that among the members, who stand for what else
    /// could have been learned, plus that of the slopes and intercepts.
    Predictions predictWithIntervals(std::span<const LogOdds> members) const;
};

} // namespace hunch
