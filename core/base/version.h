#pragma once

#include <string_view>

namespace hunch {

std::string_view programVersion();

} // namespace hunch
