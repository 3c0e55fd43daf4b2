#include "core/data/feature_values.h"

#include "core/data/written_values.h"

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

Cases::Values codesAsValues(std::span<const int> codes, std::span<const int> rows, float whenMissing)
{
    Cases::Values values(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        values[i] = codes[rows[i]] < 0 ? whenMissing : float(codes[rows[i]]);
    return values;
}

int unnamedColumnCount(const Dataset &dataset)
{
    int count = 0;
    for (const Column &column : dataset.columns)
        count += column.name == dataset.reading.outcome ? 0 : std::max(1, int(column.joinedFrom.size()));
    return count;
}

Cases::Values blankFlags(std::span<const float> values)
{
    Cases::Values flags(values.size());
    std::ranges::transform(values, flags.begin(), isBlank);
    return flags;
}

} // namespace hunch
