#include "core/base/text.h"
#include "core/knowledge/network_binding.h"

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

/// An outer bound of two digits, so that it gives away no case's own value.
double roundedOutwards(double value, bool upwards)
{
    if (value == 0)
        return 0;
    const double unit = std::pow(10.0, std::floor(std::log10(std::abs(value))) - 1);
    const double rounded = unit * (upwards ? std::ceil(value / unit) : std::floor(value / unit));
    return parseNumber(fmt::format("{:.3g}", rounded)).value_or(rounded);
}

} // namespace

std::vector<double> suggestedBounds(std::span<const float> values, int states)
{
    std::vector<float> sorted;
    std::ranges::copy_if(values, std::back_inserter(sorted),
                         [](float value) { return std::isfinite(value); });
    if (sorted.empty())
        return {};
    std::ranges::sort(sorted);
    // A cut may move by a few per cent of the cases to reach a round number.
    const std::size_t slack = sorted.size() / (std::size_t(10) * std::max(states, 1));
    std::vector<double> bounds{roundedOutwards(sorted.front(), false)};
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
    const double top = roundedOutwards(sorted.back(), true);
    bounds.push_back(top > bounds.back() ? top : bounds.back() + std::max(1.0, std::abs(bounds.back()) / 10));
    return bounds;
}

} // namespace hunch
