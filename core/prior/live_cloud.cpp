#include "core/prior/live_cloud.h"

#include "core/numerics/matrix.h"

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
    m_plane = m_plane.count() == 0 ? principalComponents(points, 2) : followedComponents(points, m_plane);
    m_reference.assign(m_plane.mean.begin(), m_plane.mean.end());
    m_listener({m_plane, shadowsOf(m_aligned, m_plane)});
}

PrincipalComponents LiveCloud::turnedAsSeen(PrincipalComponents plane) const
{
    auto axes = Matrix::Map(plane.axes.data(), plane.count(), std::ssize(plane.mean));
    for (int axis = 0; axis < m_plane.count(); ++axis) {
        if (axes.row(axis).dot(asRow(m_plane.axis(axis))) < 0)
            axes.row(axis) *= -1;
    }
    return plane;
}

} // namespace hunch
