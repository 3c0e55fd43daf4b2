#pragma once

#include "core/base/result.h"

#include <functional>
#include <map>
#include <variant>
#include <vector>

namespace hunch {

struct CellLook {
    bool bold = false;
    int points = 11;
    int colour = 0x000000;
    std::string numberFormat = "General";
    bool wraps = false;
    /// Shaded, and open to typing on a protected sheet.
    bool isEntry = false;

    bool operator==(const CellLook &) const = default;
};

/// It is stored without a result, so that every spreadsheet works one out on opening.
struct CellFormula {
    std::string code;
};

struct WrittenCell {
    /// Text stays text, whatever it looks like.
    std::variant<std::monostate, std::string, double, CellFormula> value;
    CellLook look;
};

struct WrittenRow {
    std::vector<WrittenCell> cells;
    /// In points. 0 leaves it to the spreadsheet.
    double height = 0;
};

struct WrittenSheet {
    std::string name = "Sheet1";
    /// In letters, from the first column. 0 leaves one to the spreadsheet.
    std::vector<double> widths;
    int frozenRows = 0;
    /// No grid, and printed one page wide.
    bool isForm = false;
    /// Without a password: it only keeps a slip from replacing a formula.
    bool isProtected = false;
    /// Such as "B3:C3".
    std::vector<std::string> merges;
    /// A cell, and the range that lists what it may hold.
    std::map<std::string, std::string> choices;
    int rowCount = 0;
    /// Asked for one by one, so that a large table is never held twice.
    std::function<WrittenRow(int)> row;
};

/// An xlsx file. `names` gives cells names, such as "risk" for "Sheet1!$B$3".
Result<std::string> workbookBytes(const std::vector<WrittenSheet> &sheets,
                                  const std::map<std::string, std::string> &names = {});

} // namespace hunch
