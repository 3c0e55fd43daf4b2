#include "core/table/formats/table_builder.h"

#include "core/base/text.h"
#include "core/table/formats/header_rows.h"
#include "core/table/formats/table_layout.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

template <typename Cells>
std::size_t cellsUpToLastFilled(const Cells &cells)
{
    std::size_t count = cells.size();
    while (count > 0 && cells[count - 1].empty())
        --count;
    return count;
}

std::string firstTextOf(const HeldRow &row)
{
    return quotedCell(withoutNumberMark(*std::ranges::find_if_not(row.cells, &std::string::empty)));
}

bool namesTotal(std::string_view cell)
{
    if (cell.ends_with(':'))
        cell.remove_suffix(1);
    constexpr std::array<std::string_view, 8> words{"TOTAL", "TOTALS",  "GRAND TOTAL", "SUM",
                                                    "MEAN",  "AVERAGE", "MEDIAN",      "SD"};
    return std::ranges::any_of(
        words, [&](std::string_view word) { return std::ranges::equal(cell, word, {}, asciiUpper); });
}

} // namespace

Result<> TableBuilder::add(CellRow cells, int line, std::span<const CellRange> merged)
{
    if (line <= m_options.skippedLines.value_or(0))
        return {};
    // In a sheet, or a single column, an empty row has no separators to show for itself.
    m_hasOneColumn = m_hasOneColumn && cells.size() <= 1;
    const bool gapsAreRows = m_options.keepsEmptyRows && (m_isSheet || m_hasOneColumn);
    if (cellsUpToLastFilled(cells) == 0) {
        if (cells.size() > 1 && !gapsAreRows)
            m_emptyLines.push_back(line);
        return {};
    }
    for (int gap = std::exchange(m_lastFilledLine, line) + 1; gapsAreRows && gap < line; ++gap) {
        HUNCH_CHECK(checkTableSize(gap, 1));
        m_emptyLines.push_back(gap);
    }
    if (m_settled)
        return addCase(cells, line, merged);
    HUNCH_CHECK(checkTableSize(1, cells.size()));
    m_leading.push_back({{cells.begin(), cells.end()}, line, {merged.begin(), merged.end()}});
    std::size_t bytes = 0;
    for (const std::string_view cell : cells)
        bytes += cell.size() + sizeof(std::string);
    constexpr std::size_t mostRows = 200;
    constexpr std::size_t mostBytes = 16 << 20;
    if (m_leading.size() >= mostRows || m_leading.size() * bytes > mostBytes)
        return settleLayout();
    return {};
}

Result<> TableBuilder::settleLayout()
{
    m_settled = true;
    const TableLayout layout = guessLayout(m_leading, m_options, m_isSheet);
    const HeldRow &first = m_leading[layout.firstRow];
    m_table.reading.hasHeader = layout.hasHeader;
    m_table.reading.skippedLines = first.line - 1;
    if (layout.firstRow > 0)
        m_table.notices.push_back(
            fmt::format("The table starts on {} {}; the text above it ({}) is left out.", lineWord(),
                        first.line, firstTextOf(m_leading[0])));
    if (layout.hasHeader) {
        HUNCH_CHECK(takeHeader(layout));
    } else {
        for (const HeldRow &row : std::span(m_leading).subspan(layout.firstRow)) {
            if (row.cells.size() == layout.usualCells)
                m_fewestCells = std::max(m_fewestCells, cellsUpToLastFilled(row.cells));
        }
        HUNCH_CHECK(m_table.widenTo(layout.usualCells));
    }
    const int firstCase =
        layout.firstRow + (layout.hasHeader ? layout.headerRows + layout.explainingRows : 0);
    for (const HeldRow &row : std::span(m_leading).subspan(firstCase))
        HUNCH_CHECK(
            addCase(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line, row.merged));
    m_leading = {};
    return {};
}

