#include "core/workflow/result_store.h"

namespace hunch {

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

} // namespace hunch
