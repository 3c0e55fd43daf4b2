#include "core/learners/trees/tree_nodes.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/learning/log_odds.h"

namespace hunch {

std::vector<SplitColumn> splitColumns(const Cases &cases)
{
    return transformed(indicesBelow(cases.featureCount()), [&](int f) {
        const Feature &feature = cases.schema().features[f];
        return SplitColumn{cases.column(f).data(), feature.isCategory() && !feature.isRanked()};
    });
}

std::size_t partitionRows(std::span<int> rows, const SplitColumn &column, float cut)
{
    const auto partition = [rows, values = column.values, cut](auto passes) {
        std::size_t passed = 0;
        for (int &place : rows) {
            const int row = place;
            place = std::exchange(rows[passed], row);
            passed += passes(values[row], cut);
        }
        return passed;
    };
    return column.isCategory ? partition(std::equal_to()) : partition(std::less());
}

std::vector<std::vector<int>> cachedBlocks(int rowCount)
{
    constexpr int rowsInBlock = 2048;
    std::vector<std::vector<int>> blocks((rowCount + rowsInBlock - 1) / rowsInBlock);
    for (int row = 0; row < rowCount; ++row)
        blocks[row / rowsInBlock].push_back(row);
    return blocks;
}

Result<std::vector<SplitNode>> splitNodesFromJson(const Json &features, const Json &values, const Json &next,
                                                  const Schema &schema)
{
    const std::vector<double> numbers = numbersFromJson(values, features.size());
    const int count = int(numbers.size());
    std::vector<SplitNode> nodes(count);
    bool sound = count > 0 && next.size() == nodes.size();
    for (int n = 0; sound && n < count; ++n) {
        const SplitNode &node = nodes[n] = {features.at(n), float(numbers[n]), next.at(n)};
        sound = node.feature < 0 ||
                (node.feature < schema.featureCount() && node.next > n && node.next < count - 1);
    }
    if (!sound)
        return fail("The file is damaged: a tree does not fit its features.");
    return nodes;
}

} // namespace hunch
