#pragma once

#include <filesystem>

namespace hunch {

using Path = std::filesystem::path;

} // namespace hunch
