#pragma once

#include "core/table/formats/raw_table.h"

#include <deque>

namespace hunch {

/// Takes the next line off `text`, whichever of LF, CRLF and CR ends it.
std::string_view takeLine(std::string_view &text);

struct CellDialect {
    /// Any of them ends a cell. With a space among them, a run of them counts as one.
    std::string separators = ",";
    /// Starts a comment where it is not in quotes; 0 for none.
    char comment = 0;
    /// Inside quotes, a backslash takes the next character as it is.
    bool backslashEscapes = false;
    /// A cell of this alone, unquoted, is empty; 0 for none.
    char missingMark = 0;
};

/// Splits text into rows of trimmed cells, for delimited text, ARFF and C4.5 alike. Cells are views of the
/// text wherever they can be. Quoting follows RFC 4180; R's backslashes and single quotes serve where that
/// fails.
class CellSplitter
{
public:
    explicit CellSplitter(CellDialect dialect, std::string_view text = {}, int firstLine = 1);

    void restart(std::string_view text, int firstLine);
    bool atEnd() const { return m_at >= m_text.size(); }
    std::size_t position() const { return m_at; }
    /// Valid until the next call. An empty line is one empty cell.
    Result<CellRow> nextRow();
    /// Where the last row began.
    int line() const { return m_rowLine; }

private:
    enum class Letter : std::uint8_t { Plain, Separator, RowEnd };

    Letter letterAt(std::size_t at) const
    {
        return at < m_text.size() ? m_letters[std::uint8_t(m_text[at])] : Letter::RowEnd;
    }
    Result<> splitRow(bool singleQuotes);
    std::size_t pastPadding(std::size_t at) const;
    void skipSeparatorRun();
    void takePlainCell();
    Result<> takeQuotedCell();
    std::size_t closingQuote(bool backslashEscapes) const;
    std::string_view unescaped(std::string_view inner, char quote, bool backslashEscapes);

    CellDialect m_dialect;
    bool m_mergesSeparators;
    std::array<Letter, 256> m_letters{};
    std::string_view m_text;
    std::size_t m_at = 0;
    int m_line = 1;
    int m_rowLine = 1;
    bool m_metSingleQuote = false;
    std::vector<std::string_view> m_cells;
    std::deque<std::string> m_unescaped;
};

/// The cells of one line, without the empty ones.
Result<std::vector<std::string>> splitCells(std::string_view line, const CellDialect &dialect,
                                            int lineNumber);

} // namespace hunch