Result<> TableBuilder::takeHeader(const TableLayout &layout)
{
    const auto rows =
        std::span(m_leading).subspan(layout.firstRow, layout.headerRows + layout.explainingRows);
    m_header.assign(rows.begin(), rows.begin() + layout.headerRows);
    if (layout.hasRowNames) {
        m_header[0].cells.insert(m_header[0].cells.begin(), "row name");
        m_table.notices.emplace_back("The header is one cell short, as R writes it, so the first cell of "
                                     "each row is taken as the row's name.");
    }
    const std::vector<std::string> names = joinedNames(m_header);
    m_fewestCells = cellsUpToLastFilled(names);
    HUNCH_CHECK(m_table.widenTo(names.size()));
    for (std::size_t i = 0; i < names.size(); ++i)
        m_table.columns[i].name = names[i];
    m_table.reading.headerRows = layout.headerRows;
    if (layout.headerRows > 1 && !m_options.headerRows) {
        m_table.noteGuess(
            fmt::format(
                "The names of the columns are joined from {}s {} to {} (--header-rows sets how many).",
                lineWord(), rows[0].line, m_header.back().line),
            "Use the first row", [](ReadOptions &options) { options.headerRows = 1; });
        if (!m_options.isTransposed)
            m_table.overrulings.push_back({m_table.notices.back(), "Use the last row",
                                           [above = m_header.back().line - 1](ReadOptions &options) {
                                               options.skippedLines = above;
                                               options.headerRows = 1;
                                           }});
    }
    if (layout.explainingRows == 0)
        return {};
    const int line = rows[layout.headerRows].line;
    m_table.noteGuess(
        layout.explainingRows == 1
            ? fmt::format(
                  "The row below the header ({} {}) has words where the others have numbers. It is taken "
                  "for units and left out.",
                  lineWord(), line)
            : fmt::format(
                  "The rows below the header ({}s {} to {}) have words where the others have numbers. "
                  "They are taken for explanations and left out.",
                  lineWord(), line, rows.back().line),
        "Read as cases", [count = layout.headerRows](ReadOptions &options) { options.headerRows = count; });
    return {};
}

bool TableBuilder::isNoCase(CellRow cells) const
{
    const bool isComment = cells[0].starts_with('#') && !m_isSheet && cells.size() != m_table.columns.size();
    return isComment || std::ranges::any_of(m_header, [&](const HeldRow &row) {
               return row.cells.size() > 1 && std::ranges::equal(cells, row.cells);
           });
}

bool TableBuilder::isHeading(CellRow cells, std::span<const CellRange> merged) const
{
    return merged.size() == 1 && std::ranges::count(cells, "") + 1 == std::ssize(cells) &&
           merged[0].left < std::ssize(cells) && !cells[merged[0].left].empty() &&
           merged[0].right - merged[0].left >= std::max<long>(2, std::ssize(m_table.columns) / 2);
}

/// Headings such as "Patients" and "Controls" may be all that tells the classes apart.
void TableBuilder::addSections()
{
    std::vector<std::string> texts;
    RawColumn sections;
    sections.name = "section";
    sections.appendEmpty(m_headings[0].first);
    int used = 0;
    for (std::size_t i = 0; i < m_headings.size(); ++i) {
        const auto &[first, text] = m_headings[i];
        const int end = i + 1 < m_headings.size() ? m_headings[i + 1].first : m_table.rowCount();
        texts.push_back(quotedCell(text));
        used += end > first;
        constexpr std::size_t longestHeading = 200;
        for (int row = first; row < end; ++row)
            sections.append(text.size() <= longestHeading ? text : texts.back());
    }
    if (used > 1)
        m_table.columns.push_back(std::move(sections));
    m_table.noteTidying(Tidying::MergedCells,
                        fmt::format("Rows merged across the table ({}) are not cases{}.",
                                    listInWords(texts, 4),
                                    used > 1 ? "; they fill the column \"section\"" : ""),
                        "Read as cases");
}

