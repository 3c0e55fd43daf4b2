#pragma once

#include "core/cases/schema.h"
#include "core/table/dataset.h"

namespace hunch {

/// What the user makes of a table as read. Values are recoded before any formula reads them, and rows are
/// chosen last.
struct Shaping {
    /// A line `NAME = FORMULA` for each derived column.
    std::string formulas;
    /// A test; empty keeps every row.
    std::string keepRows;
    /// These three are by column.
    std::map<std::string, Recoding> recodings;
    std::map<std::string, std::string> labels;
    std::map<std::string, std::string> units;

    bool operator==(const Shaping &) const = default;
};

/// Where a shaped table came from. Its columns are those read, in their places, and then the derived ones.
struct ShapedFrom {
    std::shared_ptr<const Dataset> asRead;
    Shaping shaping;
    /// For each row, its row as read.
    std::vector<int> rows;
    Lineage lineage;
    /// By recoded column, the values that it had before.
    std::map<std::string, std::vector<std::string>> oldValues;
};

/// As in ReadOptions. They hold for derived and recoded columns too.
using Orders = std::map<std::string, std::vector<std::string>>;

/// Always starts from the table as read, and gives `table` itself if that is already so shaped.
Result<std::shared_ptr<const Dataset>> shapeTable(const std::shared_ptr<const Dataset> &table,
                                                  const Shaping &shaping, const Orders &orders = {});

/// Adds all that changes values; nothing for a shaping that changes none.
void addShaping(Fingerprint &print, const Shaping &shaping);

const std::shared_ptr<const Dataset> &tableAsRead(const std::shared_ptr<const Dataset> &table);
int rowAsRead(const Dataset &table, int row);
/// Null for a column of the file.
const DerivedColumn *derivationOf(const Dataset &table, const std::string &column);

} // namespace hunch
