#pragma once

#include "core/bayesnet/editing/table_rows.h"

#include <compare>

namespace hunch {

/// An edit never makes a table longer than this.
inline constexpr std::size_t mostEditedRows = 65'536;

struct Arc {
    int parent = 0;
    int child = 0;

    auto operator<=>(const Arc &) const = default;
};

bool hasArc(const Network &network, Arc arc);
std::vector<Arc> arcsOf(const Network &network);

/// Refuses a table with too many rows or numbers.
Result<> checkTableSize(const Node &node, std::size_t rows, std::size_t states);

/// Why the arc cannot be drawn, if it cannot. A cycle is given with its path.
Result<> checkArc(const Network &network, Arc arc);

/// Each row is kept for the new parent's first state. For its other states the row is a guess, unfilled.
Result<Network> withArc(Network network, Arc arc);

/// Rows that differed only in the parent are pooled, weighted by the probabilities of its states.
Network withoutArcs(Network network, const std::vector<Arc> &arcs);

/// By Bayes' rule (Shachter 1986), so that the network implies just what it did; each of the two nodes gains
/// the other's parents. An arc on which the table does not yet depend simply turns round.
Result<Network> withArcReversed(Network network, Arc arc);

} // namespace hunch
