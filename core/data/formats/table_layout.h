#pragma once

#include "core/data/data_source.h"

#include <span>

namespace hunch {

/// A row that is not empty, kept until its place in the table is known.
struct HeldRow {
    std::vector<std::string> cells;
    int line = 0;
};

/// Where a table starts among the rows of a text file or a sheet.
struct TableLayout {
    /// The index of the header or, without one, of the first case.
    int firstRow = 0;
    bool hasHeader = true;
    /// A row of units or explanations stands below the header.
    bool hasUnits = false;
    /// As R writes them: the rows start with a name for which the header has no cell.
    bool hasRowNames = false;
    /// The number of cells that most rows have.
    std::size_t usualCells = 0;
};

/// `rows` is not empty.
TableLayout guessLayout(std::span<const HeldRow> rows, const ReadOptions &options, bool isSheet);

/// The commonest of the counts; the larger on a tie.
std::size_t usualCount(std::vector<std::size_t> counts);

} // namespace hunch
