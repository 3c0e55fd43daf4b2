// What a sheet's merged cells, hidden rows and units mean for its table, whatever the workbook's format.

#include "core/base/text.h"
#include "core/table/formats/spreadsheets/workbook.h"
#include "core/table/formats/table_builder.h"
#include "core/table/written_values.h"

#include <cmath>

namespace hunch {
namespace {

/// Gives each row of a merged range the value of its first, as a reader of the sheet sees it.
class MergeFiller
{
public:
    explicit MergeFiller(std::vector<CellRange> merged) : m_waiting(std::move(merged))
    {
        std::ranges::sort(m_waiting, std::greater(), &CellRange::top);
    }

    /// Takes rows from the top down, and gives the ranges that reach into this one.
    std::span<const CellRange> fill(std::vector<std::string_view> &cells, std::int64_t line)
    {
        std::erase_if(m_open, [&](const auto &entry) { return entry.second.range.bottom < line; });
        for (; !m_waiting.empty() && m_waiting.back().top <= line; m_waiting.pop_back()) {
            const CellRange &range = m_waiting.back();
            if (range.top == line && range.left < std::ssize(cells) && !cells[range.left].empty())
                m_open[range.left] = {range, std::string(cells[range.left])};
        }
        m_ranges.clear();
        for (const auto &[column, open] : m_open) {
            m_ranges.push_back(open.range);
            cells.resize(std::max<std::size_t>(cells.size(), column + 1));
            if (cells[column].empty()) {
                cells[column] = open.value;
                m_filledLines.push_back(line);
            }
        }
        return m_ranges;
    }

    /// The number of cells filled from this line on.
    std::int64_t filledFrom(std::int64_t line) const
    {
        return m_filledLines.end() - std::ranges::lower_bound(m_filledLines, line);
    }

private:
    struct OpenRange {
        CellRange range;
        std::string value;
    };

    std::vector<CellRange> m_waiting;
    std::map<std::int64_t, OpenRange> m_open;
    std::vector<CellRange> m_ranges;
    std::vector<std::int64_t> m_filledLines;
};

class SheetReading
{
public:
    SheetReading(const Workbook &book, int sheet, const ReadOptions &options)
        : m_book(book), m_sheet(sheet), m_options(options)
    {
    }

    /// Merged cells are listed below a sheet's rows, and a column's unit may show in its last cell. So a
    /// sheet with either is read twice, and the others pay nothing.
    Result<RawTable> read()
    {
        Result<RawTable> table = readOnce();
        if (!m_options.tidies(Tidying::MergedCells))
            m_shape.merged.clear();
        if (table && (!m_shape.merged.empty() || !m_durationUnits.empty())) {
            table = RawTable();
            table = readOnce();
        }
        return table;
    }

private:
    Result<RawTable> readOnce()
    {
        TableBuilder builder(m_options, true);
        MergeFiller filler(std::exchange(m_shape, {}).merged);
        std::vector<int> hiddenLines;
        std::vector<std::string_view> cells;
        const auto addRow = [&](const SheetRow &row) -> Result<> {
            HUNCH_CHECK(checkTableSize(row.number + row.repeats - 1, 1));
            HUNCH_CHECK(checkTableSize(row.repeats, row.cells.size()));
            if (holdsOnlyErrors(row))
                return {};
            for (int line = int(row.number); line < row.number + row.repeats; ++line) {
                cells.assign(row.cells.begin(), row.cells.end());
                showUnits(row, cells);
                const std::span<const CellRange> merged = filler.fill(cells, line);
                if (row.isHidden)
                    hiddenLines.push_back(line);
                if (!row.isHidden || !m_options.skipsHiddenRows)
                    HUNCH_CHECK(builder.add(cells, line, merged));
            }
            return {};
        };
        HUNCH_CHECK(m_book.readRows(m_sheet, addRow, m_shape));
        if (!m_options.tidies(Tidying::HiddenColumns))
            m_shape.hiddenColumns.clear();
        HUNCH_TRY(RawTable table, builder.finish(std::bind_front(&SheetReading::annotate, this)));
        if (const std::int64_t filled = table.lines.empty() ? 0 : filler.filledFrom(table.lines[0]))
            table.noteTidying(Tidying::MergedCells,
                              fmt::format("A merged cell holds for each of its rows, which fills {}.",
                                          counted(filled, "cell")),
                              "Leave them blank");
        noteHiddenRows(table, hiddenLines);
        noteHiddenColumns(table);
        noteDurations(table);
        return table;
    }

