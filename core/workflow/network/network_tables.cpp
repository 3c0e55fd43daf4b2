#include "core/workflow/network/network_tables.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/states.h"

#include <algorithm>

namespace hunch {

std::string columnOfNode(const NetworkBinding &binding, const Schema &schema, int node)
{
    const NodeBinding &bound = binding.nodes[node];
    if (bound.feature >= 0)
        return schema.features[bound.feature].name;
    return bound.stateOfValue.empty() ? "" : schema.outcome;
}

std::string describeBinding(const Network &network, const NetworkBinding &binding, const Schema &schema,
                            int node)
{
    std::string column = columnOfNode(binding, schema, node);
    const std::vector<std::string> cuts = cutPointTexts(binding.nodes[node].bounds);
    if (cuts.empty())
        return column;
    return fmt::format("{}, cut at {}{}", column, listInWords(cuts),
                       network.nodes[node].boundsFromCases ? " (from the cases)" : "");
}

Table bindingTable(const Network &network, const NetworkBinding &binding, const Schema &schema,
                   const std::vector<BindingMismatch> &mismatches)
{
    Table table{.title = "Nodes and their columns", .header = {"Node", "Role", "Column"}};
    for (int node = 0; node < network.nodeCount(); ++node) {
        const NodeRole role = binding.nodes[node].role;
        Cell reads{describeBinding(network, binding, schema, node)};
        if (const auto mismatch = std::ranges::find(mismatches, node, &BindingMismatch::node);
            mismatch != mismatches.end())
            reads = {.text = mismatch->message, .hue = Hue::Vermilion};
        table.rows.push_back({{network.nodes[node].name},
                              {role == NodeRole::Input     ? "input"
                               : role == NodeRole::Outcome ? "outcome"
                                                           : "intermediate"},
                              reads});
    }
    return table;
}

} // namespace hunch
