#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

// Keeps Node::asStated, so that folds can take back what the cases suggested.

/// Call before a suggestion changes these rows of a node's table. They ascend.
void rememberStatedRows(Network &network, int node, const std::vector<int> &rows);

/// Call before a suggestion changes a node's parents, or before a suggested table flows into it.
void rememberStatedTable(Network &network, int node);

/// With each table as it was stated. Where later edits have made that impossible, the table is made flat.
Network statedNetwork(Network network);

/// Call when a node's states change in number or order: the stated tables that involve it lose their meaning.
void voidStatedTablesWith(Network &network, int node);

bool isRowFromCases(const Node &node, int row);
bool isArcFromCases(const Network &network, int parent, int child);

} // namespace hunch
