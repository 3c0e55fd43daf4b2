#include "core/base/text.h"
#include "core/table/formats/cell_splitter.h"
#include "core/table/formats/readers.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

CellDialect arffDialect(std::string separators)
{
    return {
        .separators = std::move(separators), .comment = '%', .backslashEscapes = true, .missingMark = '?'};
}

bool startsWithKeyword(std::string_view line, std::string_view upperCaseKeyword)
{
    return std::ranges::equal(line.substr(0, upperCaseKeyword.size()), upperCaseKeyword, {}, asciiUpper);
}

/// Takes the name off what follows "@attribute".
Result<std::string> takeAttributeName(std::string_view &rest, int line)
{
    std::size_t end = rest.find_first_of(" \t{");
    if (rest.starts_with('\'') || rest.starts_with('"')) {
        for (end = 1; end < rest.size() && rest[end] != rest[0]; ++end)
            end += rest[end] == '\\';
        ++end;
    }
    if (end >= rest.size())
        return fail("The attribute on line {} needs a name and a type, such as: @attribute age numeric",
                    line);
    HUNCH_TRY(const auto cells,
              splitCells(rest.substr(0, end), {.separators = "", .backslashEscapes = true}, line));
    rest = trimmed(rest.substr(end));
    return cells.empty() ? std::string() : cells[0];
}

class ArffReader
{
public:
    explicit ArffReader(std::string_view text) : m_rest(text), m_size(text.size()) {}

    Result<RawTable> read(const Task &task)
    {
        HUNCH_CHECK(readHeader());
        for (const RawColumn &column : m_table.columns)
            m_sparseDefaults.emplace_back(column.kind == ColumnKind::Number ? "0"
                                          : column.declaredValues.empty()   ? ""
                                                                          : column.declaredValues[0].c_str());
        HUNCH_CHECK(checkTableSize(sparseRowCount(), m_table.columns.size()));
        while (nextLine()) {
            HUNCH_CHECK(m_text.starts_with('{') ? readSparseRow() : readDenseRow());
            HUNCH_CHECK(m_table.noteProgress(task, m_size - m_rest.size(), m_size));
        }
        if (m_hasWeights)
            m_table.notices.emplace_back("The rows' weights are not used: every case counts once.");
        m_table.reading.format = "ARFF";
        return std::move(m_table);
    }

private:
    bool nextLine()
    {
        while (!m_rest.empty()) {
            ++m_line;
            m_text = trimmedCell(takeLine(m_rest));
            if (!m_text.empty() && !m_text.starts_with('%'))
                return true;
        }
        return false;
    }

    /// A few bytes of sparse rows can stand for a huge table.
    std::size_t sparseRowCount() const
    {
        std::size_t count = 0;
        for (std::string_view rest = m_rest; !rest.empty();)
            count += trimmed(takeLine(rest)).starts_with('{');
        return count;
    }

    Result<> readHeader()
    {
        while (nextLine()) {
            if (startsWithKeyword(m_text, "@DATA"))
                return {};
            if (startsWithKeyword(m_text, "@ATTRIBUTE"))
                HUNCH_CHECK(readAttribute(trimmed(m_text.substr(std::strlen("@attribute")))));
            else if (!m_text.starts_with('@'))
                return fail("Expected @attribute or @data on line {}, but found {}.", m_line,
                            quotedCell(m_text));
        }
        return fail("There is no @data line, so the file holds no cases.");
    }

    Result<> readAttribute(std::string_view rest)
    {
        HUNCH_CHECK(m_table.widenTo(m_table.columns.size() + 1));
        RawColumn &column = m_table.columns.back();
        HUNCH_TRY(column.name, takeAttributeName(rest, m_line));
        if (rest.starts_with('{'))
            return readDeclaredValues(column, rest.substr(1));
        const std::string type = foldCase(rest.substr(0, rest.find_first_of(" \t[%")));
        if (isAmong(type, {"numeric", "real", "integer"}))
            column.kind = ColumnKind::Number;
        else if (type == "date")
            column.kind = ColumnKind::Date;
        else if (type != "string")
            return fail("The attribute {} on line {} has the type {}. Hunch reads numeric, {{…}}, string and "
                        "date; a name with spaces needs quotes.",
                        quotedCell(column.name), m_line, quotedCell(type));
        return {};
    }

