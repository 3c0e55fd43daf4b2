#include "core/evaluation/subgroups.h"

#include "core/base/text.h"
#include "core/cases/small_groups.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

namespace hunch {
namespace {

/// A subgroup's place in the order, and its name.
using SubgroupKey = std::pair<double, std::string>;

/// The number of fewest digits from `low` up to just below `high`, so seldom a case's own value.
double roundestCut(double low, double high)
{
    for (int digits = 1; digits < std::numeric_limits<double>::digits10; ++digits) {
        const double cut =
            parseNumber(fmt::format("{:.{}g}", std::midpoint(low, high), digits)).value_or(low);
        if (cut >= low && cut < high)
            return cut;
    }
    return low;
}

std::function<SubgroupKey(int)> subgroupKeys(const Column &column, const Cases &cases)
{
    constexpr long mostCodes = 6;
    if (column.kind != ColumnKind::Number)
        return [&](int row) { return SubgroupKey(column.codes[row], column.text(row)); };
    std::vector<double> present;
    for (const int row : cases.sourceRows()) {
        if (!column.isMissing(row))
            present.push_back(column.numbers[row]);
    }
    std::ranges::sort(present);
    const double median = present.empty() ? 0 : present[(present.size() - 1) / 2];
    present.erase(std::ranges::unique(present).begin(), present.end());
    if (std::ssize(present) <= mostCodes)
        return [&](int row) { return SubgroupKey(column.numbers[row], column.text(row)); };
    const auto middle = std::ranges::find(present, median) - (median == present.back());
    const double cut = roundestCut(*middle, *(middle + 1));
    return [&, cut](int row) {
        const bool above = column.numbers[row] > cut;
        return SubgroupKey(above, fmt::format("{} {}", above ? "above" : "up to", cut));
    };
}

} // namespace

Result<Subgroups> subgroupsBy(const std::string &column, const Dataset &dataset, const Cases &cases)
{
    HUNCH_TRY(const int index, dataset.findColumn(column));
    const Column &source = dataset.columns[index];
    const auto keyOf = subgroupKeys(source, cases);
    std::map<SubgroupKey, std::vector<bool>> members;
    for (int i = 0; i < cases.size(); ++i) {
        const int row = cases.sourceRows()[i];
        const SubgroupKey key = source.isMissing(row)
                                    ? SubgroupKey(std::numeric_limits<double>::infinity(), "blank")
                                    : keyOf(row);
        members.try_emplace(key, cases.size()).first->second[i] = true;
        if (members.size() > mostSubgroups)
            return fail("\"{}\" has more than {} values, too many for subgroups. Choose another column.",
                        source.name, mostSubgroups);
    }
    Subgroups subgroups{source.name};
    Subgroups::Part others{"(other)", std::vector<bool>(cases.size())};
    // By people, since one patient may have many visits.
    const auto isLarge = [&](const std::vector<bool> &part) {
        const Cases marked = cases.withFeatures({{"member", FeatureKind::Category, {"no", "yes"}}},
                                                {Cases::Values(part.begin(), part.end())});
        return std::ranges::count(part, true) > 0 && !rareValues(marked, cases.featureCount())[1];
    };
    for (auto &[key, part] : members) {
        if (isLarge(part) || !cases.schema().hidesSmallGroups)
            subgroups.parts.push_back({key.second, std::move(part)});
        else
            std::transform(part.begin(), part.end(), others.members.begin(), others.members.begin(),
                           std::logical_or());
    }
    if (isLarge(others.members))
        subgroups.parts.push_back(std::move(others));
    return subgroups;
}

} // namespace hunch
