#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"

#include <array>

namespace hunch {

/// Of a boosted or a random tree, in which each node comes before its children.
struct SplitNode {
    /// -1 in a leaf.
    int feature = -1;
    /// A case passes if its number is below this, or its category has this value.
    float value = 0;
    /// Where a case goes that passes; the others go to the node after that.
    int next = 0;
};

struct SplitColumn {
    const float *values;
    bool isCategory;

    bool passes(int row, float cut) const { return isCategory ? values[row] == cut : values[row] < cut; }
};

std::vector<SplitColumn> splitColumns(const Cases &cases);

/// Moves the rows that pass to the front, and gives their number.
std::size_t partitionRows(std::span<int> rows, const SplitColumn &column, float cut);

/// Calls `visit(leaf, rows)` for each leaf that some of the rows reach, and leaves them in another order.
/// They go down together, since a case on its own would cost a mispredicted branch at each split.
template <typename Visit>
void visitLeaves(std::span<const SplitNode> nodes, std::span<const SplitColumn> columns, std::span<int> rows,
                 const Visit &visit, int from = 0)
{
    while (!rows.empty()) {
        const SplitNode &node = nodes[from];
        if (node.feature < 0)
            return visit(node, rows);
        const std::size_t passed = partitionRows(rows, columns[node.feature], node.value);
        const std::array sides{rows.first(passed), rows.subspan(passed)};
        // Only the smaller side recurses, so no tree is too deep for the stack.
        const int larger = sides[1].size() > passed;
        visitLeaves(nodes, columns, sides[1 - larger], visit, node.next + 1 - larger);
        rows = sides[larger];
        from = node.next + larger;
    }
}

/// The rows in blocks whose columns stay in the cache while every tree reads them.
std::vector<std::vector<int>> cachedBlocks(int rowCount);

/// From a list for each member. May throw Json::exception.
Result<std::vector<SplitNode>> splitNodesFromJson(const Json &features, const Json &values, const Json &next,
                                                  const Schema &schema);

} // namespace hunch
