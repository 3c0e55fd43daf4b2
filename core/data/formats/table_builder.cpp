#include "core/data/formats/table_builder.h"

#include "core/base/text.h"
#include "core/data/written_values.h"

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

} // namespace

Result<> TableBuilder::add(CellRow cells, int line)
{
    if (line <= m_options.skippedLines.value_or(0) || cellsUpToLastFilled(cells) == 0)
        return {};
    if (m_settled)
        return addCase(cells, line);
    HUNCH_CHECK(checkTableSize(1, cells.size()));
    m_leading.push_back({{cells.begin(), cells.end()}, line});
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
    const LeadingRow &first = m_leading[layout.firstRow];
    m_table.reading.hasHeader = layout.hasHeader;
    m_table.reading.skippedLines = first.line - 1;
    if (layout.firstRow > 0)
        m_table.notices.push_back(fmt::format(
            "The table starts on {} {}; the text above it ({}) is left out.", lineWord(), first.line,
            quotedCell(
                withoutNumberMark(*std::ranges::find_if_not(m_leading[0].cells, &std::string::empty)))));
    if (layout.hasHeader) {
        m_header = first.cells;
        if (layout.hasRowNames) {
            m_header.insert(m_header.begin(), "row name");
            m_table.notices.emplace_back("The header is one cell short, as R writes it, so the first cell of "
                                         "each row is taken as the row's name.");
        }
        m_fewestCells = cellsUpToLastFilled(m_header);
        HUNCH_CHECK(m_table.widenTo(m_header.size()));
        for (std::size_t i = 0; i < m_header.size(); ++i)
            m_table.columns[i].name = withoutNumberMark(m_header[i]);
    } else {
        for (const LeadingRow &row : std::span(m_leading).subspan(layout.firstRow)) {
            if (row.cells.size() == layout.usualCells)
                m_fewestCells = std::max(m_fewestCells, cellsUpToLastFilled(row.cells));
        }
        HUNCH_CHECK(m_table.widenTo(layout.usualCells));
    }
    for (const LeadingRow &row : std::span(m_leading).subspan(layout.firstRow + int(layout.hasHeader)))
        HUNCH_CHECK(addCase(std::vector<std::string_view>(row.cells.begin(), row.cells.end()), row.line));
    m_leading = {};
    return {};
}

bool TableBuilder::isNoCase(CellRow cells) const
{
    const bool isComment = cells[0].starts_with('#') && !m_isSheet && cells.size() != m_table.columns.size();
    return isComment || (m_header.size() > 1 && std::ranges::equal(cells, m_header));
}

Result<> TableBuilder::addCase(CellRow cells, int line)
{
    if (isNoCase(cells)) {
        m_skippedLines.push_back(std::to_string(line));
        return {};
    }
    const std::size_t filled = cellsUpToLastFilled(cells);
    if (m_isSheet)
        HUNCH_CHECK(m_table.widenTo(filled));
    else if (cells.size() < m_fewestCells || filled > m_table.columns.size())
        return raggedRow(line, cells.size(), m_fewestCells);
    return m_table.addRow(cells, line);
}

Result<RawTable> TableBuilder::finish()
{
    if (!m_settled && !m_leading.empty())
        HUNCH_CHECK(settleLayout());
    if (!m_skippedLines.empty())
        m_table.notices.push_back(fmt::format("Comments and repeats of the header are left out: {} {}.",
                                              lineWord(), listInWords(m_skippedLines)));
    // Trailing separators and a sheet's margins make columns with neither a name nor a value.
    const auto isMargin = [](const RawColumn &column) { return column.name.empty() && column.isEmpty(); };
    std::vector<RawColumn> &columns = m_table.columns;
    while (!columns.empty() && isMargin(columns.back()))
        columns.pop_back();
    if (m_table.reading.hasHeader)
        std::erase_if(columns, isMargin);
    else if (m_isSheet)
        columns.erase(columns.begin(), std::ranges::find_if_not(columns, isMargin));
    return std::move(m_table);
}

} // namespace hunch
