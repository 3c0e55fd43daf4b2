#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hunch {

/// A 64-bit digest (XXH3) of whatever a result depends on. It detects change, not tampering.
class Fingerprint
{
public:
    Fingerprint &add(std::string_view bytes);
    Fingerprint &add(const Fingerprint &other) { return add(other.m_value); }

    template <typename T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    Fingerprint &add(T number)
    {
        return add(std::string_view(reinterpret_cast<const char *>(&number), sizeof number));
    }

    template <typename T>
    Fingerprint &add(const std::vector<T> &items)
    {
        if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>)
            return add(
                std::string_view(reinterpret_cast<const char *>(items.data()), items.size() * sizeof(T)));
        for (const T &item : items)
            add(item);
        return add(items.size());
    }

    std::uint64_t value() const { return m_value; }
    /// Sixteen hexadecimal digits.
    std::string text() const;
    auto operator<=>(const Fingerprint &) const = default;

private:
    std::uint64_t m_value = 0;
};

} // namespace hunch
