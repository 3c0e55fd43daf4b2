#pragma once

#include "core/base/json_fwd.h"

namespace hunch {

// All that Hunch knows of earlier formats is here; the readers know the newest alone. Both may throw
// Json::exception.

Json migratedProject(Json json, int version);
Json migratedModel(Json json, int version);

} // namespace hunch
