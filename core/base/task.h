#pragma once

#include "core/base/shared_work.h"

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

/// How long work hears of a stop, tells its progress and shares what its parts have in common. The default
/// never stops and tells nobody. Safe to use from any thread.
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
    Task quiet() const { return {m_stop, {}, m_shared}; }
    /// A new task shares work only with its own copies. This one shares it with all who are given `work`.
    Task sharing(SharedWork work) const { return {m_stop, m_listener, std::move(work)}; }

    /// The T that was built for these inputs, or else that of `build`, a function to Result<T>.
    template <typename T, typename Build>
    Result<std::shared_ptr<const T>> once(Fingerprint inputs, const Build &build) const
    {
        const auto share = [](T &&built) -> std::shared_ptr<const void> {
            return std::make_shared<T>(std::move(built));
        };
        HUNCH_TRY(const auto result,
                  m_shared.once(typeid(T), inputs, m_stop, [&] { return build().map(share); }));
        return std::static_pointer_cast<const T>(result);
    }

private:
    Task(std::stop_token stop, Listener listener, SharedWork shared)
        : m_stop(std::move(stop)), m_listener(std::move(listener)), m_shared(std::move(shared))
    {
    }

    std::stop_token m_stop;
    Listener m_listener;
    SharedWork m_shared;
};

} // namespace hunch
