#pragma once

#include "core/bayesnet/editing/table_rows.h"

namespace hunch {

/// A confidence is kept within these, so that its Dirichlet can be drawn from.
inline constexpr double leastConfidence = 1e-6;
inline constexpr double mostConfidence = 1e12;

/// Rows of one node's table.
struct RowChoice {
    int node = 0;
    std::vector<int> rows;
};

RowChoice allRows(const Network &network, int node);

/// The other counts stay, so the confidence changes.
Result<Network> withCount(Network network, const RowChoice &choice, int state, double count);

/// The confidence stays. The later states make room first, so a row typed from left to right comes out as
/// typed.
Result<Network> withProbability(Network network, const RowChoice &choice, int state, double probability);

/// All of a row's at once. The confidence stays.
Network withProbabilities(Network network, const RowChoice &choice, const std::vector<double> &probabilities);

/// The probabilities stay. fixedConfidence fixes the rows.
Result<Network> withConfidence(Network network, const RowChoice &choice, double confidence);
/// For every row whose file stated none.
Result<Network> withMissingConfidence(Network network, double confidence);

/// Fixed and unfilled rows stay as they are.
Result<Network> withConfidenceScaled(Network network, const RowChoice &choice, double factor);
Result<Network> withConfidenceScaled(Network network, double factor);

/// Fills the rows with one row, or with flatRow() clears them.
Network withRows(Network network, const RowChoice &choice, const TableRow &row);

/// Moves the boundary between a state and the next to a place between 0 and 1 along the row.
TableRow withDividerAt(TableRow row, int state, double place);

/// The row of these counts.
Result<TableRow> rowFromCounts(std::vector<double> counts);

/// The row once the user has spoken about it: filled in, and if it was flat, with the default confidence.
TableRow asFilled(TableRow row);

/// Every row counts as filled in, and keeps its confidence.
void setWholeTable(Node &node, std::vector<double> probabilities);

/// Sets one entry and keeps the sum at 1. The entries from `firstGiver` up to `endOfGivers` make up the
/// difference in proportion, and the others only as far as those cannot.
void setShare(std::span<double> row, int state, double probability, int firstGiver, int endOfGivers);

} // namespace hunch
