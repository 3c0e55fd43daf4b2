#pragma once

#include "core/prior/review.h"

#include <chrono>
#include <mutex>

namespace hunch {

/// Shows perceptrons while they arrive. Each is aligned to the mean so far, and the plane follows the
/// principal components a small step a frame, so the picture never flips or jumps.
class LiveCloud
{
public:
    /// Without a listener it does nothing.
    LiveCloud(MlpShape shape, Alignment alignment, std::function<void(WeightCloud)> listener);

    /// From any thread.
    void add(int index, const Weights &weights);
    /// The plane with each axis pointing the way that it last did on screen.
    PrincipalComponents turnedAsSeen(PrincipalComponents plane) const;

private:
    void show();

    MlpShape m_shape;
    Alignment m_alignment;
    std::function<void(WeightCloud)> m_listener;
    std::mutex m_mutex;
    std::vector<Weights> m_waiting;
    std::vector<Weights> m_aligned;
    /// The first perceptron, whose form the finished prior also takes; then the mean.
    Weights m_reference;
    PrincipalComponents m_plane;
    std::chrono::steady_clock::time_point m_nextFrame;
};

} // namespace hunch
