#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hunch {

/// Plain text, never markup. A cell made from a number keeps it, for spreadsheets.
struct Cell {
    std::string text;
    std::optional<double> number;
};

struct Table {
    std::string title;
    std::vector<std::string> header;
    std::vector<std::vector<Cell>> rows;
    /// The method, the positive class and whatever else a reader of the table alone needs.
    std::string caption;
};

} // namespace hunch
