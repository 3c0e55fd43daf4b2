#pragma once

#include "core/table/feature.h"
#include "core/table/formats/raw_table.h"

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
    std::vector<std::string> keptValues;
    bool isAsWritten = false;
    bool isOfNewCases = false;
    /// The model's input that this column of new cases stands for, if any.
    const Feature *feature = nullptr;
};

struct TypedColumn {
    Column column;
    Notices notices;
    std::vector<Overruling> overrulings;

    /// A notice with the way to overrule it.
    void note(const std::string &notice, std::string action, std::function<void(ReadOptions &)> apply);
    /// The same for a guess that taking the column as written overrules. `sentence` has no full stop.
    void noteReading(const std::string &sentence);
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
