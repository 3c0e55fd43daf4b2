#include "core/learning/traces.h"

#include <algorithm>

namespace hunch {

void TraceRecorder::add(int fit, const TracePoint &point)
{
    const std::scoped_lock lock(m_mutex);
    const auto key = std::tuple(fit, point.measure, std::string_view(point.line));
    const auto keyOf = [](const Trace &trace) {
        return std::tuple(trace.fit, trace.measure, std::string_view(trace.line));
    };
    auto trace = std::ranges::lower_bound(m_traces, key, {}, keyOf);
    if (trace == m_traces.end() || keyOf(*trace) != key)
        trace = m_traces.insert(trace, {fit, point.measure, point.line});
    trace->steps.push_back(point.step);
    trace->values.push_back(point.value);

    const auto now = std::chrono::steady_clock::now();
    if (m_listener && now - m_lastTold > std::chrono::milliseconds(25)) {
        m_lastTold = now;
        m_listener(m_traces);
    }
}

Traces TraceRecorder::traces() const
{
    const std::scoped_lock lock(m_mutex);
    return m_traces;
}

} // namespace hunch
