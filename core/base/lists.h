#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <vector>

namespace hunch {

/// What a function, or a member, gives for each item, in order. `Item` is needed only to convert that.
template <typename Item = void, typename Range, typename Function>
auto transformed(Range &&items, Function function)
{
    using Given =
        std::remove_cvref_t<std::invoke_result_t<Function &, std::ranges::range_reference_t<Range>>>;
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

/// Stops at `most` of them. NaN is none.
inline std::set<double> distinctNumbers(const std::vector<double> &numbers, std::size_t most = SIZE_MAX)
{
    std::set<double> distinct;
    for (auto number = numbers.begin(); number != numbers.end() && distinct.size() < most; ++number) {
        if (!std::isnan(*number))
            distinct.insert(*number);
    }
    return distinct;
}

/// Without NaN, which stands for a blank.
template <typename Numbers>
auto sortedKnown(const Numbers &numbers)
{
    std::vector<std::ranges::range_value_t<Numbers>> known(numbers.begin(), numbers.end());
    std::erase_if(known, [](double number) { return std::isnan(number); });
    std::ranges::sort(known);
    return known;
}

/// How often each of 0 … size - 1 occurs. A blank, -1 or NaN, counts for none.
template <typename Codes>
std::vector<int> countsOfCodes(const Codes &codes, std::size_t size)
{
    std::vector<int> counts(size);
    for (const auto code : codes) {
        if (code >= 0)
            ++counts[std::size_t(code)];
    }
    return counts;
}

/// The number that each item stands for; nothing unless each has one of its own.
template <typename Item, typename Reader>
std::vector<double> ownNumbersOf(const std::vector<Item> &items, Reader read)
{
    std::vector<double> numbers;
    for (const Item &item : items) {
        const std::optional<double> number = read(item);
        if (!number || std::ranges::count(numbers, *number) > 0)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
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
