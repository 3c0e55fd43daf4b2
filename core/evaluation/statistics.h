#pragma once

#include "core/cases/outcomes/classes/metrics.h"

namespace hunch {

/// The level of every test; intervals cover the rest.
inline constexpr double significanceLevel = 0.05;

/// A figure with its 95% interval. Any part may be undefined.
struct Estimate {
    double value = undefined;
    double low = undefined;
    double high = undefined;
};

/// The mean of some scores and how far chance may have moved it.
struct MeanScore {
    double value = undefined;
    /// Of the mean. Undefined with fewer than two scores.
    double variance = undefined;
    int degreesOfFreedom = 0;
};

/// Of the scores of splits whose training cases overlap, with the variance corrected after Nadeau and
/// Bengio (2003): s² (1/splits + test cases/training cases). A ratio of 0 suits independent scores.
MeanScore meanScore(std::span<const double> scores, double testToTrainingRatio = 0);

/// So many degrees of freedom that Student's distribution is the normal one.
inline constexpr int normalFreedom = 1'000'000'000;

Estimate studentInterval(const MeanScore &mean);
inline Estimate normalInterval(double value, double variance)
{
    return studentInterval({value, variance, normalFreedom});
}

/// Wilson's interval for a share of `cases`, which need not be a whole number.
Estimate wilsonInterval(double share, double cases);

/// Wilson's interval on as many cases as would give the mean's variance, and at most `cases`
/// (Korn and Graubard 1998). It stays within 0 and 1, and has a width even when every split scores alike.
Estimate shareInterval(const MeanScore &mean, double cases);

/// Two-sided, against a mean of 0. Undefined with fewer than two scores.
double studentPValue(const MeanScore &difference);

/// Two-sided and exact. On the cases that only one of two learners gets right, it is McNemar's test.
double signTestPValue(int wins, int losses);

/// Two-sided, of a standard normal score.
double normalPValue(double score);

/// Holm's (1979) adjustment for having made all these tests. Undefined values stay so and do not count.
std::vector<double> holmAdjusted(std::span<const double> pValues);

} // namespace hunch
