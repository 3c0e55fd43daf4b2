#pragma once

#include "core/data/formats/raw_table.h"

namespace hunch {

/// The one step from any format's cells to typed columns. `dataset` already has its rows' places, its reading
/// and a column of each name; this fills them, and frees the raw columns as it goes.
Result<> typeColumns(std::vector<RawColumn> raw, const ReadOptions &options, Dataset &dataset,
                     const Task &task);

/// One column's share of that.
struct ColumnJob {
    const RawColumn &raw;
    const Dataset &dataset;
    std::vector<std::string> missingCodes;
    /// What settles "1,234" and "1.234", or 0 when nothing does.
    char decimalMark = '.';
};

struct TypedColumn {
    Column column;
    Notices notices;
};

/// The decimal mark that a column's first numbers prove, or 0.
char provenDecimalMark(const RawColumn &raw, int rowCount);

/// Nothing when the column is not one of numbers, unless it is declared to be.
Result<std::optional<TypedColumn>> readNumbers(const ColumnJob &job, bool isDeclared);

/// The column's distinct values, in the order met.
TypedColumn readWords(const ColumnJob &job);

/// Merges the words that differ only in letter case, and sorts the values.
void settleCategory(const ColumnJob &job, TypedColumn &typed);

} // namespace hunch