    Result<> readDeclaredValues(RawColumn &column, std::string_view start)
    {
        const int firstLine = m_line;
        std::string list(start);
        for (std::string_view piece = start; piece.find('}') == std::string_view::npos; piece = m_text) {
            if (!nextLine() || m_text.starts_with('@'))
                return fail("The list of values that opens on line {} needs a closing brace.", firstLine);
            list.append(" ").append(m_text);
        }
        list.resize(list.rfind('}'));
        const bool hasCommas = list.find(',') != std::string::npos;
        CellDialect dialect = arffDialect(hasCommas ? "," : " ");
        dialect.comment = 0;
        dialect.missingMark = 0;
        HUNCH_TRY(column.declaredValues, splitCells(list, dialect, firstLine));
        column.kind = ColumnKind::Category;
        return {};
    }

    /// Weka separates values by commas or white space. Commas come first, which keeps unquoted spaces.
    Result<> readDenseRow()
    {
        const std::size_t width = m_table.columns.size();
        m_commas.restart(m_text, m_line);
        HUNCH_TRY(CellRow row, m_commas.nextRow());
        while (row.size() > width && (row.back().empty() || row.back().starts_with('{'))) {
            m_hasWeights = m_hasWeights || !row.back().empty();
            row = row.first(row.size() - 1);
        }
        if (row.size() == width)
            return m_table.addRow(row, m_line);
        m_words.restart(m_text, m_line);
        const Result<CellRow> words = m_words.nextRow();
        if (words && words->size() == width)
            return m_table.addRow(*words, m_line);
        return raggedRow(m_line, row.size(), width);
    }

    Result<> readSparseRow()
    {
        std::size_t close = m_text.rfind('}');
        if (const std::size_t weight = m_text.rfind('{');
            weight > 0 && close > weight && parseNumber(m_text.substr(weight + 1, close - weight - 1))) {
            m_hasWeights = true;
            close = m_text.rfind('}', weight);
        }
        if (close == std::string_view::npos)
            return fail("The sparse row on line {} needs a closing brace.", m_line);
        m_words.restart(m_text.substr(1, close - 1), m_line);
        HUNCH_TRY(const CellRow items, m_words.nextRow());
        m_cells = m_sparseDefaults;
        for (std::size_t i = 0; i < items.size() && !(items.size() == 1 && items[0].empty()); i += 2) {
            const double index = parseNumber(items[i]).value_or(-1);
            if (index < 0 || index >= double(m_cells.size()) || index != int(index) || i + 1 == items.size())
                return fail("In the sparse row on line {}, {} should be an attribute's number, from 0 to {}, "
                            "followed by its value.",
                            m_line, quotedCell(items[i]), std::ssize(m_cells) - 1);
            m_cells[int(index)] = items[i + 1];
        }
        return m_table.addRow(m_cells, m_line);
    }

    std::string_view m_rest;
    std::size_t m_size;
    std::string_view m_text;
    int m_line = 0;
    CellSplitter m_commas{arffDialect(",")};
    CellSplitter m_words{arffDialect(", ")};
    /// An omitted cell is 0, or the first declared value.
    std::vector<std::string_view> m_sparseDefaults;
    std::vector<std::string_view> m_cells;
    bool m_hasWeights = false;
    RawTable m_table;
};

} // namespace

bool looksLikeArff(std::string_view text)
{
    while (!text.empty()) {
        if (const std::string_view line = trimmed(takeLine(text)); !line.empty() && !line.starts_with('%'))
            return startsWithKeyword(line, "@RELATION") || startsWithKeyword(line, "@ATTRIBUTE");
    }
    return false;
}

Result<RawTable> readArff(std::string_view text, const Task &task)
{
    return ArffReader(text).read(task);
}

} // namespace hunch
