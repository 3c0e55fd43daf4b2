#include "core/workflow/result_store.h"

#include <algorithm>

namespace hunch {

void ResultStore::put(const std::string &kind, Fingerprint inputs, std::shared_ptr<const void> result)
{
    constexpr std::size_t resultsOfAKind = 8;
    const std::scoped_lock lock(m_mutex);
    auto &results = m_results[kind];
    std::erase_if(results, [&](const auto &entry) { return entry.first == inputs; });
    results.emplace_front(inputs, std::move(result));
    if (results.size() > resultsOfAKind)
        results.pop_back();
}

std::shared_ptr<const void> ResultStore::lookUp(const std::string &kind, const Fingerprint *inputs) const
{
    const std::scoped_lock lock(m_mutex);
    if (const auto results = m_results.find(kind); results != m_results.end()) {
        for (const auto &[print, result] : results->second) {
            if (!inputs || print == *inputs)
                return result;
        }
    }
    return nullptr;
}

Record ResultStore::record() const
{
    const std::scoped_lock lock(m_mutex);
    return m_record;
}

void ResultStore::changeRecord(const std::function<void(Record &)> &change)
{
    const std::scoped_lock lock(m_mutex);
    change(m_record);
}

void ResultStore::keepSummary(ResultSummary summary)
{
    changeRecord([&](Record &record) {
        std::erase_if(record.summaries, [&](const ResultSummary &earlier) {
            return earlier.kind == summary.kind && earlier.name == summary.name;
        });
        record.summaries.push_back(std::move(summary));
    });
}

} // namespace hunch
