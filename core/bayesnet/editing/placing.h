#pragma once

#include "core/bayesnet/editing/table_rows.h"
#include "core/numerics/graph_layout.h"

namespace hunch {

/// The measures of a node on the canvas, in the units of its position.
namespace nodeBox {
inline constexpr double width = 172;
inline constexpr double titleHeight = 28;
inline constexpr double lineHeight = 18;
inline constexpr double margin = 7;
/// A node with more states shows its most probable ones.
inline constexpr int mostLines = 8;
} // namespace nodeBox

LayoutBox boxOf(const Node &node);

/// In layers, parents above children; a large network on a grid, mostly so.
Result<Network> arranged(Network network);

/// Whether a node has no position, or many overlap, as in a layout made for another tool's smaller nodes.
bool needsPlacing(const Network &network);

/// Arranged if a node has no position. Otherwise its own layout, spread out as far as its nodes need.
Result<Network> placed(Network network);

/// A place near `wanted` at which the node would cover no other.
NodePosition freePlace(const Network &network, const Node &node, NodePosition wanted);

} // namespace hunch
