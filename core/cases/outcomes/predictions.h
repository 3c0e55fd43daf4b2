#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace hunch {

/// The answers to some cases, case by case: `width` numbers each, which the kind of outcome gives their
/// meaning. For classes they are the probability of each, and sum to 1.
struct Predictions {
    int width = 0;
    std::vector<double> values;
    /// The 95% interval of each value, or empty where the learner gives none.
    std::vector<double> low;
    std::vector<double> high;

    Predictions() = default;
    Predictions(int cases, int perCase) : width(perCase), values(std::size_t(cases) * perCase) {}

    int size() const { return width ? int(values.size() / width) : 0; }
    std::span<double> row(int i) { return std::span(values).subspan(std::size_t(i) * width, width); }
    std::span<const double> row(int i) const
    {
        return std::span(values).subspan(std::size_t(i) * width, width);
    }
    int likeliest(int i) const
    {
        return int(std::max_element(row(i).begin(), row(i).end()) - row(i).begin());
    }
};

} // namespace hunch
