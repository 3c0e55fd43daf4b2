#pragma once

#include "core/base/fingerprint.h"
#include "core/base/task.h"
#include "core/project/record.h"

#include <any>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <typeindex>

namespace hunch {

template <typename Value>
struct Stored {
    Fingerprint inputs;
    /// Null when there is none.
    std::shared_ptr<const Value> result;
};

/// A result for other settings than the project's lies aside, where it displaces none of the project's own.
enum class Shelf { Own, Aside };

/// The results of one open project, by their type and the fingerprint of their inputs. A few of each type
/// stay, so that undo makes an earlier one current again. Safe to use from any thread.
class ResultStore
{
public:
    explicit ResultStore(Record record = {}) : m_record(std::move(record)) {}

    /// Newest first.
    template <typename Value>
    std::deque<Stored<Value>> all(Shelf shelf = Shelf::Own) const
    {
        const std::scoped_lock lock(m_mutex);
        return shelfOf<Value>(shelf);
    }

    template <typename Value>
    std::shared_ptr<const Value> find(Fingerprint inputs, Shelf shelf = Shelf::Own) const
    {
        for (const Stored<Value> &stored : all<Value>(shelf)) {
            if (stored.inputs == inputs)
                return stored.result;
        }
        return nullptr;
    }

    /// It may be out of date.
    template <typename Value>
    Stored<Value> latest() const
    {
        const auto results = all<Value>();
        return results.empty() ? Stored<Value>() : results.front();
    }

    template <typename Value>
    void put(const Stored<Value> &stored, Shelf shelf = Shelf::Own)
    {
        constexpr std::size_t resultsOnAShelf = 8;
        const std::scoped_lock lock(m_mutex);
        auto &results = shelfOf<Value>(shelf);
        std::erase_if(results, [&](const Stored<Value> &other) { return other.inputs == stored.inputs; });
        results.push_front(stored);
        if (results.size() > resultsOnAShelf)
            results.pop_back();
    }

    /// The task, sharing work such as priors with the project's other jobs.
    Task sharing(const Task &task) const { return task.sharing(m_sharedWork); }

    /// The part that is saved with the project.
    Record record() const;
    void changeRecord(const std::function<void(Record &)> &change);

private:
    template <typename Value>
    std::deque<Stored<Value>> &shelfOf(Shelf shelf) const
    {
        using Results = std::deque<Stored<Value>>;
        return std::any_cast<Results &>(
            m_shelves.try_emplace({typeid(Value), shelf}, Results()).first->second);
    }

    mutable std::mutex m_mutex;
    mutable std::map<std::pair<std::type_index, Shelf>, std::any> m_shelves;
    Record m_record;
    SharedWork m_sharedWork;
};

} // namespace hunch
