#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

/// The part of validate() that needs no tables: names, states, arcs and the limits on size.
Result<> validateStructure(const Network &network);

/// For messages: row 3 (Age = old) of "CA125".
std::string rowPlace(const Network &network, int node, int row);

/// Whether a remembered table still suits a node with this many states.
bool holdsDistributions(const StatedTable &table, int states);

} // namespace hunch