Result<> TableBuilder::addCase(CellRow cells, int line, std::span<const CellRange> merged)
{
    if (isNoCase(cells)) {
        m_skippedLines.push_back(std::to_string(line));
        return {};
    }
    if (isHeading(cells, merged)) {
        m_headings.emplace_back(m_table.rowCount(), withoutNumberMark(cells[merged[0].left]));
        return {};
    }
    const bool isFooter = mayBeFooter(cells, line);
    m_lastLine = line;
    if (isFooter) {
        m_footer.push_back({{cells.begin(), cells.end()}, line});
        return {};
    }
    for (const HeldRow &row : std::exchange(m_footer, {})) {
        m_totalsAreValues = true;
        HUNCH_CHECK(store(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line));
    }
    return store(cells, line);
}

bool TableBuilder::mayBeFooter(CellRow cells, int line) const
{
    constexpr std::size_t longestFooter = 20;
    if (m_table.rowCount() < 2 || m_table.columns.size() < 3 || m_footer.size() >= longestFooter)
        return false;
    const std::string_view label = *std::ranges::find_if_not(cells, &std::string_view::empty);
    const auto numbers = [&] { return std::ranges::count_if(cells, isNumberCell); };
    const auto filled = [&] { return std::ssize(cells) - std::ranges::count(cells, ""); };
    if (!m_totalsAreValues && namesTotal(label) && numbers() >= 2 && numbers() + 1 == filled())
        return m_footer.empty() || std::ranges::count(m_footer.back().cells, label) == 0;
    const bool standsApart = line > m_lastLine + 1 || !m_footer.empty();
    return standsApart && filled() == 1 && numbers() == 0;
}

Result<> TableBuilder::passEmptyRowsBefore(int line)
{
    for (; !m_emptyLines.empty() && m_emptyLines.front() < line; m_emptyLines.pop_front()) {
        if (m_emptyLines.front() <= m_table.reading.skippedLines)
            continue;
        if (m_options.keepsEmptyRows)
            HUNCH_CHECK(
                m_table.addRow(std::vector<std::string_view>(m_table.columns.size()), m_emptyLines.front()));
        else
            m_skippedLines.push_back(std::to_string(m_emptyLines.front()));
    }
    return {};
}

Result<> TableBuilder::store(CellRow cells, int line)
{
    HUNCH_CHECK(passEmptyRowsBefore(line));
    const std::size_t filled = cellsUpToLastFilled(cells);
    if (m_isSheet)
        HUNCH_CHECK(m_table.widenTo(filled));
    else if (cells.size() < m_fewestCells || filled > m_table.columns.size())
        return raggedRow(line, cells.size(), m_fewestCells);
    return m_table.addRow(cells, line);
}

Result<RawTable> TableBuilder::finish(const std::function<void(std::span<RawColumn>)> &annotate)
{
    if (!m_settled && !m_leading.empty())
        HUNCH_CHECK(settleLayout());
    if (m_options.keepsEmptyRows && m_footer.empty())
        HUNCH_CHECK(passEmptyRowsBefore(std::numeric_limits<int>::max()));
    if (!m_skippedLines.empty())
        m_table.notices.push_back(
            fmt::format("Empty rows, comments and repeats of the header are left out: {} {}.", lineWord(),
                        listInWords(m_skippedLines)));
    if (!m_footer.empty())
        m_table.notices.push_back(
            fmt::format("The totals or notes from {} {} on ({}) are not cases and are left out.", lineWord(),
                        m_footer[0].line, firstTextOf(m_footer[0])));
    // Trailing separators and a sheet's margins make columns with neither a name nor a value.
    const auto isMargin = [](const RawColumn &column) { return column.name.empty() && column.isEmpty(); };
    std::vector<RawColumn> &columns = m_table.columns;
    if (annotate)
        annotate(columns);
    while (!columns.empty() && isMargin(columns.back()))
        columns.pop_back();
    if (m_table.reading.hasHeader)
        std::erase_if(columns, isMargin);
    else if (m_isSheet)
        columns.erase(columns.begin(), std::ranges::find_if_not(columns, isMargin));
    if (!m_headings.empty())
        addSections();
    return std::move(m_table);
}

} // namespace hunch
