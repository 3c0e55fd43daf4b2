#include "core/evaluation/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace hunch {
namespace {

constexpr double normalQuantile = 1.959963984540054;

using StudentDistribution = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double studentQuantile(int degreesOfFreedom)
{
    return quantile(StudentDistribution(degreesOfFreedom), 1 - significanceLevel / 2);
}

} // namespace

MeanScore meanScore(std::span<const double> scores, double testToTrainingRatio)
{
    const double count = double(scores.size());
    const double mean = ratio(std::reduce(scores.begin(), scores.end()), count);
    double squares = 0;
    for (const double score : scores)
        squares += (score - mean) * (score - mean);
    return {mean, ratio(squares, count - 1) * (ratio(1, count) + testToTrainingRatio),
            std::max(int(count) - 1, 0)};
}

Estimate studentInterval(const MeanScore &mean)
{
    if (std::isnan(mean.variance))
        return {mean.value};
    const double reach = studentQuantile(mean.degreesOfFreedom) * std::sqrt(mean.variance);
    return {mean.value, mean.value - reach, mean.value + reach};
}

Estimate wilsonInterval(double share, double cases)
{
    if (!(cases > 0) || std::isnan(share))
        return {share};
    const double pull = normalQuantile * normalQuantile / cases;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, std::clamp(centre - reach, 0.0, share), std::clamp(centre + reach, share, 1.0)};
}

Estimate shareInterval(const MeanScore &mean, double cases)
{
    if (std::isnan(mean.value))
        return {};
    const double share = std::clamp(mean.value, 0.0, 1.0);
    if (mean.variance > 0 && share > 0 && share < 1) {
        const double allowance = std::pow(normalQuantile / studentQuantile(mean.degreesOfFreedom), 2);
        cases = std::min(cases, allowance * share * (1 - share) / mean.variance);
    }
    return wilsonInterval(share, cases);
}

double studentPValue(const MeanScore &difference)
{
    constexpr double roundingError = 1e-12;
    if (std::isnan(difference.variance))
        return undefined;
    if (std::abs(difference.value) < roundingError)
        return 1;
    if (difference.variance <= 0)
        return 0;
    const double score = std::abs(difference.value) / std::sqrt(difference.variance);
    return 2 * cdf(StudentDistribution(difference.degreesOfFreedom), -score);
}

double signTestPValue(int wins, int losses)
{
    const int trials = wins + losses;
    double logTerm = -trials * std::numbers::ln2;
    double tail = 0;
    for (int k = 0; k <= std::min(wins, losses); ++k) {
        tail += std::exp(logTerm);
        logTerm += std::log(double(trials - k) / (k + 1));
    }
    return std::min(1.0, 2 * tail);
}

double normalPValue(double score)
{
    return std::erfc(std::abs(score) / std::numbers::sqrt2);
}

std::vector<double> holmAdjusted(std::span<const double> pValues)
{
    std::vector<int> order;
    for (int i = 0; i < std::ssize(pValues); ++i) {
        if (!std::isnan(pValues[i]))
            order.push_back(i);
    }
    std::ranges::sort(order, {}, [&](int i) { return pValues[i]; });
    std::vector<double> adjusted(pValues.size(), undefined);
    double largest = 0;
    double remaining = double(order.size());
    for (const int i : order) {
        largest = std::max(largest, std::min(1.0, pValues[i] * remaining--));
        adjusted[i] = largest;
    }
    return adjusted;
}

} // namespace hunch
