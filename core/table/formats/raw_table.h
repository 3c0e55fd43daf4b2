#pragma once

#include "core/table/data_source.h"

#include <cstring>
#include <span>

namespace hunch {

/// Starts a cell that a spreadsheet stored as a number, whose point is a decimal point whatever the rest of
/// the file does.
inline constexpr char storedNumberMark = '\x01';

inline std::string_view withoutNumberMark(std::string_view cell)
{
    return cell.starts_with(storedNumberMark) ? cell.substr(1) : cell;
}

/// Hunch's own CSV files, like those of other programs, guard a text such as "=1+1" with an apostrophe.
inline std::string_view withoutFormulaGuard(std::string_view cell)
{
    const bool isGuarded = cell.size() > 2 && cell[0] == '\'' &&
                           std::string_view("=+-@").find(cell[1]) != std::string_view::npos;
    return isGuarded ? cell.substr(1) : cell;
}

/// Without white space, no-break spaces and zero-width spaces at either end.
std::string_view trimmedCell(std::string_view cell);

/// A column before anything is known about its values. It takes a byte more than its text for each cell.
class RawColumn
{
public:
    std::string name;
    /// What the file itself declares.
    std::optional<ColumnKind> kind;
    std::vector<std::string> declaredValues;
    std::vector<std::string> missingCodes;
    std::string label;
    /// The declared values run from low to high.
    bool isOrdinal = false;
    /// False once the reader has made a name up.
    bool isNamed = true;
    bool isHidden = false;
    /// Set for a column of durations, which is a number whatever its values look like.
    std::string timeUnit;

    void append(std::string_view cell) { m_cells.append(cell).push_back('\0'); }
    void appendEmpty(int count) { m_cells.append(count, '\0'); }
    void appendAll(const RawColumn &other) { m_cells += other.m_cells; }
    /// Every cell, each followed by a NUL, which text never holds.
    std::string_view bytes() const { return m_cells; }
    bool isEmpty() const { return m_cells.find_first_not_of('\0') == std::string::npos; }
    void reserve(std::size_t bytes) { m_cells.reserve(bytes); }
    void release() { std::string().swap(m_cells); }

    /// They last until the column changes.
    std::vector<std::string_view> cells() const;
    /// The cells may be the column's own.
    void assign(std::span<const std::string_view> cells);

    /// Gives the cells in turn. The caller knows how many there are.
    class Cursor
    {
    public:
        explicit Cursor(const RawColumn &column) : m_next(column.m_cells.c_str()) {}

        std::string_view next()
        {
            const std::string_view cell(m_next);
            m_next += cell.size() + 1;
            return cell;
        }

    private:
        const char *m_next;
    };

private:
    std::string m_cells;
};

using CellRow = std::span<const std::string_view>;

/// What every format's reader makes, and the one typing step turns into a Dataset.
struct RawTable {
    std::vector<RawColumn> columns;
    /// Each row's line in its file.
    std::vector<int> lines;
    Reading reading;
    Notices notices;
    std::size_t textBytes = 0;
    std::vector<Overruling> overrulings;
    /// Then `lines` counts the file's columns.
    bool isTransposed = false;

    void noteGuess(std::string notice, std::string action, std::function<void(ReadOptions &)> overrule);
    /// The notice gets the option that leaves this as it is.
    void noteTidying(Tidying tidying, std::string_view notice, std::string action);
    int rowCount() const { return int(lines.size()); }
    /// Takes trimmed cells. Columns past the last of them get an empty one.
    Result<> addRow(CellRow cells, int line);
    /// Adds columns that are empty so far.
    Result<> widenTo(std::size_t width);
    /// For a reader's loop, with the bytes that it has read and has in all. Now and then it tells the
    /// progress and hears of a stop; once, it makes room for the rest.
    Result<> noteProgress(const Task &task, std::size_t done, std::size_t total);
};

/// Refuses a table past the limits, before its memory is taken.
Result<> checkTableSize(std::size_t rows, std::size_t columns);
Result<> checkTextSize(std::size_t bytes);

/// "Line 7 has 3 cells, but …"
Failure raggedRow(int line, std::size_t cells, std::size_t columns);

} // namespace hunch
