#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <optional>

namespace hunch {

/// The little-endian number of `size` bytes at `at`. Bytes past the end count as 0.
std::uint64_t littleEndian(std::string_view bytes, std::size_t at, int size);

/// The first stream with one of these names in a compound file ([MS-CFB]), if it is there and whole.
std::optional<std::string> compoundStream(std::string_view file,
                                          std::initializer_list<std::string_view> names);

/// A compound file of this one stream, which may have up to 400 MB.
std::string compoundFileOf(std::string_view name, std::string_view stream);

} // namespace hunch
