#include "core/base/text.h"
#include "core/table/formats/table_layout.h"
#include "core/table/formats/tidying.h"
#include "core/table/typing/kind_guess.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// The share of numbers among a column's first cells that are not missing.
double shareOfNumbers(const RawColumn &column, int rowCount)
{
    RawColumn::Cursor cursor(column);
    int present = 0;
    int numbers = 0;
    for (int row = 0; row < std::min(rowCount, 200); ++row) {
        const std::string_view cell = cursor.next();
        present += !isMissingWord(cell);
        numbers += isNumberCell(cell);
    }
    return present == 0 ? 0 : double(numbers) / present;
}

/// Whether the corner of the table says that its rows are things measured.
bool namesMeasurements(std::string_view corner)
{
    const std::vector<std::string> words = wordsOfName(corner);
    return foldCase(corner) == "id_ref" || std::ranges::any_of(words, [](std::string_view word) {
               word.remove_suffix(word.ends_with('s') ? 1 : 0);
               return isAmong(word, {"gene", "geneid", "probe", "probeset", "transcript", "protein",
                                     "metabolite", "mirna", "otu", "asv", "taxon", "taxa", "feature",
                                     "variable", "analyte", "parameter"});
           });
}

/// Whether the columns look like samples: numbers, but for rows of words such as their group.
bool columnsAreAlike(const RawTable &table)
{
    constexpr std::size_t columnsTried = 12;
    const auto tried =
        std::span(table.columns).last(std::clamp<std::size_t>(table.columns.size() / 2, 4, columnsTried));
    std::vector<int> words(std::min(table.rowCount(), 200));
    for (const RawColumn &column : tried) {
        if (shareOfNumbers(column, table.rowCount()) < 0.5)
            return false;
        RawColumn::Cursor cursor(column);
        for (int &count : words) {
            const std::string_view cell = cursor.next();
            count += !isMissingWord(cell) && !isNumberCell(cell);
        }
    }
    return namesMeasurements(table.columns[0].name) || (idNameOf(table.columns[0].name) != IdName::OfCase &&
                                                        std::ranges::count(words, int(tried.size())) > 0);
}

} // namespace

Result<RawTable> transposed(RawTable table)
{
    if (table.columns.size() < 2)
        return fail(
            "A table of one column cannot be transposed: it needs a column of names and one for each case.");
    std::vector<RawColumn> &old = table.columns;
    // Columns that describe the rows, such as a gene's symbol, stand before the samples.
    std::size_t first = 1;
    std::vector<std::string> described;
    const bool samplesAreNumbers = shareOfNumbers(old.back(), table.rowCount()) >= 0.5;
    while (samplesAreNumbers && shareOfNumbers(old[first], table.rowCount()) < 0.1)
        described.push_back(quotedCell(old[first++].name));
    RawTable turned{.reading = table.reading,
                    .notices = table.notices,
                    .overrulings = table.overrulings,
                    .isTransposed = true};
    if (!described.empty())
        turned.notices.push_back(
            fmt::format("Columns without numbers ({}) are taken to describe the rows, and are left out.",
                        listInWords(described)));
    const bool hasNames = std::exchange(turned.reading.hasHeader, true);
    turned.reading.outcome.clear();
    HUNCH_CHECK(checkTableSize(old.size() - first, table.rowCount() + 1));
    HUNCH_CHECK(turned.widenTo(table.rowCount() + int(hasNames)));
    const auto cellsOf = [&](const RawColumn &column) {
        std::vector<std::string_view> cells = column.cells();
        if (hasNames)
            cells.insert(cells.begin(), column.name);
        return cells;
    };
    const std::vector<std::string_view> names = cellsOf(old[0]);
    for (std::size_t i = 0; i < names.size(); ++i)
        turned.columns[i].name = withoutNumberMark(names[i]);
    if (hasNames && (isAmong(names[0], {"", "row name"}) || namesMeasurements(names[0])))
        turned.columns[0].name = "sample";
    for (std::size_t i = first; i < old.size(); ++i) {
        HUNCH_CHECK(turned.addRow(cellsOf(old[i]), int(i) + 1));
        old[i].release();
    }
    return turned;
}

void suggestTransposing(RawTable &table)
{
    const bool listsEffects = std::ranges::any_of(table.columns, [](const RawColumn &column) {
        return isAmong(foldCase(column.name), {"importance", "direction", "ratio", "difference"});
    });
    if (table.columns.size() < 5 || listsEffects ||
        shareOfNumbers(table.columns[0], table.rowCount()) > 0.5 || !columnsAreAlike(table))
        return;
    table.noteGuess(
        fmt::format("The rows look like measurements and the columns like cases, such as {}. If so, "
                    "transpose the table (--transpose).",
                    quotedCell(table.columns.back().name)),
        "Transpose", [](ReadOptions &options) { options.isTransposed = true; });
}

} // namespace hunch
