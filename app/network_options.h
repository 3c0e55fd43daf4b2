#pragma once

#include "app/command.h"
#include "core/bayesnet/network.h"

namespace hunch {

/// NETWORK and --network-encoding, then a command's own.
std::vector<Option> withNetworkOptions(std::vector<Option> own);

/// Reads NETWORK, a network file, a project or a model, and prints its notices.
Result<Network> readNetworkArgument(const Invocation &call);

Result<int> nodeNamed(const Network &network, const std::string &name);

} // namespace hunch
