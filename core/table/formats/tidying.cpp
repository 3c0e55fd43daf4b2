#include "core/table/formats/tidying.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/formats/spreadsheets/number_format.h"
#include "core/table/formats/table_layout.h"
#include "core/table/typing/kind_guess.h"
#include "core/table/written_values.h"

#include <cmath>
#include <unordered_set>

namespace hunch {
namespace {

bool holdsText(const RawColumn &column, std::string_view text)
{
    return column.bytes().find(text) != std::string_view::npos;
}

/// Where only some cells of a column are percentages, 0.42 among them means 42%, and 4200% among plain
/// numbers is 42 in a cell with the wrong format. Gives whether it changed a value.
bool putOnOneScale(RawColumn &column, char decimalMark)
{
    std::vector<std::string_view> cells = column.cells();
    // Percentages that are typed as text are read with the other units.
    if (std::ranges::none_of(cells, [](std::string_view cell) {
            return cell.starts_with(storedNumberMark) && cell.ends_with('%');
        }))
        return false;
    const auto numberOf = [&](std::string_view cell) {
        const auto number = parseWrittenNumber(withoutNumberMark(cell),
                                               cell.starts_with(storedNumberMark) ? '.' : decimalMark);
        return number && !number->isBound && number->value != 0 ? std::optional(number->value) : std::nullopt;
    };
    std::vector<double> plain;
    std::vector<double> shown;
    for (const std::string_view cell : cells) {
        if (const std::optional<double> number = numberOf(cell))
            (cell.ends_with('%') ? shown : plain).push_back(std::abs(*number));
    }
    const double usualShown = upperMedian(shown);
    const double usualPlain = upperMedian(plain);
    const bool differs = usualPlain > 0 && usualShown > 10 * usualPlain;
    const bool plainAreFractions = differs && usualPlain <= 1;
    std::vector<std::string> rescaled(cells.size());
    bool hasChanged = false;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        std::string_view &cell = cells[row];
        const bool isShown = cell.ends_with('%');
        const std::optional<double> number = differs ? numberOf(cell) : std::nullopt;
        if (number && (plainAreFractions ? !isShown && std::abs(*number) <= std::max(1.0, usualShown / 10)
                                         : isShown && usualShown > 100)) {
            cell = rescaled[row] = storedNumberCell(isShown ? *number / 100 : *number * 100);
            hasChanged = true;
        } else if (isShown && cell.starts_with(storedNumberMark)) {
            cell.remove_suffix(1);
        }
    }
    column.assign(cells);
    return hasChanged;
}

void settlePercentages(RawTable &table, const ReadOptions &options)
{
    std::vector<std::string> names;
    for (RawColumn &column : table.columns) {
        if (holdsText(column, std::string_view("%\0", 2)) &&
            putOnOneScale(column, options.decimalMark.value_or('.')))
            names.push_back(quotedCell(column.name));
    }
    if (!names.empty())
        table.noteTidying(
            Tidying::CellFormats,
            fmt::format("Only some cells of {} are written as percentages. All are put on one scale, "
                        "on which 0.42 and 42% are both 42.",
                        listInWords(names)),
            "Read as shown");
}

/// Whether each value stands once, at the head of a run of blanks: merged cells, once saved as text.
bool headsRuns(const std::vector<std::string_view> &cells, bool isId)
{
    std::unordered_set<std::string_view> seen;
    std::size_t runs = 0;
    for (std::size_t row = 0; row < cells.size(); ++row) {
        if (cells[row].empty())
            continue;
        if (!seen.insert(cells[row]).second || (!isId && isNumberCell(cells[row])))
            return false;
        runs += row + 1 < cells.size() && cells[row + 1].empty();
    }
    return !cells[0].empty() && runs >= 2 && runs * 2 >= seen.size() &&
           (isId || seen.size() * 3 <= cells.size());
}

void fillDownLabels(RawTable &table)
{
    constexpr int fewestRows = 8;
    constexpr std::size_t columnsTried = 3;
    std::vector<std::string> names;
    for (std::size_t i = 0;
         i < columnsTried && i + 1 < table.columns.size() && table.rowCount() >= fewestRows; ++i) {
        RawColumn &column = table.columns[i];
        const bool isId = idNameOf(column.name) != IdName::No;
        // Further right, a column of rare remarks would look the same.
        if ((!isId && names.size() < i) || !holdsText(column, std::string_view("\0\0", 2)))
            continue;
        std::vector<std::string_view> cells = column.cells();
        if (!headsRuns(cells, isId))
            continue;
        for (std::size_t row = 1; row < cells.size(); ++row)
            cells[row] = cells[row].empty() ? cells[row - 1] : cells[row];
        constexpr std::size_t longestLabel = 200;
        if (std::ranges::max(cells, {}, &std::string_view::size).size() > longestLabel)
            continue;
        column.assign(cells);
        names.push_back(quotedCell(column.name));
    }
    if (!names.empty())
        table.noteTidying(
            Tidying::MergedCells,
            fmt::format("Each value of {} is written once, so it is taken to hold for the blanks below it.",
                        listInWords(names)),
            "Leave them blank");
}

} // namespace

Result<RawTable> tidied(RawTable table, const ReadOptions &options)
{
    if (options.isTransposed) {
        HUNCH_TRY(table, transposed(std::move(table)));
    }
    // The other formats are written by programs, which declare what they hold.
    if (table.columns.empty() ||
        (table.reading.sheet.empty() && !table.reading.separator && table.columns.size() > 1))
        return table;
    if (options.tidies(Tidying::RepeatRows))
        HUNCH_CHECK(joinRepeatRows(table));
    if (options.tidies(Tidying::CellFormats) && !table.reading.sheet.empty())
        settlePercentages(table, options);
    if (options.tidies(Tidying::Summaries) && !options.keepsEmptyRows)
        dropFootnotes(table);
    if (options.tidies(Tidying::Summaries)) {
        dropSubtotals(table);
        dropSummaryRows(table);
    }
    if (options.tidies(Tidying::MergedCells) && !options.keepsEmptyRows)
        fillDownLabels(table);
    if (!options.isTransposed)
        suggestTransposing(table);
    return table;
}

} // namespace hunch
