#pragma once

#include "core/bayesnet/editing/table_rows.h"

namespace hunch {

/// The judgements last given, as far as they still fit the node; otherwise equal weights.
Ranking rankingOf(const Node &node);

/// The table that they stand for: a ranked node (Fenton, Neil and Caballero 2007), or the interpolation of
/// Cain (2001).
Result<std::vector<double>> expandRanking(const Network &network, int node, const Ranking &ranking);

/// Makes the whole table from them. Rows keep their confidence.
Result<Network> withRanking(Network network, int node, Ranking ranking);

/// Whether the table is still the one that the node's judgements give.
bool followsRanking(const Network &network, int node);

/// From percentages for all states, or for all but the last: "80, 15".
Result<std::vector<double>> parseTypedRow(std::string_view text, int states);

} // namespace hunch
