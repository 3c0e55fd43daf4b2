#pragma once

#include "core/base/fingerprint.h"
#include "core/base/task.h"
#include "core/project/record.h"

#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace hunch {

/// The results of one open project, each under its kind and the fingerprint of its inputs. A few of each
/// kind stay, so that undo makes an earlier one current again. Safe to use from any thread.
/// All results of a kind have one type.
class ResultStore
{
public:
    explicit ResultStore(Record record = {}) : m_record(std::move(record)) {}

    /// Null when there is none for these inputs.
    template <typename T>
    std::shared_ptr<const T> find(const std::string &kind, Fingerprint inputs) const
    {
        return std::static_pointer_cast<const T>(lookUp(kind, &inputs));
    }

    /// The newest of its kind, which may be out of date.
    template <typename T>
    std::shared_ptr<const T> latest(const std::string &kind) const
    {
        return std::static_pointer_cast<const T>(lookUp(kind, nullptr));
    }

    void put(const std::string &kind, Fingerprint inputs, std::shared_ptr<const void> result);

    /// The stored result, or else that of `compute`, a function to Result<T>, which is stored.
    template <typename T, typename Compute>
    Result<std::shared_ptr<const T>> findOrCompute(const std::string &kind, Fingerprint inputs,
                                                   Compute &&compute)
    {
        if (auto stored = find<T>(kind, inputs))
            return stored;
        HUNCH_TRY(T result, compute());
        auto shared = std::make_shared<const T>(std::move(result));
        put(kind, inputs, shared);
        return shared;
    }

    /// The task, sharing work such as priors with the project's other jobs.
    Task sharing(const Task &task) const { return task.sharing(m_sharedWork); }
    void shareWorkWith(const ResultStore &other) { m_sharedWork = other.m_sharedWork; }

    /// The part that is saved with the project.
    Record record() const;
    void changeRecord(const std::function<void(Record &)> &change);
    /// Replaces the summary of the same kind and name.
    void keepSummary(ResultSummary summary);

private:
    std::shared_ptr<const void> lookUp(const std::string &kind, const Fingerprint *inputs) const;

    mutable std::mutex m_mutex;
    std::map<std::string, std::deque<std::pair<Fingerprint, std::shared_ptr<const void>>>> m_results;
    Record m_record;
    SharedWork m_sharedWork;
};

} // namespace hunch
