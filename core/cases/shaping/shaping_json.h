#pragma once

#include "core/base/json_fwd.h"
#include "core/cases/shaping/shaping.h"

namespace hunch {

Json toJson(const Shaping &shaping);
/// May throw Json::exception: call it inside readingJson().
Shaping shapingFromJson(const Json &json);

} // namespace hunch
