#include "core/cases/screening/restated_numbers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace hunch {

bool restatesNumbers(const Column &column, const std::vector<double> &numbers, std::vector<int> rows,
                     double logLevel)
{
    std::erase_if(rows, [&](int row) { return column.isMissing(row) || std::isnan(numbers[row]); });
    std::ranges::stable_sort(rows, {}, [&](int row) { return numbers[row]; });
    const bool isNumber = column.kind == ColumnKind::Number;
    std::map<double, int> counts;
    double rises = 0;
    double falls = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double value = column.numberOrCode(rows[i]);
        ++counts[value];
        rises += i > 0 && value > column.numberOrCode(rows[i - 1]);
        falls += i > 0 && value < column.numberOrCode(rows[i - 1]);
    }
    const auto size = double(rows.size());
    const auto levels = double(counts.size());
    // Words may come in any order, so long as each has one stretch of the numbers.
    const double slips = isNumber ? std::min(rises, falls) : rises + falls - (levels - 1);
    if (levels < 2 || slips > size / 100)
        return false;
    const auto logFactorial = [](double count) {
        return count * std::log(count) - count + std::log(2 * std::numbers::pi * count) / 2;
    };
    double logChance = 2 * slips * std::log(size) + logFactorial(isNumber ? 2 : levels) - logFactorial(size);
    for (const auto &[value, count] : counts)
        logChance += count > 1 ? logFactorial(count) : 0;
    return logChance < logLevel;
}

} // namespace hunch
