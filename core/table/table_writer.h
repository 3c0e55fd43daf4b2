#pragma once

#include "core/base/json_fwd.h"
#include "core/base/path.h"
#include "core/base/result.h"

#include <functional>
#include <variant>

namespace hunch {

/// Text stays text in a spreadsheet, whatever it looks like. NaN is an empty cell.
using OutputCell = std::variant<std::string, double>;

/// A table to write. Cells are asked for one by one, so that a large table is never held twice.
struct OutputTable {
    std::vector<std::string> header;
    int rowCount = 0;
    std::function<OutputCell(int row, int column)> cell;
};

/// A cell as CSV holds it: quoted where needed, and after an apostrophe if a spreadsheet would run it as a
/// formula. Names such as "+", "-" and "-ve" are unchanged.
std::string csvField(std::string_view text, char separator = ',');

/// Numbers are written in the fewest digits that read back exactly.
std::string csvText(const OutputTable &table, char separator = ',');

/// An object a row.
Json rowsAsJson(const OutputTable &table);

Result<std::string> xlsxBytes(const OutputTable &table);

Result<> checkTableEnding(const Path &file);

/// As xlsx, tab-separated (tsv) or CSV, by the file's type.
Result<> writeTable(const Path &file, const OutputTable &table);

} // namespace hunch
