#pragma once

#include "core/base/hue.h"

#include <optional>
#include <string>
#include <vector>

namespace hunch {

/// Plain text, never markup. A cell made from a number keeps it, for spreadsheets.
struct Cell {
    std::string text;
    std::optional<double> number;
    /// In the window, a dot of this colour before the text, or the colour of the interval.
    std::optional<Hue> hue;
    /// In the window, drawn as a whisker through `number` on a scale that the column shares.
    std::optional<std::pair<double, double>> interval;
    /// The other numbers in its text, by name. A spreadsheet gives each a column.
    std::vector<std::pair<std::string, double>> parts;
};

struct Table {
    std::string title;
    std::vector<std::string> header;
    std::vector<std::vector<Cell>> rows;
    /// The method, the positive class and whatever else a reader of the table alone needs.
    std::string caption;
    /// Where its numbers depend on one. A spreadsheet has no caption, so there it gets a column.
    std::string positiveClass;
};

} // namespace hunch
