#include "core/prior/live_cloud.h"

#include <algorithm>

namespace hunch {

LiveCloud::LiveCloud(MlpShape shape, Alignment alignment, std::function<void(WeightCloud)> listener)
    : m_shape(std::move(shape)), m_alignment(alignment), m_listener(std::move(listener))
{
}

void LiveCloud::add(int index, const Weights &weights)
{
    constexpr std::size_t fewestForAPlane = 8;
    if (!m_listener)
        return;
    const std::scoped_lock lock(m_mutex);
    m_waiting.push_back(weights);
    if (index == 0)
        m_reference = weights;
    const auto start = std::chrono::steady_clock::now();
    if (m_reference.empty() || m_waiting.size() + m_aligned.size() < fewestForAPlane || start < m_nextFrame)
        return;
    show();
    // However large the cloud, showing it takes at most a tenth of the time.
    m_nextFrame = start + std::max<std::chrono::nanoseconds>(std::chrono::milliseconds(30),
                                                             10 * (std::chrono::steady_clock::now() - start));
}

void LiveCloud::show()
{
    for (Weights &weights : std::exchange(m_waiting, {})) {
        alignTo(m_shape, m_alignment, m_reference, weights);
        m_aligned.push_back(std::move(weights));
    }
    const Matrix points = weightPoints(m_aligned);
    WeightCloud cloud{.plane = m_axes.rows() == 0 ? principalComponents(points, 2)
                                                  : followedComponents(points, m_axes)};
    cloud.dots = cloud.plane.project(points);
    m_axes = cloud.plane.axes;
    m_reference.assign(cloud.plane.mean.begin(), cloud.plane.mean.end());
    m_listener(std::move(cloud));
}

PrincipalComponents LiveCloud::turnedAsSeen(PrincipalComponents plane) const
{
    for (int axis = 0; axis < m_axes.rows(); ++axis) {
        if (dot(plane.axes.row(axis), m_axes.row(axis)) < 0)
            std::ranges::transform(plane.axes.row(axis), plane.axes.row(axis).begin(), std::negate());
    }
    return plane;
}

} // namespace hunch
