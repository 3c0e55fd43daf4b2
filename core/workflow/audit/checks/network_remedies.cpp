#include "core/workflow/audit/checks/network_remedies.h"

#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/stated_tables.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// What the stated row still counts for beside the cases.
constexpr double casesOfTheStatedRow = 2;

void leanRowOnCases(Node &node, int row, std::span<const double> counts)
{
    const double cases = std::accumulate(counts.begin(), counts.end(), 0.0);
    for (int state = 0; state < node.stateCount(); ++state)
        node.row(row)[state] =
            (node.row(row)[state] * casesOfTheStatedRow + counts[state]) / (casesOfTheStatedRow + cases);
    node.confidence[row] = std::min(node.confidence[row], defaultConfidence);
    node.noisyMax.reset();
    std::erase(node.unfilledRows, row);
}

} // namespace

Network withRowFromCases(Network network, int node, int row, std::span<const double> counts)
{
    rememberStatedRows(network, node, {row});
    leanRowOnCases(network.nodes[node], row, counts);
    return network;
}

Result<Network> withArcFromCases(Network network, int parent, int child, std::span<const double> counts)
{
    rememberStatedTable(network, child);
    HUNCH_TRY(network, withArc(std::move(network), {parent, child}));
    Node &node = network.nodes[child];
    for (int row = 0; row < node.rowCount(); ++row)
        leanRowOnCases(node, row, counts.subspan(row * node.states.size(), node.states.size()));
    return network;
}

Network withoutArcAfterCases(Network network, int parent, int child)
{
    rememberStatedTable(network, child);
    return withoutArcs(std::move(network), {{parent, child}});
}

} // namespace hunch
