#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Short hashes of a table's most telling cells, by which its rows are known again after it has changed.
/// Whoever has a sketch can work out the cells, so it is never saved in the clear.
struct RowSketch {
    /// By column, then by row. Empty for a column that the table no longer has.
    std::vector<std::vector<std::uint32_t>> cells;
    int rowCount = 0;
};

/// The length of a cell's hash.
inline constexpr int sketchCellBytes = 3;

std::vector<std::uint32_t> sketchOfColumn(const Column &column);

/// In bits a row.
double entropyOf(const std::vector<std::uint32_t> &cells);

/// A few columns that together tell the rows apart, ascending.
std::vector<int> tellingColumns(const Dataset &dataset);

/// For each row of `now`, the row of `before` that it was, or -1. An edited row must keep most of its cells,
/// or that of a column in `isId`. Among equally good matches, one that is not `avoided` wins.
std::vector<int> matchRows(RowSketch before, RowSketch now, const std::vector<bool> &isId,
                           const std::vector<bool> &avoided);

} // namespace hunch
