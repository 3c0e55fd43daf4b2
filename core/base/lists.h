#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <ranges>
#include <vector>

namespace hunch {

/// What a function, or a member, gives for each item, in order. `Item` is needed only to convert that.
template <typename Item = void, typename Range, typename Function>
auto transformed(Range &&items, Function function)
{
    using Given = std::remove_cvref_t<std::invoke_result_t<Function &, std::ranges::range_reference_t<Range>>>;
    std::vector<std::conditional_t<std::is_void_v<Item>, Given, Item>> results;
    if constexpr (std::ranges::sized_range<Range>)
        results.reserve(std::ranges::size(items));
    for (auto &&item : items)
        results.push_back(static_cast<typename decltype(results)::value_type>(std::invoke(function, item)));
    return results;
}

/// 0 … count - 1.
inline std::vector<int> indicesBelow(std::size_t count)
{
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// One of the values themselves, or 0 of none.
template <typename Number>
Number upperMedian(std::vector<Number> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

/// Interpolated between order statistics, as R and NumPy do by default. There must be a value.
template <typename Number>
double quantileOf(std::vector<Number> values, double share)
{
    const double rank = share * double(values.size() - 1);
    const auto below = values.begin() + long(rank);
    std::ranges::nth_element(values, below);
    const double part = rank - std::floor(rank);
    return part == 0 ? *below : (1 - part) * *below + part * *std::min_element(below + 1, values.end());
}

} // namespace hunch
