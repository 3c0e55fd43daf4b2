#include "core/bayesnet/network.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// `unplaced` are the nodes on or below a cycle, so each has a parent among them.
std::string cyclePath(const Network &network, const std::vector<bool> &unplaced)
{
    std::vector<int> walk;
    std::vector<bool> visited(unplaced.size());
    int node = int(std::find(unplaced.begin(), unplaced.end(), true) - unplaced.begin());
    while (!visited[node]) {
        visited[node] = true;
        walk.push_back(node);
        node =
            *std::ranges::find_if(network.nodes[node].parents, [&](int parent) { return unplaced[parent]; });
    }
    std::vector<std::string> names{network.nodes[node].name};
    for (; walk.back() != node; walk.pop_back())
        names.push_back(network.nodes[walk.back()].name);
    names.push_back(names.front());
    return joinList(names, " → ");
}

} // namespace

int Network::arcCount() const
{
    int arcs = 0;
    for (const Node &node : nodes)
        arcs += int(node.parents.size());
    return arcs;
}

std::vector<std::string> Network::nodeNames() const
{
    return transformed(nodes, &Node::name);
}

std::optional<int> Network::findNode(std::string_view nodeName) const
{
    if (const auto exact = std::ranges::find(nodes, nodeName, &Node::name); exact != nodes.end())
        return int(exact - nodes.begin());
    return findName(nodeNames(), nodeName);
}

Fingerprint Network::fingerprint() const
{
    Fingerprint digest;
    for (const Node &node : nodes) {
        // The label counts because a node can bind by it.
        digest.add(node.name).add(node.label).add(node.column).add(node.states).add(node.bounds);
        digest.add(node.parents).add(node.probabilities).add(node.confidence).add(node.boundsFromCases);
        if (node.confidenceAssumed)
            digest.add(true);
        if (node.tier > 0 || !node.casesAdded.empty())
            digest.add(node.tier).add(node.casesAdded);
        if (const auto &stated = node.asStated)
            digest.add(stated->parents)
                .add(stated->probabilities)
                .add(stated->confidence)
                .add(stated->changedRows);
    }
    for (const auto &[parent, child] : forbidden)
        digest.add(false).add(parent).add(child);
    for (const auto &[parent, child] : required)
        digest.add(true).add(parent).add(child);
    return digest;
}

std::size_t rowsForParents(const Network &network, const std::vector<int> &parents)
{
    std::size_t rows = 1;
    for (const int parent : parents) {
        if (__builtin_mul_overflow(rows, network.nodes[parent].states.size(), &rows))
            return SIZE_MAX;
    }
    return rows;
}

std::vector<int> parentStatesOfRow(const Network &network, int node, int row)
{
    const std::vector<int> &parents = network.nodes[node].parents;
    std::vector<int> states(parents.size());
    for (int i = int(parents.size()) - 1; i >= 0; --i) {
        const int count = network.nodes[parents[i]].stateCount();
        states[i] = row % count;
        row /= count;
    }
    return states;
}

std::vector<double> atMostAsSevere(std::span<const double> distribution, bool firstStateIsSevere)
{
    std::vector<double> cumulative(distribution.begin(), distribution.end());
    if (firstStateIsSevere)
        std::ranges::reverse(cumulative);
    std::partial_sum(cumulative.begin(), cumulative.end(), cumulative.begin());
    return cumulative;
}

std::vector<std::string> parentNamesOf(const Network &network, const Node &node)
{
    return transformed(node.parents, [&](int parent) { return network.nodes[parent].name; });
}

std::string describeState(const Node &node, int state)
{
    const std::string &name = node.states[state];
    const bool compares = std::ranges::any_of(std::array{"<", ">", "≤", "≥"},
                                              [&](const char *sign) { return name.starts_with(sign); });
    return node.name + (compares ? " " : " = ") + name;
}

std::string describeRow(const Network &network, int node, int row)
{
    const std::vector<int> states = parentStatesOfRow(network, node, row);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < states.size(); ++i) {
        const Node &parent = network.nodes[network.nodes[node].parents[i]];
        parts.push_back(describeState(parent, states[i]));
    }
    return joinList(parts);
}

Result<std::vector<int>> parentsFirst(const Network &network)
{
    std::vector<std::vector<int>> children(network.nodes.size());
    std::vector<int> waiting(network.nodes.size());
    std::vector<int> order;
    for (int node = 0; node < network.nodeCount(); ++node) {
        for (const int parent : network.nodes[node].parents)
            children[parent].push_back(node);
        waiting[node] = int(network.nodes[node].parents.size());
        if (waiting[node] == 0)
            order.push_back(node);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const int child : children[order[next]]) {
            if (--waiting[child] == 0)
                order.push_back(child);
        }
    }
    if (order.size() < network.nodes.size())
        return fail("The arcs form a cycle: {}. Remove or reverse one of them.",
                    cyclePath(network, std::vector<bool>(waiting.begin(), waiting.end())));
    return order;
}

std::vector<bool> withAncestors(const Network &network, const std::vector<int> &nodes)
{
    std::vector<bool> reached(network.nodes.size());
    std::vector<int> open = nodes;
    while (!open.empty()) {
        const int node = open.back();
        open.pop_back();
        if (!reached[node])
            open.insert(open.end(), network.nodes[node].parents.begin(), network.nodes[node].parents.end());
        reached[node] = true;
    }
    return reached;
}

// The node is at most as severe as a state only if every cause is, so the cumulative chances multiply.
std::vector<double> expandNoisyMax(const NoisyMax &causes)
{
    const std::size_t states = causes.leak.size();
    std::vector<double> table = atMostAsSevere(causes.leak, causes.firstStateIsSevere);
    for (const std::vector<double> &effects : causes.effects) {
        std::vector<double> wider(table.size() / states * effects.size());
        for (std::size_t effect = 0; effect < effects.size(); effect += states) {
            const auto alone =
                atMostAsSevere(std::span(effects).subspan(effect, states), causes.firstStateIsSevere);
            for (std::size_t entry = 0; entry < table.size(); ++entry)
                wider[entry / states * effects.size() + effect + entry % states] =
                    table[entry] * alone[entry % states];
        }
        table = std::move(wider);
    }
    for (auto row = table.begin(); row != table.end(); row += states) {
        const double total = row[states - 1];
        std::adjacent_difference(row, row + states, row);
        if (total > 0)
            std::for_each(row, row + states, [total](double &entry) { entry /= total; });
        if (causes.firstStateIsSevere)
            std::reverse(row, row + states);
    }
    return table;
}

Network withFlatCounts(Network network)
{
    for (Node &node : network.nodes) {
        const auto flatten = [states = node.stateCount()](auto &table) {
            std::ranges::fill(table.probabilities, 1.0 / states);
            std::ranges::fill(table.confidence, states);
        };
        flatten(node);
        if (node.asStated)
            flatten(*node.asStated);
        node.noisyMax.reset();
        node.casesAdded.clear();
        node.unfilledRows.clear();
        node.confidenceAssumed = false;
    }
    return network;
}

} // namespace hunch
