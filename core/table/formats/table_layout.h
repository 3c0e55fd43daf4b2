#pragma once

#include "core/table/data_source.h"

#include <cstdint>
#include <span>

namespace hunch {

/// Merged cells, ends included. Rows count from 1, as lines do, and columns from 0.
struct CellRange {
    std::int64_t top = 0;
    std::int64_t bottom = 0;
    std::int64_t left = 0;
    std::int64_t right = 0;
};

/// A row that is not empty, kept until its place in the table is known.
struct HeldRow {
    std::vector<std::string> cells;
    int line = 0;
    /// Those that reach into this row.
    std::vector<CellRange> merged;
};

/// Where a table starts among the rows of a text file or a sheet.
struct TableLayout {
    /// The index of the header or, without one, of the first case.
    int firstRow = 0;
    bool hasHeader = true;
    /// The rows from `firstRow` on that make up the names.
    int headerRows = 1;
    /// The rows of units or explanations below them.
    int explainingRows = 0;
    /// As R writes them: the rows start with a name for which the header has no cell.
    bool hasRowNames = false;
    /// The number of cells that most rows have.
    std::size_t usualCells = 0;
};

/// `rows` is not empty.
TableLayout guessLayout(std::span<const HeldRow> rows, const ReadOptions &options, bool isSheet);

bool isNumberCell(std::string_view cell);

/// A cell that no one would use as a column's name.
bool looksLikeValue(std::string_view cell);
/// Without the mark of a stored number, and empty past the row's end.
std::string_view leadingCell(const HeldRow &row, std::size_t column);
/// Above how many columns of numbers the first row has words; 0 if it has a value anywhere.
int countHeadedNumbers(std::span<const HeldRow> rows);

/// The commonest of the counts; the larger on a tie.
std::size_t usualCount(const std::vector<std::size_t> &counts);

} // namespace hunch
