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
struct MemberMixture {
    std::vector<double> base;
    /// A slope for each member that takes part.
    Calibration calibration;
    /// Of the slopes and intercepts.
    Matrix covariance;
    /// Of a typical case's log-odds, for what the training cases left open in the members.
    double samplingVariance = 0;

    /// Also gives the members that take part: those too light to matter are left out.
    static std::pair<MemberMixture, std::vector<int>> fit(const MemberTrials &trials);
    static Result<MemberMixture> fromJson(const Json &json, int memberCount, int classCount);
    Json toJson() const;

    /// From the members' answers for the same cases when these were held out and when they were learned from.
    /// A case draws its own log-odds towards its outcome by their variance times its residual (Pregibon
    /// 1981).
    void measureSamplingVariance(std::span<const LogOdds> heldOut, std::span<const LogOdds> learned,
                                 std::span<const int> outcomes);

    /// The slopes as shares of 1.
    std::vector<double> weights() const;
    Predictions predict(std::span<const LogOdds> members) const;
    /// An interval is Gaussian in log-odds. Its variance is that of the slopes and intercepts, plus the
    /// sampling variance or, where they differ by more, the variance among the members.
    Predictions predictWithIntervals(std::span<const LogOdds> members) const;
};

} // namespace hunch
