#pragma once

#include "core/table/formats/raw_table.h"
#include "core/table/formats/table_layout.h"

#include <deque>

namespace hunch {

/// Makes a table from the rows of a text file or a sheet. It holds back the first rows until it has found the
/// title, the header and the width.
class TableBuilder
{
public:
    /// A sheet's rows have no fixed length, while a text file's must all be as long as its header.
    TableBuilder(ReadOptions options, bool isSheet) : m_options(std::move(options)), m_isSheet(isSheet) {}

    /// Takes trimmed cells, and the merged ranges that reach into their row.
    Result<> add(CellRow cells, int line, std::span<const CellRange> merged = {});
    RawTable &soFar() { return m_table; }
    /// `annotate` gets the columns while they still stand as in the file, margins and all.
    Result<RawTable> finish(const std::function<void(std::span<RawColumn>)> &annotate = {});

private:
    Result<> settleLayout();
    Result<> takeHeader(const TableLayout &layout);
    Result<> addCase(CellRow cells, int line, std::span<const CellRange> merged);
    bool isHeading(CellRow cells, std::span<const CellRange> merged) const;
    void addSections();
    Result<> passEmptyRowsBefore(int line);
    Result<> store(CellRow cells, int line);
    bool isNoCase(CellRow cells) const;
    bool mayBeFooter(CellRow cells, int line) const;
    std::string_view lineWord() const { return m_isSheet ? "row" : "line"; }

    ReadOptions m_options;
    bool m_isSheet;
    std::vector<HeldRow> m_leading;
    bool m_settled = false;
    std::vector<HeldRow> m_header;
    /// Headings merged across the table, each with the number of cases above it.
    std::vector<std::pair<int, std::string>> m_headings;
    std::size_t m_fewestCells = 0;
    std::vector<std::string> m_skippedLines;
    /// Lines of nothing but separators, since the last case.
    std::deque<int> m_emptyLines;
    /// Rows like totals or notes, held back until it is known that no case follows them.
    std::vector<HeldRow> m_footer;
    bool m_totalsAreValues = false;
    int m_lastLine = 0;
    int m_lastFilledLine = 0;
    bool m_hasOneColumn = true;
    RawTable m_table;
};

} // namespace hunch
