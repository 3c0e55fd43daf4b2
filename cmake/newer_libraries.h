#pragma once

// Put before every file where the libraries are newer than Debian 12's, and have moved these names.

// fmt::format and fmt::join
#include <fmt/ranges.h>

// Eigen::all and Eigen::last
namespace Eigen {
namespace placeholders {
}
using namespace placeholders;
} // namespace Eigen
