#include "core/cases/shaping/recoding.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/conversion.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace hunch {
namespace {

std::vector<std::string> oldValuesOf(const Recoding &recoding)
{
    return transformed(recoding, &Recoding::value_type::first);
}

/// Merging neighbours keeps an order; merging any others gives it up.
std::vector<std::string> recodedOrder(std::vector<std::string> order, const Recoding &recoding)
{
    for (std::string &step : order)
        step = recoding.contains(step) ? recoding.at(step) : step;
    std::erase(order, "");
    order.erase(std::unique(order.begin(), order.end()), order.end());
    if (order.size() < 2 || std::set(order.begin(), order.end()).size() < order.size())
        order.clear();
    return order;
}

} // namespace

std::vector<std::string> valuesToRecode(const Column &column, const Recoding &recoding)
{
    return asCategory(column, oldValuesOf(recoding)).values;
}

void recodeColumn(Column &column, const Recoding &recoding)
{
    const std::vector<std::string> olds = oldValuesOf(recoding);
    Column category = asCategory(column, olds);
    std::vector<std::string> renamed = category.values;
    const std::vector<int> matches = matchValues(olds, category.values);
    for (std::size_t i = 0; i < olds.size(); ++i) {
        if (matches[i] >= 0)
            renamed[matches[i]] = recoding.at(olds[i]);
    }
    std::erase_if(category.spellings, [&](const Column::Spelling &cell) {
        const int code = category.codes[cell.row];
        return code >= 0 && renamed[code] != category.values[code];
    });
    column.spellings = std::move(category.spellings);
    column.order = recodedOrder(column.order, recoding);
    column.values.clear();
    std::unordered_map<std::string, int> codeOf{{"", -1}};
    for (const std::string &value : renamed) {
        if (codeOf.try_emplace(value, int(column.values.size())).second)
            column.values.push_back(value);
    }
    column.codes = std::move(category.codes);
    for (int &code : column.codes)
        code = code < 0 ? -1 : codeOf[renamed[code]];
    if (column.kind == ColumnKind::Number) {
        column.kind = ColumnKind::Category;
        column.numbers.clear();
        if (std::ranges::all_of(recoding, [](const auto &entry) {
                return entry.second.empty() || parseNumber(entry.second);
            })) {
            column.numbers = asNumbers(column);
            column.kind = ColumnKind::Number;
            column.codes.clear();
            column.values.clear();
            return;
        }
    }
    sortValues(column);
}

} // namespace hunch
