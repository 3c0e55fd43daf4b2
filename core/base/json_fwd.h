#pragma once

#include <nlohmann/json_fwd.hpp>

namespace hunch {

/// Keeps keys in the order written, so files read top down. Source files include core/base/json.h.
using Json = nlohmann::ordered_json;

} // namespace hunch
