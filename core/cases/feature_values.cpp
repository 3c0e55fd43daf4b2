#include "core/cases/feature_values.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/shaping/shaping.h"
#include "core/table/typing/column_parts.h"
#include "core/table/typing/quantity.h"

#include <set>
#include <unordered_map>

namespace hunch {

Result<Cases::Values> numbersAsValues(const Dataset &dataset, const std::string &column,
                                      std::span<const double> numbers, std::span<const int> rows)
{
    constexpr double largest = 1e30;
    Cases::Values values(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double number = numbers[rows[i]];
        if (std::abs(number) > largest)
            return fail(
                "{}: {} in the column {} is past the limit of ±{}. Rescale the column, or declare the "
                "number a code for missing.",
                dataset.placeOf(rows[i]), number, quotedCell(column), largest);
        values[i] = std::isnan(number) ? blankValue : float(number);
    }
    return values;
}

Result<std::vector<double>> numbersAsTrained(const Dataset &dataset, const Column &column,
                                             const Feature &feature)
{
    std::vector<double> numbers = column.numbers;
    numbers.resize(column.rowCount(), std::nan(""));
    // The reader has rescaled nothing unless it guessed for itself.
    if (feature.rescaling == Rescaling::FractionsToPercent && column.rescaling == Rescaling::None) {
        for (double &number : numbers)
            number = valueInUnit({{number}}, feature.unit, feature.rescaling).value_or(number);
    }
    const MissingCodes codes(column.missingCodes);
    std::string unit = feature.unit;
    const auto read = [&](int row, const std::string &cell) -> Result<> {
        const std::optional<Quantity> quantity =
            parseQuantity(cell, dataset.reading.decimalMark, feature.unit);
        if (!quantity || codes.has(cell))
            return {};
        const bool isDoubtful = feature.isAsWritten ? quantity->mark.empty() && !parseWrittenNumber(cell)
                                                    : unit.empty() && !mayGoUnsaid(quantity->unit) &&
                                                          unitInName(feature.name, quantity->unit).empty();
        if (isDoubtful)
            numbers[row] = std::nan("");
        if (isDoubtful || (!std::isnan(numbers[row]) && quantity->unit.empty()))
            return {};
        // Where the model knows no unit, the column's name or its first cell gives one.
        if (unit.empty())
            unit = unitInName(feature.name, quantity->unit);
        if (unit.empty())
            unit = quantity->unit;
        const std::optional<double> value = valueInUnit(*quantity, unit, feature.rescaling);
        if (!value)
            return fail("{}: {} in the column {} is in {}, but this input is in {}. Convert it.",
                        dataset.placeOf(row), quotedCell(cell), quotedCell(column.name), quantity->unit,
                        unit);
        numbers[row] = *value;
        return {};
    };
    for (const Column::Spelling &spelling : column.spellings)
        HUNCH_CHECK(read(spelling.row, spelling.text));
    for (int row = 0; row < std::ssize(column.codes); ++row) {
        if (column.codes[row] >= 0)
            HUNCH_CHECK(read(row, column.values[column.codes[row]]));
    }
    return numbers;
}

Column partAsTrained(const Column &whole, const Feature &feature)
{
    const ColumnPart part = feature.partOf.value_or(ColumnPart());
    const MissingCodes codes(feature.missingCodes);
    Column column{.name = feature.name, .kind = ColumnKind::Text};
    std::unordered_map<std::string, int> codeOfCell;
    for (int row = 0; row < whole.rowCount(); ++row) {
        const auto [entry, isNew] = codeOfCell.try_emplace(whole.text(row), -1);
        const std::string value = isNew && !codes.has(entry->first) ? partOfCell(entry->first, part) : "";
        if (!value.empty()) {
            entry->second = int(std::ranges::find(column.values, value) - column.values.begin());
            if (entry->second == std::ssize(column.values))
                column.values.push_back(value);
        }
        column.codes.push_back(entry->second);
    }
    return column;
}

void noteUnseenAnswers(const Column &whole, const ColumnPart &part, const Schema &schema, Notices &notices)
{
    std::set<std::string> unseen;
    for (const std::string &cell : whole.values) {
        for (const std::string &answer : splitList(foldCase(cell), part.separator))
            unseen.insert(answer);
    }
    for (const Feature &feature : schema.features) {
        if (feature.partOf && feature.partOf->column == part.column)
            unseen.erase(foldCase(feature.partOf->answer));
    }
    const std::string notice =
        fmt::format("{} has answers that the model does not use: {}.", quotedCell(whole.name),
                    listInWords({unseen.begin(), unseen.end()}));
    if (!part.answer.empty() && !unseen.empty() && std::ranges::find(notices, notice) == notices.end())
        notices.push_back(notice);
}

Cases::Values codesAsValues(std::span<const int> codes, std::span<const int> rows, float whenMissing)
{
    return transformed(rows, [&](int row) { return codes[row] < 0 ? whenMissing : float(codes[row]); });
}

int unnamedColumnCount(const Dataset &dataset)
{
    int count = 0;
    for (const Column &column : (dataset.shaped ? *dataset.shaped->asRead : dataset).columns)
        count += column.name == dataset.reading.outcome ? 0 : std::max(1, int(column.joinedFrom.size()));
    return count;
}

Cases::Values blankFlags(std::span<const float> values)
{
    return transformed<float>(values, isBlank);
}

} // namespace hunch
