#include "core/table/formats/table_layout.h"

#include "core/base/text.h"
#include "core/table/formats/header_rows.h"
#include "core/table/formats/raw_table.h"
#include "core/table/sequence.h"
#include "core/table/written_values.h"

#include <cmath>
#include <map>
#include <set>

namespace hunch {
namespace {

using HeldRows = std::span<const HeldRow>;

std::size_t filledCells(const HeldRow &row)
{
    return row.cells.size() - std::ranges::count(row.cells, "");
}

/// A name among numbers outweighs a few names that are themselves numbers, such as years.
constexpr int nameAmongValues = 4;

/// Above 0 when the column's first cell is unlike the others, as a name is; below 0 when it is one of them.
int voteOnHeader(HeldRows rows, std::size_t column)
{
    const std::string_view first = leadingCell(rows[0], column);
    if (isMissingWord(first))
        return first == "?" ? -1 : 0;
    const std::vector<std::string> &cells = rows[0].cells;
    const bool hasDistinctCells = cells.size() > 1 && std::ranges::count(cells, cells[column]) == 1;
    int present = 0;
    int values = 0;
    std::set<std::string_view> distinct;
    for (const HeldRow &row : rows.subspan(1)) {
        const std::string_view cell = leadingCell(row, column);
        const bool repeatsHeader = cell == first && hasDistinctCells && row.cells == rows[0].cells;
        if (!isMissingWord(cell) && !repeatsHeader) {
            ++present;
            values += looksLikeValue(cell);
            distinct.insert(cell);
        }
    }
    if (looksLikeValue(first))
        return first.find_first_of(".,") == std::string_view::npos ? -1 : -2;
    if (present > 0 && values * 5 >= present * 4)
        return nameAmongValues;
    if (distinct.contains(first))
        return -1;
    return int(std::ssize(distinct) * 3 <= present);
}

/// Names such as 0, 1, 2, … or the wavelengths of a spectrum, with at most a few words beside them.
bool isEvenlyNumbered(const HeldRow &row)
{
    std::vector<double> numbers;
    for (const std::string &cell : row.cells) {
        if (const auto number = parseNumber(withoutNumberMark(cell)))
            numbers.push_back(*number);
    }
    if (numbers.size() < 4 || numbers[0] == numbers[1])
        return false;
    const double step = numbers[1] - numbers[0];
    return std::ranges::adjacent_find(numbers, [&](double a, double b) {
               return std::abs(b - a - step) > 0.02 * std::abs(step);
           }) == numbers.end();
}

int headerVotes(HeldRows rows)
{
    // The outer columns are where ids and outcomes stand.
    constexpr std::size_t columnsAtEachEnd = 100;
    const std::size_t width = rows[0].cells.size();
    const bool numbered = isEvenlyNumbered(rows[0]);
    int votes = 0;
    int votesFor = 0;
    for (std::size_t column = 0; column < width; ++column) {
        if (column >= columnsAtEachEnd && column + columnsAtEachEnd < width)
            continue;
        const int vote = voteOnHeader(rows, column);
        votes += vote;
        votesFor += std::max(vote, 0);
    }
    const bool countsFromZero = leadingCell(rows[0], 0) == "0" && leadingCell(rows[0], 1) == "1";
    return numbered && (votesFor > 0 || countsFromZero || width >= 10) ? std::max(votesFor, 1) : votes;
}

bool headsNumbers(HeldRows rows)
{
    return countHeadedNumbers(rows) >= 2;
}

/// Notes above a sheet's table may fill most of a row; the header below them fills more.
int fullerHeaderBelow(HeldRows rows)
{
    constexpr int rowsTried = 5;
    int header = 0;
    for (int i = 1; i < std::min<int>(rowsTried, int(rows.size())); ++i) {
        if (filledCells(rows[i]) > filledCells(rows[header]) && headsNumbers(rows.subspan(i)))
            header = i;
    }
    return header;
}

/// A row above the table has one cell, or is a comment, or is unlike the rows below while a header follows
/// it.
int countTitleRows(HeldRows rows, std::size_t usualCells, bool isSheet)
{
    constexpr int mostTitleRows = 60;
    std::size_t fullest = 0;
    for (const HeldRow &row : rows)
        fullest = std::max(fullest, filledCells(row));
    int titles = 0;
    for (int i = 0; i + 1 < std::ssize(rows) && i < mostTitleRows; ++i) {
        const HeldRow &row = rows[i];
        const bool fits = isSheet || row.cells.size() == usualCells;
        const bool isLoneCell =
            filledCells(row) == 1 && fullest > 1 && (fullest > 2 || !row.cells[0].empty());
        if (titles == i && (isLoneCell || (row.cells[0].starts_with('#') && !fits))) {
            titles = i + 1;
            continue;
        }
        const HeldRow &next = rows[i + 1];
        const bool standsApart = !fits || next.line > row.line + 1 || row.cells[0].starts_with('#') ||
                                 filledCells(row) * 3 <= fullest * 2;
        if (!standsApart)
            break;
        const bool nextIsWhole =
            filledCells(next) * 3 > fullest * 2 && (isSheet || next.cells.size() + 1 >= usualCells);
        if (!nextIsWhole)
            continue;
        // Among few rows of words alone, any row could pass for a header.
        if (i + 2 < std::ssize(rows) && headerVotes(rows.subspan(i + 1)) > 0 &&
            std::ranges::count_if(next.cells, looksLikeValue) * 2 < std::ssize(next.cells))
            titles = i + 1;
        else
            break;
    }
    return titles;
}

bool startsWithRowNames(HeldRows rows, std::size_t usualCells)
{
    if (rows.size() < 2 || usualCells < 3 || rows[0].cells.size() + 1 != usualCells)
        return false;
    std::set<std::string_view> names;
    const bool lastIsUsed =
        std::ranges::any_of(rows.subspan(1), [](const HeldRow &row) { return !row.cells.back().empty(); });
    return lastIsUsed && std::ranges::none_of(rows[0].cells, looksLikeValue) &&
           std::ranges::all_of(rows.subspan(1),
                               [&](const HeldRow &row) {
                                   const std::optional<double> number = parseNumber(row.cells[0]);
                                   // R numbers the rows, and a subset keeps its numbers.
                                   const bool isName = !number || row.line != rows[1].line ||
                                                       (*number >= 1 && *number == std::floor(*number));
                                   return isName && row.cells.size() == usualCells &&
                                          names.insert(row.cells[0]).second;
                               }) &&
           rows.size() > 3;
}

} // namespace

std::string_view leadingCell(const HeldRow &row, std::size_t column)
{
    return column < row.cells.size() ? withoutNumberMark(row.cells[column]) : std::string_view();
}

bool isNumberCell(std::string_view cell)
{
    return parseWrittenNumber(withoutNumberMark(cell)).has_value();
}

bool looksLikeValue(std::string_view cell)
{
    cell = withoutNumberMark(cell);
    return isNumberCell(cell) || looksLikeDate(cell) || looksLikeLongSequence(cell);
}

int countHeadedNumbers(std::span<const HeldRow> rows)
{
    constexpr std::size_t columnsTried = 100;
    if (rows.size() < 3 || std::ranges::any_of(rows[0].cells, looksLikeValue))
        return 0;
    int headed = 0;
    for (std::size_t column = 0; column < std::min(rows[0].cells.size(), columnsTried); ++column) {
        const int vote = voteOnHeader(rows, column);
        if (vote < 0)
            return 0;
        headed += vote == nameAmongValues;
    }
    return headed;
}

std::size_t usualCount(const std::vector<std::size_t> &counts)
{
    std::map<std::size_t, long> uses;
    std::pair<long, std::size_t> usual;
    for (const std::size_t count : counts)
        usual = std::max(usual, {++uses[count], count});
    return usual.second;
}

TableLayout guessLayout(std::span<const HeldRow> rows, const ReadOptions &options, bool isSheet)
{
    std::vector<std::size_t> counts;
    for (const HeldRow &row : rows) {
        if (!row.cells[0].starts_with('#') || &row == &rows.back())
            counts.push_back(row.cells.size());
    }
    TableLayout layout{.usualCells = usualCount(counts)};
    if (!options.skippedLines)
        layout.firstRow = countTitleRows(rows, layout.usualCells, isSheet);
    if (!options.skippedLines && isSheet)
        layout.firstRow += fullerHeaderBelow(rows.subspan(layout.firstRow));
    const HeldRows table = rows.subspan(layout.firstRow);
    layout.hasRowNames =
        !isSheet && options.hasHeader.value_or(true) && startsWithRowNames(table, layout.usualCells);
    layout.hasHeader = options.hasHeader.value_or(layout.hasRowNames || options.headerRows ||
                                                  options.isTransposed || headerVotes(table) >= 0);
    if (!layout.hasHeader || options.headerRows == 1 || (options.isTransposed && !options.headerRows))
        return layout;
    if (options.tidies(Tidying::HeaderRows) && !layout.hasRowNames)
        findHeaderRows(rows, layout);
    else
        layout.explainingRows = headsNumbers(table.subspan(1));
    if (options.headerRows) {
        layout.headerRows = std::min(*options.headerRows, int(rows.size()) - layout.firstRow);
        layout.explainingRows = 0;
    }
    return layout;
}

} // namespace hunch
