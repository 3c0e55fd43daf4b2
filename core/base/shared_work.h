#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"

#include <functional>
#include <memory>
#include <stop_token>
#include <typeindex>

namespace hunch {

/// Work that folds, twins or jobs would otherwise each repeat, such as a network's prior. The few newest
/// results of each type are kept, until the last copy of this goes. Safe to use from any thread.
class SharedWork
{
public:
    using Builder = std::function<Result<std::shared_ptr<const void>>()>;

    SharedWork();

    /// Those who ask at once wait for one build, or until their own stop. A failure is not kept.
    Result<std::shared_ptr<const void>> once(std::type_index type, Fingerprint inputs,
                                             const std::stop_token &stop, const Builder &build) const;

private:
    struct Slots;
    std::shared_ptr<Slots> m_slots;
};

} // namespace hunch
