#pragma once

#include <cstddef>

/// What a table may hold. Each is refused by name; docs/data.md lists them.
namespace hunch::tableLimits {

inline constexpr int rows = 5'000'000;
inline constexpr int columns = 100'000;
inline constexpr long cells = 120'000'000;
/// Of a workbook's part once unpacked, and of all the cells' text.
inline constexpr std::size_t unpackedBytes = std::size_t(1) << 30;
inline constexpr int categoryValues = 10'000;
inline constexpr int classes = 100;
inline constexpr int sequenceLetters = 20'000;
inline constexpr int farthestPosition = 1'000'000'000;

} // namespace hunch::tableLimits
