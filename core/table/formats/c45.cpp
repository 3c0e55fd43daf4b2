#include "core/base/text.h"
#include "core/table/formats/cell_splitter.h"
#include "core/table/formats/readers.h"
#include "core/table/limits.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

const CellDialect c45Dialect{.comment = '|'};

std::string_view withoutFullStop(std::string_view text)
{
    return text.ends_with('.') ? trimmed(text.substr(0, text.size() - 1)) : text;
}

/// An entry ends with a full stop, and may go on over lines that end in a comma or a colon.
std::vector<std::string> namesFileEntries(std::string_view names)
{
    std::vector<std::string> entries;
    bool continues = false;
    while (!names.empty() && entries.size() <= 2 * tableLimits::columns) {
        const std::string_view whole = takeLine(names);
        const std::string_view line = trimmed(whole.substr(0, whole.find('|')));
        if (line.empty() || line.starts_with(';'))
            continue;
        if (continues && line.find(':') == std::string_view::npos)
            entries.back().append(" ").append(withoutFullStop(line));
        else
            entries.emplace_back(withoutFullStop(line));
        continues = line.ends_with(',') || line.ends_with(':');
    }
    return entries;
}

std::optional<RawColumn> c45Attribute(std::string_view entry)
{
    const std::size_t colon = entry.find(':');
    if (colon == std::string_view::npos)
        return std::nullopt;
    RawColumn column;
    column.name = trimmed(entry.substr(0, colon));
    std::string_view type = trimmed(entry.substr(colon + 1));
    const std::string keyword = foldCase(type);
    if (type.starts_with("[ordered]"))
        type.remove_prefix(std::strlen("[ordered]"));
    if (keyword == "continuous")
        column.kind = ColumnKind::Number;
    else if (keyword == "ignore")
        column.kind = ColumnKind::Text;
    else if (keyword == "label")
        column.kind = ColumnKind::Id;
    else if (isAmong(keyword, {"date", "time", "timestamp"}))
        column.kind = ColumnKind::Date;
    else
        column.kind = ColumnKind::Category;
    if (column.kind == ColumnKind::Category && !keyword.starts_with("discrete"))
        column.declaredValues = splitList(type);
    return column;
}

/// The attributes end the file. The entry before them lists the classes or, in C5.0, names the outcome;
/// anything earlier is prose.
std::optional<RawTable> c45Columns(std::string_view names)
{
    std::vector<std::string> entries = namesFileEntries(names);
    RawTable table;
    for (; !entries.empty(); entries.pop_back()) {
        std::optional<RawColumn> column = c45Attribute(entries.back());
        if (!column)
            break;
        table.columns.push_back(std::move(*column));
    }
    if (entries.empty() || table.columns.empty())
        return std::nullopt;
    std::ranges::reverse(table.columns);
    table.reading = {.format = "C4.5", .outcome = entries.back()};
    if (std::ranges::find(table.columns, entries.back(), &RawColumn::name) == table.columns.end()) {
        RawColumn &outcome = table.columns.emplace_back();
        outcome.name = table.reading.outcome = "class";
        outcome.declaredValues = splitList(entries.back());
        outcome.kind = outcome.declaredValues.size() > 1 ? ColumnKind::Category : ColumnKind::Number;
        if (outcome.kind == ColumnKind::Number && foldCase(entries.back()) != "continuous")
            return std::nullopt;
    }
    return table;
}

/// Empty at the end of the data.
Result<std::vector<std::string_view>> nextC45Row(CellSplitter &splitter)
{
    while (!splitter.atEnd()) {
        HUNCH_TRY(const CellRow row, splitter.nextRow());
        std::vector<std::string_view> cells(row.begin(), row.end());
        cells.back() = withoutFullStop(cells.back());
        if (cells.size() > 1 || !cells[0].empty())
            return cells;
    }
    return {};
}

} // namespace

bool declaresC45Columns(std::string_view names, std::string_view data)
{
    const std::optional<RawTable> table = c45Columns(names);
    CellSplitter splitter(c45Dialect, data);
    const auto row = nextC45Row(splitter);
    if (!table || !row || row->size() != table->columns.size())
        return false;
    std::size_t fitting = 0;
    for (std::size_t i = 0; i < row->size(); ++i) {
        const RawColumn &column = table->columns[i];
        fitting += column.declaredValues.empty() || isMissingWord((*row)[i]) ||
                   findName(column.declaredValues, (*row)[i]);
    }
    return fitting * 4 >= row->size() * 3;
}

Result<RawTable> readC45(std::string_view names, std::string_view data, const Task &task)
{
    std::optional<RawTable> table = c45Columns(names);
    if (!table)
        return fail("The names file should list the classes, then a line for each attribute, such as "
                    "\"age: continuous.\"");
    CellSplitter splitter(c45Dialect, data);
    while (true) {
        HUNCH_TRY(const auto cells, nextC45Row(splitter));
        if (cells.empty())
            return std::move(*table);
        if (cells.size() != table->columns.size())
            return raggedRow(splitter.line(), cells.size(), table->columns.size());
        HUNCH_CHECK(table->addRow(cells, splitter.line()));
        HUNCH_CHECK(table->noteProgress(task, splitter.position(), data.size()));
    }
}

} // namespace hunch
