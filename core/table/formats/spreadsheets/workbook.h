#pragma once

#include "core/table/formats/raw_table.h"
#include "core/table/formats/spreadsheets/number_format.h"
#include "core/table/formats/spreadsheets/package.h"
#include "core/table/formats/table_layout.h"

#include <cstdint>

namespace hunch {

/// A row that is not empty, and how many times in a row it stands.
struct SheetRow {
    int sheet = 0;
    /// From 1.
    std::int64_t number = 1;
    int repeats = 1;
    bool isHidden = false;
    std::vector<std::string> cells;

    struct CellUnit {
        std::int64_t column = 0;
        ShownUnit unit = ShownUnit::None;
        /// Of a time.
        double seconds = 0;
    };
    std::vector<CellUnit> units;

    /// Refuses a cell beyond the limits before making room for it.
    Result<> place(std::int64_t column, std::string_view text, int times = 1);
    /// A number of xlsx or xls, which only its format tells from a date.
    Result<> placeNumber(std::int64_t column, std::string_view stored, NumberFormat format,
                         bool countsFrom1904);
    /// For cells that have been placed.
    void noteUnit(std::int64_t column, ShownUnit unit, double seconds, int times = 1);
    void clear();

private:
    std::size_t m_bytes = 0;
};

/// What is known of a sheet only once all of it has been read.
struct SheetShape {
    std::vector<CellRange> merged;
    /// From the first up to, but without, the second.
    std::vector<std::pair<std::int64_t, std::int64_t>> hiddenColumns;

    /// Passes over a range of one cell.
    Result<> merge(const CellRange &range);
    void hideColumns(std::int64_t first, std::int64_t end);
};

using SheetRowListener = std::function<Result<>(const SheetRow &)>;

/// What xlsx, ods and xls have in common.
struct Workbook {
    std::string format;
    std::vector<std::string> sheets;
    std::vector<bool> hidden;
    /// Gives the rows of one sheet, or of all.
    std::function<Result<>(std::optional<int> sheet, const SheetRowListener &, SheetShape &)> readRows;
};

Result<Workbook> openXlsx(const XmlPackage &package, bool decodesEscapes);
Result<Workbook> openOds(const XmlPackage &package);
Result<Workbook> openXls(std::string_view bytes, const Task &task);

/// A sheet's table, with merged cells, hidden rows and columns, and units taken into account.
Result<RawTable> readSheet(const Workbook &book, int sheet, const ReadOptions &options);

} // namespace hunch
