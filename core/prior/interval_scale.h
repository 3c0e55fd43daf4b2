#pragma once

#include <vector>

namespace hunch {

/// A number's place among its node's states: state k runs from k to k + 1, linearly between its cut points.
/// It depends on the knowledge alone, so it is the same in every fold and cannot leak.
class IntervalScale
{
public:
    IntervalScale() = default;
    /// One more than the states, ascending. The ends may be infinite.
    explicit IntervalScale(std::vector<double> bounds) : m_bounds(std::move(bounds)) {}

    bool isEmpty() const { return m_bounds.empty(); }
    const std::vector<double> &bounds() const { return m_bounds; }
    /// Values beyond a finite end stay at that end; an endless state is approached ever more slowly.
    double placeOf(double value) const;
    double valueAt(double place) const;

private:
    int stateCount() const { return int(m_bounds.size()) - 1; }
    /// How far beyond this cut point the middle of an endless state lies.
    double reachBeyond(int cut, int neighbour) const;

    std::vector<double> m_bounds;
};

} // namespace hunch
