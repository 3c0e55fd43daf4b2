#pragma once

#include "core/table/formats/raw_table.h"

namespace hunch {

/// A file's table, with the class of all its cases if it has one.
struct NamedTable {
    std::string fileName;
    std::string className;
    RawTable table;
};

/// Gives every column a name of its own, and puts the files' rows one below the other, matching columns by
/// name. `dataset` gets all but its columns' values.
Result<std::vector<RawColumn>> joinTables(std::vector<NamedTable> tables, Dataset &dataset);

/// "sequence", or "sequence_2" if that is taken.
std::string unusedName(const std::string &name, const std::vector<std::string> &taken);

/// The name of a column that has none: "column3".
std::string columnNameAt(int index);

} // namespace hunch
