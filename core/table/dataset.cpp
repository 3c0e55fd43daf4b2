#include "core/table/dataset.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/written_values.h"

#include <algorithm>
#include <cmath>

namespace hunch {

std::string_view kindName(ColumnKind kind)
{
    constexpr std::array<std::string_view, columnKinds.size()> names{"number", "category", "sequence",
                                                                     "id",     "date",     "text"};
    return names.at(std::size_t(kind));
}

std::string_view kindName(const Column &column)
{
    return column.order.empty() ? kindName(column.kind) : "ordered";
}

Result<ColumnKind> kindNamed(std::string_view name)
{
    for (const ColumnKind kind : columnKinds) {
        if (kindName(kind) == foldCase(trimmed(name)))
            return kind;
    }
    return fail("\"{}\" is not a kind of column. Use number, category, sequence, id, date or text.", name);
}

bool Column::isMissing(int row) const
{
    return kind == ColumnKind::Number ? std::isnan(numbers[row]) : codes[row] < 0;
}

int Column::missingCount() const
{
    return int(std::ranges::count_if(numbers, [](double number) { return std::isnan(number); }) +
               std::ranges::count(codes, -1));
}

std::string Column::text(int row) const
{
    if (isMissing(row))
        return {};
    return kind == ColumnKind::Number ? fmt::format("{}", numbers[row] + 0.0) : values[codes[row]];
}

std::string Column::written(int row) const
{
    const auto found = std::ranges::lower_bound(spellings, row, {}, &Spelling::row);
    return found != spellings.end() && found->row == row ? found->text : text(row);
}

std::vector<std::string> Dataset::columnNames() const
{
    return transformed(columns, &Column::name);
}

const Column *Dataset::columnCalled(std::string_view name) const
{
    const auto found = std::ranges::find(columns, name, &Column::name);
    return found == columns.end() ? nullptr : &*found;
}

Result<int> Dataset::findColumn(std::string_view nameOrNumber) const
{
    if (const Column *exact = columnCalled(nameOrNumber))
        return int(exact - columns.data());
    return findNameOrNumber(columnNames(), nameOrNumber, "column");
}

std::string Dataset::placeOf(int row) const
{
    const auto next = std::ranges::upper_bound(parts, row, {}, &Part::firstRow);
    if (next == parts.begin() || row >= std::ssize(lines))
        return fmt::format("row {}", row + 1);
    return fmt::format("{} {}", std::prev(next)->place, lines[row]);
}

Dataset datasetOfOneRow(const std::vector<std::pair<std::string, std::string>> &cells)
{
    Dataset dataset{.rowCount = 1, .isRecoded = true};
    for (const auto &[name, typed] : cells) {
        const std::string text(trimmed(typed));
        Column column{.name = name, .kind = ColumnKind::Text, .codes = {0}, .values = {text}};
        if (isMissingWord(text) || isPlaceholder(text))
            column = {.name = name, .kind = ColumnKind::Text, .codes = {-1}, .spellings = {{0, text}}};
        dataset.columns.push_back(std::move(column));
    }
    return dataset;
}

} // namespace hunch
