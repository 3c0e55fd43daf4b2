#include "core/base/fingerprint.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace hunch {

Fingerprint &Fingerprint::add(std::string_view bytes)
{
    m_value = XXH3_64bits_withSeed(bytes.data(), bytes.size(), m_value);
    return *this;
}

std::string Fingerprint::text() const
{
    return fmt::format("{:016x}", m_value);
}

} // namespace hunch
