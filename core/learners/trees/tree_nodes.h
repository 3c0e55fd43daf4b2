#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"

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

inline const SplitNode &leafOfCase(std::span<const SplitNode> nodes, std::span<const SplitColumn> columns,
                                   int row)
{
    const SplitNode *node = nodes.data();
    while (node->feature >= 0)
        node = &nodes[node->next + !columns[node->feature].passes(row, node->value)];
    return *node;
}

/// From a list for each member. May throw Json::exception.
Result<std::vector<SplitNode>> splitNodesFromJson(const Json &features, const Json &values, const Json &next,
                                                  const Schema &schema);

} // namespace hunch
