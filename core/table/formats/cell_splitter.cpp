#include "core/table/formats/cell_splitter.h"

#include "core/table/limits.h"

#include <algorithm>

namespace hunch {
namespace {

bool isLineBreak(char letter)
{
    return letter == '\n' || letter == '\r';
}

int lineBreaksIn(std::string_view text)
{
    return int(std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')));
}

} // namespace

std::string_view takeLine(std::string_view &text)
{
    const std::string_view line(text.begin(), std::ranges::find_if(text, isLineBreak));
    text.remove_prefix(line.size());
    // Python on Windows ends the lines of a CSV file with two CRs and an LF.
    text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

CellSplitter::CellSplitter(CellDialect dialect, std::string_view text, int firstLine)
    : m_dialect(std::move(dialect)), m_mergesSeparators(m_dialect.separators.find(' ') != std::string::npos)
{
    for (const char separator : m_dialect.separators + (m_mergesSeparators ? "\t" : ""))
        m_letters[std::uint8_t(separator)] = Letter::Separator;
    for (const char end : {'\n', '\r', m_dialect.comment})
        m_letters[std::uint8_t(end)] = Letter::RowEnd;
    restart(text, firstLine);
}

void CellSplitter::restart(std::string_view text, int firstLine)
{
    m_text = text;
    m_at = 0;
    m_line = firstLine;
    m_cells.clear();
}

Result<CellRow> CellSplitter::nextRow()
{
    const std::size_t start = m_at;
    const std::size_t widthAbove = m_cells.size();
    m_rowLine = m_line;
    m_metSingleQuote = false;
    // In '80s,7,5' the apostrophes quote nothing, as the row above shows.
    for (const bool singleQuotes : {true, false, true}) {
        m_at = start;
        m_line = m_rowLine;
        HUNCH_CHECK(splitRow(singleQuotes));
        if (!m_metSingleQuote || m_cells.size() == widthAbove)
            break;
    }
    return CellRow(m_cells);
}

Result<> CellSplitter::splitRow(bool singleQuotes)
{
    m_cells.clear();
    m_unescaped.clear();
    skipSeparatorRun();
    while (true) {
        m_at = pastPadding(m_at);
        if (!atEnd() && (m_text[m_at] == '"' || (singleQuotes && m_text[m_at] == '\'')))
            HUNCH_CHECK(takeQuotedCell());
        else
            takePlainCell();
        if (letterAt(m_at) == Letter::RowEnd)
            break;
        ++m_at;
        skipSeparatorRun();
        if (m_mergesSeparators && letterAt(m_at) == Letter::RowEnd)
            break;
        // The caller refuses such a row, so the rest need not be held. A sparse row has two items a cell.
        if (m_cells.size() > 2 * tableLimits::columns + 1)
            m_cells.erase(m_cells.end() - (m_cells.back().empty() ? 1 : 2));
    }
    std::string_view rest = m_text.substr(m_at);
    takeLine(rest);
    m_at = m_text.size() - rest.size();
    ++m_line;
    return {};
}

std::size_t CellSplitter::pastPadding(std::size_t at) const
{
    while (letterAt(at) == Letter::Plain && (m_text[at] == ' ' || m_text[at] == '\t'))
        ++at;
    return at;
}

void CellSplitter::skipSeparatorRun()
{
    while (m_mergesSeparators && letterAt(m_at) == Letter::Separator)
        ++m_at;
}

void CellSplitter::takePlainCell()
{
    std::size_t end = m_at;
    while (letterAt(end) == Letter::Plain)
        ++end;
    const std::string_view cell(m_text.data() + m_at, end - m_at);
    const auto isVisibleAscii = [](char letter) { return std::int8_t(letter) > ' '; };
    const bool isTrim = cell.empty() || (isVisibleAscii(cell.front()) && isVisibleAscii(cell.back()));
    m_cells.push_back(isTrim ? cell : trimmedCell(cell));
    if (m_dialect.missingMark && m_cells.back() == std::string_view(&m_dialect.missingMark, 1))
        m_cells.back() = {};
    m_at = end;
}

std::size_t CellSplitter::closingQuote(bool backslashEscapes) const
{
    const char quote = m_text[m_at];
    for (std::size_t at = m_at + 1; at < m_text.size(); ++at) {
        const char letter = m_text[at];
        if (quote == '\'' && isLineBreak(letter))
            break;
        if (letter == quote && (at + 1 == m_text.size() || m_text[at + 1] != quote))
            return at;
        at += letter == quote || (backslashEscapes && letter == '\\');
    }
    return std::string_view::npos;
}

Result<> CellSplitter::takeQuotedCell()
{
    const char quote = m_text[m_at];
    m_metSingleQuote = m_metSingleQuote || quote == '\'';
    const auto endsCell = [&](std::size_t at) {
        return at != std::string_view::npos && letterAt(pastPadding(at + 1)) != Letter::Plain;
    };
    bool backslashEscapes = m_dialect.backslashEscapes;
    std::size_t close = closingQuote(backslashEscapes);
    if (!endsCell(close) && endsCell(closingQuote(true)))
        close = closingQuote(backslashEscapes = true);
    const bool closes = close != std::string_view::npos;
    const std::string_view inner = closes ? m_text.substr(m_at + 1, close - m_at - 1) : std::string_view();
    const int breaks = lineBreaksIn(inner);
    if (endsCell(close)) {
        m_cells.push_back(trimmedCell(unescaped(inner, quote, backslashEscapes)));
        m_line += breaks;
        m_at = pastPadding(close + 1);
        return {};
    }
    if (quote == '"' && (!closes || breaks > 0))
        return fail("A quote opens on line {} and is never closed. Close it, or remove it.", m_line);
    takePlainCell();
    return {};
}

std::string_view CellSplitter::unescaped(std::string_view inner, char quote, bool backslashEscapes)
{
    if (std::ranges::none_of(inner, [&](char letter) { return letter == quote || letter == '\\'; }))
        return inner;
    std::string &text = m_unescaped.emplace_back();
    for (std::size_t at = 0; at < inner.size(); ++at) {
        const bool escapes = at + 1 < inner.size() &&
                             (inner[at] == quote || (inner[at] == '\\' && backslashEscapes &&
                                                     (m_dialect.backslashEscapes || inner[at + 1] == quote)));
        at += escapes;
        const bool standsForSpace = escapes && (inner[at] == 'n' || inner[at] == 'r' || inner[at] == 't');
        text += standsForSpace ? ' ' : inner[at];
    }
    return text;
}

Result<std::vector<std::string>> splitCells(std::string_view line, const CellDialect &dialect, int lineNumber)
{
    CellSplitter splitter(dialect, line, lineNumber);
    HUNCH_TRY(const CellRow row, splitter.nextRow());
    std::vector<std::string> cells(row.begin(), row.end());
    std::erase(cells, "");
    return cells;
}

} // namespace hunch
