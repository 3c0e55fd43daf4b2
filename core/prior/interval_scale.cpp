#include "core/prior/interval_scale.h"

#include <algorithm>
#include <cmath>

namespace hunch {

double IntervalScale::reachBeyond(int cut, int neighbour) const
{
    // "Below 35" usually means from 0 to 35, and "above 200" the same order of size.
    const double size = std::abs(m_bounds[cut]);
    const double width = std::abs(m_bounds[cut] - m_bounds[neighbour]);
    const double reach = size > 0 ? std::min(size, width) : width;
    return std::isfinite(reach) && reach > 0 ? reach / 2 : 1;
}

double IntervalScale::placeOf(double value) const
{
    const int state =
        int(std::upper_bound(m_bounds.begin() + 1, m_bounds.end() - 1, value) - m_bounds.begin()) - 1;
    const double low = m_bounds[state];
    const double high = m_bounds[state + 1];
    if (high <= low || (std::isinf(low) && std::isinf(high)))
        return state + 0.5;
    if (std::isinf(low))
        return 1 / (1 + (high - value) / reachBeyond(1, std::min(2, stateCount())));
    if (std::isinf(high))
        return state + 1 - 1 / (1 + std::max(value - low, 0.0) / reachBeyond(state, std::max(state - 1, 0)));
    return state + std::clamp((value - low) / (high - low), 0.0, 1.0);
}

double IntervalScale::valueAt(double place) const
{
    const int state = std::clamp(int(place), 0, stateCount() - 1);
    const double part = place - state;
    const double low = m_bounds[state];
    const double high = m_bounds[state + 1];
    if (std::isinf(low))
        return high - reachBeyond(1, std::min(2, stateCount())) * (1 - part) / part;
    if (std::isinf(high))
        return low + reachBeyond(state, std::max(state - 1, 0)) * part / (1 - part);
    return low + part * (high - low);
}

} // namespace hunch
