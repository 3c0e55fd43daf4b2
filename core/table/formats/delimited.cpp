#include "core/base/text.h"
#include "core/table/formats/cell_splitter.h"
#include "core/table/formats/readers.h"
#include "core/table/formats/table_builder.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// Whether a cell suggests that another character is the separator.
bool holdsOtherSeparator(std::string_view cell)
{
    if (cell.find_first_of(",;\t") != std::string_view::npos)
        return !parseWrittenNumber(cell);
    const std::size_t space = cell.find(' ');
    return space != std::string_view::npos && parseNumber(cell.substr(0, space)) &&
           !parseWrittenNumber(cell) && parseWrittenNumber(cell.substr(cell.rfind(' ')));
}

/// The share of the first rows that have the usual number of cells, less a little for cells that look
/// unsplit.
double separatorScore(std::string_view text, char separator, int skippedLines)
{
    constexpr std::size_t mostRows = 100;
    constexpr std::size_t mostBytes = 1 << 20;
    CellSplitter splitter({.separators = {separator}}, text);
    std::vector<std::size_t> counts;
    double unsplit = 0;
    while (!splitter.atEnd() && counts.size() < mostRows &&
           (splitter.position() < mostBytes || counts.size() < 3)) {
        const Result<CellRow> row = splitter.nextRow();
        if (!row)
            break;
        const bool isEmpty = std::ranges::all_of(*row, &std::string_view::empty);
        const bool isComment = row->front().starts_with('#') && !splitter.atEnd();
        if (isEmpty || isComment || splitter.line() <= skippedLines)
            continue;
        counts.push_back(row->size());
        unsplit += double(std::ranges::count_if(*row, holdsOtherSeparator)) / double(row->size());
    }
    // Titles have one cell, so they do not count against a separator unless they are most of the file.
    const auto rows = double(counts.size());
    std::erase(counts, 1);
    if (double(counts.size()) * (separator == ' ' ? 1.5 : 3) < rows || counts.empty())
        return 0;
    return (double(std::ranges::count(counts, usualCount(counts))) - 0.5 * unsplit) / rows;
}

/// 0 for a table of one column.
char guessSeparator(std::string_view text, int skippedLines)
{
    char best = 0;
    double bestScore = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        // Spaces occur in any text, so they must do clearly better.
        const double handicap = separator == ' ' ? (best ? 0.1 : 0.5) : 0;
        if (const double score = separatorScore(text, separator, skippedLines) - handicap;
            score > bestScore) {
            best = separator;
            bestScore = score;
        }
    }
    return best;
}

/// Excel's own first line, "sep=;".
std::optional<char> takeDeclaredSeparator(std::string_view &text)
{
    std::string_view rest = text;
    const std::string_view line = takeLine(rest);
    if (line.size() != 5 || !line.starts_with("sep="))
        return std::nullopt;
    text.remove_prefix(line.size());
    return line.back();
}

} // namespace

Result<RawTable> readDelimited(std::string_view text, const ReadOptions &options, const Task &task)
{
    // DOS's mark for the end of a file.
    text.remove_suffix(text.ends_with('\x1a') ? 1 : 0);
    const std::optional<char> declared = takeDeclaredSeparator(text);
    const char separator = options.separator ? *options.separator
                           : declared        ? *declared
                                             : guessSeparator(text, options.skippedLines.value_or(0));
    CellSplitter splitter({.separators = std::string(separator ? 1 : 0, separator)}, text);
    TableBuilder builder(options, false);
    while (!splitter.atEnd()) {
        HUNCH_TRY(const CellRow row, splitter.nextRow());
        HUNCH_CHECK(builder.add(row, splitter.line()));
        HUNCH_CHECK(builder.soFar().noteProgress(task, splitter.position(), text.size()));
    }
    HUNCH_TRY(RawTable table, builder.finish());
    table.reading.format = "delimited text";
    table.reading.separator = separator;
    return table;
}

} // namespace hunch