    void annotate(std::span<RawColumn> columns) const
    {
        for (const auto &[first, end] : m_shape.hiddenColumns) {
            for (std::int64_t i = first; i < std::min(end, std::ssize(columns)) && !columns[i].isHidden; ++i)
                columns[i].isHidden = true;
        }
        for (const auto &[column, unit] : m_durationUnits) {
            if (column < std::ssize(columns))
                columns[column].timeUnit = unit == ShownUnit::Hours     ? "h"
                                           : unit == ShownUnit::Minutes ? "min"
                                                                        : "s";
        }
    }

    /// As where a formula is copied down past the last case.
    bool holdsOnlyErrors(const SheetRow &row) const
    {
        return row.cells.size() > 1 && !m_options.keepsEmptyRows && m_options.tidies(Tidying::CellFormats) &&
               std::ranges::all_of(
                   row.cells, [](const std::string &cell) { return cell.empty() || isFormulaError(cell); });
    }

    /// A percentage gets its sign, as in a CSV file. A time in a column of durations becomes a number.
    void showUnits(const SheetRow &row, std::vector<std::string_view> &cells)
    {
        if (row.units.empty() || !m_options.tidies(Tidying::CellFormats))
            return;
        m_shown.resize(row.units.size());
        for (std::size_t i = 0; i < row.units.size(); ++i) {
            const auto &[column, unit, seconds] = row.units[i];
            if (unit != ShownUnit::Percent && unit != ShownUnit::Clock)
                m_durationUnits.emplace(column, unit);
            if (unit == ShownUnit::Percent)
                cells[column] = m_shown[i] = row.cells[column] + '%';
            else if (const auto known = m_durationUnits.find(column); known != m_durationUnits.end())
                cells[column] = m_shown[i] =
                    storedNumberCell(std::round(seconds * 1000) / 1000 / secondsIn(known->second));
        }
    }

    void noteHiddenRows(RawTable &table, const std::vector<int> &hiddenLines) const
    {
        const bool skips = m_options.skipsHiddenRows;
        std::vector<std::string> lines;
        for (const int line : hiddenLines) {
            if (skips || std::ranges::binary_search(table.lines, line))
                lines.push_back(std::to_string(line));
        }
        table.reading.hasHiddenRows = !lines.empty();
        if (!lines.empty())
            table.noteGuess(
                fmt::format(
                    "The sheet hides {} ({}). {}", counted(std::ssize(lines), "row"), listInWords(lines),
                    skips ? "Hidden rows are left out."
                          : "Hidden rows are read like the others; --skip-hidden-rows leaves them out."),
                skips ? "Read them" : "Leave them out",
                [skips](ReadOptions &options) { options.skipsHiddenRows = !skips; });
    }

    void noteHiddenColumns(RawTable &table) const
    {
        std::vector<std::string> names;
        for (const RawColumn &column : table.columns) {
            if (column.isHidden)
                names.push_back(column.name.empty() ? "one with no name" : quotedCell(column.name));
        }
        if (names.empty())
            return;
        const std::string hides =
            fmt::format("The sheet hides {} ({}).", counted(std::ssize(names), "column"), listInWords(names));
        if (m_options.isTransposed)
            table.notices.push_back(hides + " They are read as cases, like the others.");
        else
            table.noteTidying(Tidying::HiddenColumns, hides + " Hidden columns are left out of the inputs.",
                              "Use them");
    }

    static void noteDurations(RawTable &table)
    {
        std::vector<std::string> columns;
        for (const RawColumn &column : table.columns) {
            if (!column.timeUnit.empty())
                columns.push_back(fmt::format("{} ({})", quotedCell(column.name), column.timeUnit));
        }
        if (!columns.empty())
            table.noteTidying(
                Tidying::CellFormats,
                fmt::format("Durations are read in the unit that the sheet shows: {}.", listInWords(columns)),
                "Read as stored");
    }

    const Workbook &m_book;
    int m_sheet;
    const ReadOptions &m_options;
    SheetShape m_shape;
    /// By column, that of its first duration.
    std::map<std::int64_t, ShownUnit> m_durationUnits;
    std::vector<std::string> m_shown;
};

} // namespace

Result<RawTable> readSheet(const Workbook &book, int sheet, const ReadOptions &options)
{
    return SheetReading(book, sheet, options).read();
}

} // namespace hunch
