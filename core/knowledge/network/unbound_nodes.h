#pragma once

#include "core/knowledge/network/network_binding.h"

namespace hunch {

struct UnboundNode {
    int node = 0;
    /// Empty if none is likely.
    std::string likelyColumn;
};

/// The columns that no node reads, with the outcome's.
std::vector<std::string> freeColumnsOf(const Network &network, const Schema &schema);

/// The nodes that find no column while some are free, unless the user has said that none holds them. The
/// likely column goes by the words of the names, and by values that match the states.
std::vector<UnboundNode> unboundNodes(const Network &network, const Schema &schema);

} // namespace hunch
