#pragma once

#include "core/learning/learner.h"

#include <chrono>
#include <mutex>

namespace hunch {

/// The points of one line of one watched fit.
struct Trace {
    /// Which of the fits that are watched together.
    int fit = 0;
    TraceMeasure measure = TraceMeasure::Error;
    std::string line;
    std::vector<double> steps;
    std::vector<double> values;
};

using Traces = std::vector<Trace>;

/// Gathers points from any thread, and passes all so far to a listener about once a frame.
class TraceRecorder
{
public:
    explicit TraceRecorder(std::function<void(Traces)> listener) : m_listener(std::move(listener)) {}

    void add(int fit, const TracePoint &point);
    /// By fit and then by line, whatever the order of arrival.
    Traces traces() const;

private:
    std::function<void(Traces)> m_listener;
    mutable std::mutex m_mutex;
    Traces m_traces;
    std::chrono::steady_clock::time_point m_lastTold;
};

} // namespace hunch
