#include "core/base/shared_work.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <map>
#include <mutex>

namespace hunch {

struct SharedWork::Slots {
    struct Slot {
        Fingerprint inputs;
        /// Held while building.
        std::timed_mutex mutex;
        std::shared_ptr<const void> result;
    };

    std::mutex mutex;
    std::map<std::type_index, std::list<std::shared_ptr<Slot>>> byType;

    std::shared_ptr<Slot> find(std::type_index type, Fingerprint inputs)
    {
        // An audit asks for the whole network, and for it with a part changed.
        constexpr std::size_t mostOfAType = 6;
        const std::scoped_lock lock(mutex);
        auto &newestFirst = byType[type];
        const auto found = std::ranges::find(newestFirst, inputs, &Slot::inputs);
        if (found != newestFirst.end()) {
            newestFirst.splice(newestFirst.begin(), newestFirst, found);
        } else {
            newestFirst.emplace_front(std::make_shared<Slot>())->inputs = inputs;
            newestFirst.resize(std::min(newestFirst.size(), mostOfAType));
        }
        return newestFirst.front();
    }
};

SharedWork::SharedWork() : m_slots(std::make_shared<Slots>()) {}

Result<std::shared_ptr<const void>> SharedWork::once(std::type_index type, Fingerprint inputs,
                                                     const std::stop_token &stop, const Builder &build) const
{
    const auto slot = m_slots->find(type, inputs);
    std::unique_lock lock(slot->mutex, std::defer_lock);
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20))) {
        if (stop.stop_requested())
            return stopped();
    }
    if (!slot->result) {
        HUNCH_TRY(slot->result, build());
    }
    return slot->result;
}

} // namespace hunch
