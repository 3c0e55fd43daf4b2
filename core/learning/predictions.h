#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace hunch {

/// A probability for each case and class, case by case. Each case's sum to 1.
struct Predictions {
    int classCount = 0;
    std::vector<double> probabilities;
    /// The 95% interval of each probability, or empty where the learner gives none.
    std::vector<double> low;
    std::vector<double> high;

    Predictions() = default;
    Predictions(int cases, int classes) : classCount(classes), probabilities(std::size_t(cases) * classes) {}

    int size() const { return classCount ? int(probabilities.size() / classCount) : 0; }
    std::span<double> row(int i)
    {
        return std::span(probabilities).subspan(std::size_t(i) * classCount, classCount);
    }
    std::span<const double> row(int i) const
    {
        return std::span(probabilities).subspan(std::size_t(i) * classCount, classCount);
    }
    int likeliest(int i) const
    {
        return int(std::max_element(row(i).begin(), row(i).end()) - row(i).begin());
    }
};

} // namespace hunch
