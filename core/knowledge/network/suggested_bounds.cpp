#include "core/base/text.h"
#include "core/cases/small_groups.h"
#include "core/knowledge/network/network_binding.h"

#include <algorithm>

namespace hunch {

namespace {

/// The number with the fewest digits that is near `ideal`, above `low` and at most `high`.
double roundestBetween(double ideal, double low, double high)
{
    constexpr int floatDigits = 9;
    for (int digits = 1; digits < floatDigits; ++digits) {
        const double rounded = parseNumber(fmt::format("{:.{}g}", ideal, digits)).value_or(ideal);
        if (float(rounded) > low && float(rounded) <= high)
            return rounded;
    }
    return high;
}

/// As the user would type it, and not as a float widens.
double shortestDecimal(float bound)
{
    return parseNumber(fmt::format("{}", bound)).value_or(bound);
}

} // namespace

std::vector<double> suggestedBounds(std::span<const float> values, int states)
{
    std::vector<float> sorted;
    std::ranges::copy_if(values, std::back_inserter(sorted),
                         [](float value) { return std::isfinite(value); });
    const auto range = coarseRange(sorted, 1);
    if (!range)
        return {};
    std::ranges::sort(sorted);
    // A cut may move by a few per cent of the cases to reach a round number.
    const std::size_t slack = sorted.size() / (std::size_t(10) * std::max(states, 1));
    std::vector<double> bounds{shortestDecimal(range->first)};
    std::size_t placed = 0;
    for (int cut = 1; cut < states; ++cut) {
        const auto firstAbove = std::ranges::upper_bound(sorted, sorted[placed]) - sorted.begin();
        const std::size_t rank = std::max<std::size_t>(sorted.size() * cut / states, firstAbove);
        if (rank >= sorted.size())
            break;
        const auto firstEqual = std::size_t(std::ranges::lower_bound(sorted, sorted[rank]) - sorted.begin());
        const double low =
            sorted[std::max(placed, std::min(firstEqual - 1, rank - std::min(rank, slack + 1)))];
        bounds.push_back(
            roundestBetween(sorted[rank], low, sorted[std::min(rank + slack, sorted.size() - 1)]));
        placed = std::ranges::lower_bound(sorted, float(bounds.back())) - sorted.begin();
    }
    const double top = shortestDecimal(range->second);
    bounds.push_back(top > bounds.back() ? top : bounds.back() + std::max(1.0, std::abs(bounds.back()) / 10));
    return bounds;
}

} // namespace hunch
