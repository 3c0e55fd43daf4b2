#pragma once

#include <span>
#include <vector>

namespace hunch {

/// Maps a column of numbers to a standard normal scale and back, through a few of its quantiles.
class NormalScores
{
public:
    NormalScores() = default;
    /// `quantiles` ascend, and stand at the middles of equal shares of the values.
    explicit NormalScores(std::vector<double> quantiles);
    /// Skips blanks.
    static NormalScores fit(std::span<const float> values);

    double score(double value) const;
    double value(double score) const;
    const std::vector<double> &quantiles() const { return m_quantiles; }

private:
    std::vector<double> m_quantiles = {0};
    std::vector<double> m_scores = {0};
};

} // namespace hunch
