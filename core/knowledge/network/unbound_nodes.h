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

/// Whether the column holds numbers that the node's states cannot tell apart yet.
bool lacksCutPoints(const Node &node, const Schema &schema, const std::string &column);

/// The unbound nodes, and those that have their column but lack cut points, in the network's order.
std::vector<UnboundNode> nodesToBind(const Network &network, const Schema &schema);

/// An empty column makes the node an intermediate. Cut points that it lacks are those typed, or else
/// suggested from the cases. Its states and table stay.
Result<Network> withNodeBound(Network network, int node, const Cases &cases, const std::string &column,
                              std::string_view cutPoints);

} // namespace hunch
