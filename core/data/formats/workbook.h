#pragma once

#include "core/data/formats/package.h"
#include "core/data/formats/raw_table.h"

namespace hunch {

/// A row that is not empty, and how many times in a row it stands.
struct SheetRow {
    int sheet = 0;
    /// From 1.
    long number = 1;
    int repeats = 1;
    std::vector<std::string> cells;

    /// Refuses a cell beyond the limits before making room for it.
    Result<> place(long column, std::string_view text, int times = 1);
    void clear();

private:
    std::size_t m_bytes = 0;
};

using SheetRowListener = std::function<Result<>(const SheetRow &)>;

/// What xlsx and ods have in common.
struct Workbook {
    std::string format;
    std::vector<std::string> sheets;
    std::vector<bool> hidden;
    /// Gives the rows of one sheet, or of all.
    std::function<Result<>(std::optional<int> sheet, const SheetRowListener &)> readRows;
};

Result<Workbook> openXlsx(const XmlPackage &package);
Result<Workbook> openOds(const XmlPackage &package);

/// A cell for a number that the sheet stores as one, in the 15 digits that a spreadsheet shows.
/// A percentage is taken as it shows, 12 for 12%, as it would be in a CSV file of the sheet.
std::string storedNumberCell(std::string_view stored, bool isPercentage);

} // namespace hunch
