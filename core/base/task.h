#pragma once

#include "core/base/result.h"

#include <functional>
#include <stop_token>
#include <string>

namespace hunch {

struct Progress {
    /// What is counted, such as "Comparing: fold".
    std::string activity;
    long done = 0;
    /// 0 when the amount of work is not known.
    long total = 0;
};

/// How long work hears of a stop and tells its progress. The default never stops and tells nobody.
/// Safe to use from any thread.
class Task
{
public:
    using Listener = std::function<void(const Progress &)>;

    Task() = default;
    explicit Task(std::stop_token stop, Listener listener = {})
        : m_stop(std::move(stop)), m_listener(std::move(listener))
    {
    }

    bool stopRequested() const { return m_stop.stop_requested(); }
    /// For HUNCH_CHECK(task.proceed()).
    Result<> proceed() const { return stopRequested() ? Result<>(stopped()) : Result<>(); }

    void report(std::string_view activity, long done, long total) const
    {
        if (m_listener)
            m_listener({std::string(activity), done, total});
    }

    /// For inner work, such as one fold, whose own progress would confuse.
    Task quiet() const { return Task(m_stop); }

private:
    std::stop_token m_stop;
    Listener m_listener;
};

} // namespace hunch
