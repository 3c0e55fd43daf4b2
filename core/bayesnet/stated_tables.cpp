#include "core/bayesnet/stated_tables.h"

#include "core/bayesnet/validation.h"

#include <algorithm>

namespace hunch {

namespace {

/// Whether the rows that were remembered still mean what they did.
bool rowsStillMatch(const Network &network, const Node &node)
{
    const StatedTable &stated = *node.asStated;
    return stated.parents == parentNamesOf(network, node) &&
           stated.confidence.size() == node.confidence.size() &&
           holdsDistributions(stated, node.stateCount()) &&
           std::ranges::all_of(stated.changedRows,
                               [&](int row) { return row >= 0 && row < node.rowCount(); });
}

void restoreStatedRows(Node &node)
{
    for (const int row : node.asStated->changedRows) {
        std::copy_n(&node.asStated->probabilities[row * node.states.size()], node.states.size(),
                    node.row(row).begin());
        node.confidence[row] = node.asStated->confidence[row];
    }
}

/// The node has no parents yet. One that is gone, or would now close a cycle, is left out.
void restoreStatedTable(Network &network, int index, const StatedTable &stated)
{
    Node &node = network.nodes[index];
    for (const std::string &name : stated.parents) {
        const std::optional<int> parent = network.findNode(name);
        if (!parent || withAncestors(network, {*parent})[index] || std::ranges::count(node.parents, *parent))
            continue;
        node.parents.push_back(*parent);
        if (rowsForParents(network, node.parents) > mostTableEntries / node.states.size())
            node.parents.pop_back();
    }
    const std::size_t rows = rowsForParents(network, node.parents);
    const bool fits = node.parents.size() == stated.parents.size() && stated.confidence.size() == rows &&
                      holdsDistributions(stated, node.stateCount());
    node.probabilities =
        fits ? stated.probabilities : std::vector(rows * node.states.size(), 1.0 / node.stateCount());
    node.confidence = fits ? stated.confidence : std::vector<double>(rows, node.stateCount());
    node.unfilledRows.clear();
}

} // namespace

void rememberStatedRows(Network &network, int index, const std::vector<int> &changed)
{
    Node &node = network.nodes[index];
    if (node.asStated && (node.asStated->changedRows.empty() || !rowsStillMatch(network, node)))
        return;
    std::vector<int> rows;
    std::ranges::set_union(node.asStated ? node.asStated->changedRows : std::vector<int>(), changed,
                           std::back_inserter(rows));
    rememberStatedTable(network, index);
    node.asStated->changedRows = std::move(rows);
}

void rememberStatedTable(Network &network, int index)
{
    Node stated = network.nodes[index];
    if (stated.asStated && (stated.asStated->changedRows.empty() || !rowsStillMatch(network, stated))) {
        network.nodes[index].asStated->changedRows.clear();
        return;
    }
    if (stated.asStated)
        restoreStatedRows(stated);
    network.nodes[index].asStated =
        StatedTable{parentNamesOf(network, stated), stated.probabilities, stated.confidence};
}

Network statedNetwork(Network network)
{
    std::vector<std::pair<int, StatedTable>> wholeTables;
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        if (!node.asStated)
            continue;
        if (!node.asStated->changedRows.empty() && rowsStillMatch(network, node)) {
            restoreStatedRows(node);
        } else {
            wholeTables.emplace_back(index, *node.asStated);
            node.parents.clear();
        }
        node.asStated.reset();
        node.casesAdded.clear();
        node.noisyMax.reset();
    }
    for (const auto &[index, stated] : wholeTables)
        restoreStatedTable(network, index, stated);
    return network;
}

void voidStatedTablesWith(Network &network, int index)
{
    const Node &changed = network.nodes[index];
    for (Node &node : network.nodes) {
        if (node.asStated &&
            (&node == &changed || std::ranges::count(node.asStated->parents, changed.name) > 0))
            node.asStated = StatedTable{.parents = node.asStated->parents};
    }
}

bool isRowFromCases(const Node &node, int row)
{
    return node.asStated && (node.asStated->changedRows.empty() ||
                             node.asStated->confidence.size() != node.confidence.size() ||
                             std::ranges::binary_search(node.asStated->changedRows, row));
}

bool isArcFromCases(const Network &network, int parent, int child)
{
    const std::optional<StatedTable> &stated = network.nodes[child].asStated;
    return stated && std::ranges::count(stated->parents, network.nodes[parent].name) == 0;
}

} // namespace hunch
