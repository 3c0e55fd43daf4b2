#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/knowledge/importances/importances.h"

namespace hunch {

Json effectsToJson(const std::vector<StatedEffect> &effects);
Json importanceToJson(const Importance &importance);
/// May throw Json::exception.
Result<Importance> importanceFromJson(const Json &json);

} // namespace hunch
