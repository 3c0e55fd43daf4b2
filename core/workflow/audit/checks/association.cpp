#include "core/workflow/audit/checks/association.h"

#include <boost/math/distributions/non_central_chi_squared.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hunch {

namespace {

namespace policies = boost::math::policies;
using QuietChiSquared = boost::math::non_central_chi_squared_distribution<
    double, policies::policy<policies::promote_double<false>, policies::digits10<8>,
                             policies::evaluation_error<policies::ignore_error>,
                             policies::overflow_error<policies::ignore_error>>>;

} // namespace

Association &Association::operator+=(const Association &other)
{
    statistic += other.statistic;
    freedom += other.freedom;
    cases += other.cases;
    return *this;
}

double Association::strength() const
{
    return cases > 0 ? std::max(0.0, (statistic - freedom) / cases) : 0;
}

double Association::pValueOfExceeding(double assumed) const
{
    if (freedom == 0 || statistic <= 0)
        return 1;
    return cdf(complement(QuietChiSquared(freedom, assumed * cases), statistic));
}

double Association::pValueOfFallingShort(double assumed) const
{
    // Counts are coarse: a statistic near 0 is no stronger evidence than a typical one without any link.
    return freedom == 0
               ? 1
               : cdf(QuietChiSquared(freedom, assumed * cases), std::max<double>(statistic, freedom));
}

Association tableAssociation(std::span<const double> counts, int columns)
{
    std::vector<double> byRow(counts.size() / columns);
    std::vector<double> byColumn(columns);
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        byRow[cell / columns] += counts[cell];
        byColumn[cell % columns] += counts[cell];
    }
    const double cases = std::accumulate(byRow.begin(), byRow.end(), 0.0);
    if (cases < 2)
        return {.cases = cases};
    double pearson = 0;
    double ratio = 0;
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        const double expected = byRow[cell / columns] * byColumn[cell % columns] / cases;
        pearson += expected > 0 ? (counts[cell] - expected) * (counts[cell] - expected) / expected : 0;
        ratio += counts[cell] > 0 ? 2 * counts[cell] * std::log(counts[cell] / expected) : 0;
    }
    const auto used = [](const std::vector<double> &sums) {
        return int(std::ranges::count_if(sums, [](double sum) { return sum > 0; }));
    };
    // With this factor Pearson's statistic has exactly the mean of its distribution.
    return {std::max(0.0, std::min(pearson * (cases - 1) / cases, ratio)),
            (used(byRow) - 1) * (used(byColumn) - 1), cases};
}

Separation separationOf(std::span<const float> scores, std::span<const int> sides)
{
    std::vector<std::pair<float, int>> sorted;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        if (sides[i] >= 0 && !std::isnan(scores[i]))
            sorted.emplace_back(scores[i], sides[i]);
    }
    std::ranges::sort(sorted);
    const auto cases = double(sorted.size());
    double ones = 0;
    double rankSum = 0;
    double squares = 0;
    for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
        double tiedOnes = 0;
        for (; end < sorted.size() && sorted[end].first == sorted[first].first; ++end)
            tiedOnes += sorted[end].second;
        const double centredRank = (double(first + end) - cases) / 2;
        ones += tiedOnes;
        rankSum += tiedOnes * centredRank;
        squares += double(end - first) * centredRank * centredRank;
    }
    const double pairs = ones * (cases - ones);
    if (pairs == 0 || squares == 0)
        return {0.5, std::numeric_limits<double>::infinity()};
    return {0.5 + rankSum / pairs, std::sqrt(squares / (pairs * cases * (cases - 1)))};
}

double lowerTail(double score)
{
    return std::erfc(-score / std::numbers::sqrt2) / 2;
}

double betaBinomialPValue(int count, int cases, double mean, double confidence)
{
    const double with = mean * confidence;
    const double against = (1 - mean) * confidence;
    std::vector<double> logChances(cases + 1);
    for (int k = 0; k < cases; ++k)
        logChances[k + 1] =
            logChances[k] + std::log((cases - k) * (with + k) / ((k + 1) * (against + (cases - k - 1))));
    const double highest = *std::ranges::max_element(logChances);
    double atMost = 0;
    double atLeast = 0;
    double total = 0;
    for (int k = 0; k <= cases; ++k) {
        const double chance = std::exp(logChances[k] - highest);
        total += chance;
        atMost += k <= count ? chance : 0;
        atLeast += k >= count ? chance : 0;
    }
    return std::min(1.0, 2 * std::min(atMost, atLeast) / total);
}

} // namespace hunch
