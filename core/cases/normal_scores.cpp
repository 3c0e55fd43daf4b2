#include "core/cases/normal_scores.h"

#include "core/cases/small_groups.h"

#include <boost/math/special_functions/erf.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace hunch {
namespace {

/// Level beyond the ends. Tied points give the middle of theirs.
double alongPolyline(const std::vector<double> &from, const std::vector<double> &to, double place)
{
    // A binary search without branches, which the processor could not foresee.
    std::size_t next = 0;
    for (std::size_t count = from.size(); count > 1; count -= count / 2)
        next += std::size_t(from[next + count / 2 - 1] < place) * (count / 2);
    if (from[next] == place) {
        const auto last = std::upper_bound(from.begin() + long(next), from.end(), place) - from.begin() - 1;
        return (to[next] + to[last]) / 2;
    }
    if (next == 0 || from[next] < place)
        return to[next];
    return to[next - 1] +
           (to[next] - to[next - 1]) * (place - from[next - 1]) / (from[next] - from[next - 1]);
}

} // namespace

NormalScores::NormalScores(std::vector<double> quantiles) : m_quantiles(std::move(quantiles))
{
    const auto count = double(m_quantiles.size());
    m_scores.resize(m_quantiles.size());
    for (int i = 0; i < count; ++i)
        m_scores[i] = std::numbers::sqrt2 * boost::math::erf_inv((2 * i + 1) / count - 1);
}

NormalScores NormalScores::fit(std::span<const float> values)
{
    constexpr int mostQuantiles = 32;
    std::vector<float> known;
    std::ranges::copy_if(values, std::back_inserter(known), [](float value) { return !std::isnan(value); });
    if (known.empty())
        return {};
    boost::sort::pdqsort_branchless(known.begin(), known.end());
    // Each is the mean of its share, so that none is a single case's value.
    std::vector<double> quantiles(std::clamp(int(known.size()) / leastCasesToDescribe, 1, mostQuantiles));
    for (std::size_t i = 0; i < quantiles.size(); ++i) {
        const auto first = known.begin() + long(known.size() * i / quantiles.size());
        const auto last = known.begin() + long(known.size() * (i + 1) / quantiles.size());
        quantiles[i] = std::accumulate(first, last, 0.0) / double(last - first);
    }
    return NormalScores(std::move(quantiles));
}

double NormalScores::score(double value) const
{
    return alongPolyline(m_quantiles, m_scores, value);
}

double NormalScores::value(double score) const
{
    return alongPolyline(m_scores, m_quantiles, score);
}

} // namespace hunch
