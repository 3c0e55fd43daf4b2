#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

// Keeps Node::asStated, so that folds can take back what the cases suggested.

/// Call before a suggestion changes one row of a node's table.
void rememberStatedRow(Network &network, int node, int row);

/// Call before a suggestion changes a node's parents, or before a suggested table flows into it.
void rememberStatedTable(Network &network, int node);

/// With each table as it was stated. Where later edits have made that impossible, the table is made flat.
Network statedNetwork(Network network);

/// Call when a node's states change in number or order: the stated tables that involve it lose their meaning.
void voidStatedTablesWith(Network &network, int node);

} // namespace hunch
