#pragma once

#include "core/base/json_fwd.h"
#include "core/bayesnet/network.h"

namespace hunch {

Json toJson(const Network &network);
/// May throw Json::exception: call it inside readingJson().
Result<Network> networkFromJson(const Json &json);

} // namespace hunch
