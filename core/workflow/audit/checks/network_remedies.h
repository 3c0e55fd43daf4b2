#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

// Each change is marked as taken from the cases, and remembers the table as it was stated.

/// The row takes the shares of these counts, at a modest confidence: the final model adds the cases anyway.
Network withRowFromCases(Network network, int node, int row, std::span<const double> counts);

/// The parent comes last. `counts` are those of the cases for the wider table.
Result<Network> withArcFromCases(Network network, int parent, int child, std::span<const double> counts);

Network withoutArcAfterCases(Network network, int parent, int child);

} // namespace hunch
