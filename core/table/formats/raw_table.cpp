#include "core/table/formats/raw_table.h"

#include "core/base/text.h"
#include "core/table/limits.h"

namespace hunch {

std::string_view trimmedCell(std::string_view cell)
{
    for (std::size_t before = 0; before != cell.size();) {
        cell = trimmed(cell);
        before = cell.size();
        for (const std::string_view space : {"\u00a0", "\u200b", "\u3000", "\ufeff"}) {
            if (cell.starts_with(space))
                cell.remove_prefix(space.size());
            if (cell.ends_with(space))
                cell.remove_suffix(space.size());
        }
    }
    return cell;
}

std::vector<std::string_view> RawColumn::cells() const
{
    std::vector<std::string_view> all;
    for (std::size_t at = 0; at < m_cells.size(); at += all.back().size() + 1)
        all.emplace_back(&m_cells[at]);
    return all;
}

void RawColumn::assign(std::span<const std::string_view> cells)
{
    RawColumn changed;
    for (const std::string_view cell : cells)
        changed.append(cell);
    m_cells = std::move(changed.m_cells);
}

void RawTable::noteGuess(std::string notice, std::string action, std::function<void(ReadOptions &)> overrule)
{
    notices.push_back(notice);
    overrulings.push_back({std::move(notice), std::move(action), std::move(overrule)});
}

void RawTable::noteTidying(Tidying tidying, std::string_view notice, std::string action)
{
    noteGuess(fmt::format("{} (--as-is {} undoes this.)", notice, tidyingNames[int(tidying)]),
              std::move(action), [tidying](ReadOptions &options) { options.asIs.insert(tidying); });
}

Result<> RawTable::addRow(CellRow cells, int line)
{
    HUNCH_CHECK(checkTableSize(lines.size() + 1, columns.size()));
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const std::string_view cell = i < cells.size() ? cells[i] : std::string_view();
        textBytes += cell.size();
        if (textBytes > tableLimits::unpackedBytes)
            return checkTextSize(textBytes);
        columns[i].append(cell);
    }
    lines.push_back(line);
    return {};
}

Result<> RawTable::widenTo(std::size_t width)
{
    HUNCH_CHECK(checkTableSize(lines.size(), width));
    while (columns.size() < width)
        columns.emplace_back().appendEmpty(rowCount());
    return {};
}

Result<> RawTable::noteProgress(const Task &task, std::size_t done, std::size_t total)
{
    constexpr int rowsBetweenNotes = 256;
    if (rowCount() % rowsBetweenNotes != 0)
        return {};
    if (rowCount() == rowsBetweenNotes) {
        // A sparse file's cells take more than its text; they grow as they come.
        const double growth =
            1.1 * double(total) / double(std::max(done, textBytes + columns.size() * rowsBetweenNotes));
        for (RawColumn &column : columns)
            column.reserve(std::size_t(growth * double(column.bytes().size())));
    }
    task.report("Reading the data: kB", long(done >> 10), long(total >> 10));
    return task.proceed();
}

Result<> checkTableSize(std::size_t rows, std::size_t columns)
{
    const auto pastLimit = [](long limit, std::string_view noun) {
        return fail("The table is past the limit of {}. Keep only the rows and columns that you need.",
                    counted(limit, noun));
    };
    if (rows > tableLimits::rows)
        return pastLimit(tableLimits::rows, "row");
    if (columns > tableLimits::columns)
        return pastLimit(tableLimits::columns, "column");
    if (rows * columns > tableLimits::cells)
        return pastLimit(tableLimits::cells, "cell");
    return {};
}

Result<> checkTextSize(std::size_t bytes)
{
    if (bytes > tableLimits::unpackedBytes)
        return fail("The cells hold more text than the limit of {} MB.", tableLimits::unpackedBytes >> 20);
    return {};
}

Failure raggedRow(int line, std::size_t cells, std::size_t columns)
{
    return fail("The row on line {} has {}, but the table has {}. {}", line, counted(long(cells), "cell"),
                counted(long(columns), "column"),
                cells < columns
                    ? "Complete the row or remove it; a missing value still needs its separator."
                    : "Remove the extra cells, or put quotes round a value that holds the separator.");
}

} // namespace hunch
