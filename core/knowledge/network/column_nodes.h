#pragma once

#include "core/bayesnet/network.h"
#include "core/cases/cases.h"

namespace hunch {

/// Stands for the outcome's column among the indices of features.
inline constexpr int outcomeAsColumn = -1;

/// A node, not yet filled in, that binds to the column. A category gives its values as states, and so does a
/// column of no more numbers than `intervals`. Other numbers get suggested cut points, marked as taken from
/// the cases. Pass open cases only.
Result<Node> nodeFromColumn(const Cases &cases, int column, int intervals);

/// The network with these nodes, side by side near `centre`. With `belowOutcome`, an arc leads from
/// the outcome's node to each new one.
Result<Network> withColumnNodes(Network network, const Schema &schema, std::vector<Node> nodes,
                                bool belowOutcome, NodePosition centre);

/// The node cut afresh into as many intervals as it has states, at the cut points that the column suggests.
Result<Network> withSuggestedBounds(Network network, int node, std::span<const float> values);

} // namespace hunch
