#include "core/bayesnet/editing/nodes.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/network_json.h"

#include <algorithm>
#include <map>
#include <set>

namespace hunch {

namespace {

/// Copied nodes, followed by a stand-in for each of their parents that was not copied.
struct Clipping {
    Network network;
    int copiedCount = 0;
};

Result<Clipping> parseClipping(std::string_view text)
{
    HUNCH_TRY(const Json json, parseJson(text));
    return readingJson([&]() -> Result<Clipping> {
        HUNCH_TRY(Network network, networkFromJson(json.at("network")));
        const int count = json.at("copied").get<int>();
        if (count < 1 || count > network.nodeCount())
            return fail("The clipboard holds no nodes. Copy some first.");
        return Clipping{std::move(network), count};
    });
}

void renameStatedParent(Network &network, const std::string &from, const std::string &to)
{
    for (Node &node : network.nodes) {
        if (node.asStated)
            std::ranges::replace(node.asStated->parents, from, to);
    }
}

void centreCopies(Clipping &clipping, NodePosition centre)
{
    const auto copies = std::span(clipping.network.nodes).first(clipping.copiedCount);
    for (const Node &node : copies) {
        centre.x -= node.position.value_or(NodePosition{}).x / clipping.copiedCount;
        centre.y -= node.position.value_or(NodePosition{}).y / clipping.copiedCount;
    }
    for (Node &node : copies) {
        const NodePosition old = node.position.value_or(NodePosition{});
        node.position = {old.x + centre.x, old.y + centre.y};
    }
}

void nameCopiesFreely(Clipping &clipping, std::vector<std::string> taken)
{
    for (Node &node : std::span(clipping.network.nodes).first(clipping.copiedCount)) {
        taken.push_back(freeName(taken, node.name));
        if (taken.back() == node.name)
            continue;
        renameStatedParent(clipping.network, node.name, taken.back());
        node.name = taken.back();
        // Both would bind it to the column of the original.
        node.label.clear();
        node.column.clear();
        node.boundsFromCases = false;
    }
}

} // namespace

Node blankNode(std::string name, std::vector<std::string> states)
{
    Node node{.name = std::move(name), .states = std::move(states)};
    setRows(node, {flatRow(node.stateCount())});
    return node;
}

std::string freeName(const std::vector<std::string> &taken, const std::string &wanted)
{
    std::set<std::string> keys;
    for (const std::string &name : taken)
        keys.insert(foldCase(name));
    std::string name = wanted;
    for (int number = 2; keys.contains(foldCase(name)); ++number)
        name = fmt::format("{} {}", wanted, number);
    return name;
}

Result<Network> withNode(Network network, Node node)
{
    node.name = freeName(network.nodeNames(), node.name);
    network.nodes.push_back(std::move(node));
    HUNCH_CHECK(validate(network));
    return network;
}

Network withoutNodes(Network network, const std::vector<int> &nodes)
{
    std::vector<int> newIndex(network.nodes.size());
    for (const int node : nodes)
        newIndex[node] = -1;
    std::vector<Arc> cut;
    int kept = 0;
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (newIndex[node] < 0)
            continue;
        for (const int parent : network.nodes[node].parents) {
            if (newIndex[parent] < 0)
                cut.push_back({parent, node});
        }
        newIndex[node] = kept++;
    }
    network = withoutArcs(std::move(network), cut);

    std::vector<Node> remaining;
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        if (newIndex[index] >= 0) {
            for (int &parent : node.parents)
                parent = newIndex[parent];
            remaining.push_back(std::move(node));
        } else if (node.name == network.outcome) {
            network.outcome.clear();
        }
    }
    network.nodes = std::move(remaining);
    return network;
}

Result<Network> withNodeRenamed(Network network, int node, std::string_view name)
{
    const std::string wanted(trimmed(name));
    if (wanted.empty())
        return fail("A node needs a name.");
    if (const auto other = network.findNode(wanted); other && *other != node)
        return fail("There is already a node called \"{}\". Choose another name.",
                    network.nodes[*other].name);
    const std::string old = std::exchange(network.nodes[node].name, wanted);
    renameStatedParent(network, old, wanted);
    for (std::vector<NamedArc> *arcs : {&network.forbidden, &network.required}) {
        for (auto &[parent, child] : *arcs) {
            parent = parent == old ? wanted : parent;
            child = child == old ? wanted : child;
        }
    }
    for (Scenario &scenario : network.scenarios)
        renameKey(scenario.findings, old, wanted);
    if (network.outcome == old)
        network.outcome = wanted;
    return network;
}

std::string copiedNodes(const Network &network, const std::vector<int> &nodes)
{
    Network clip;
    std::map<int, int> indexInClip;
    for (const int node : nodes) {
        indexInClip[node] = clip.nodeCount();
        clip.nodes.push_back(network.nodes[node]);
    }
    const std::vector<std::vector<double>> weights = roughMarginals(network);
    std::vector<Node> standIns;
    for (Node &copy : clip.nodes) {
        for (int &parent : copy.parents) {
            const auto [entry, isNew] = indexInClip.emplace(parent, int(indexInClip.size()));
            if (isNew) {
                standIns.push_back(blankNode(network.nodes[parent].name, network.nodes[parent].states));
                for (std::size_t state = 0; state < weights[parent].size(); ++state)
                    standIns.back().probabilities[state] = std::min(weights[parent][state], 1.0);
            }
            parent = entry->second;
        }
    }
    clip.nodes.insert(clip.nodes.end(), standIns.begin(), standIns.end());
    return Json{{"copied", nodes.size()}, {"network", toJson(clip)}}.dump();
}

Result<Network> withPastedNodes(Network network, std::string_view copied, NodePosition centre)
{
    HUNCH_TRY(Clipping clipping, parseClipping(copied));
    centreCopies(clipping, centre);
    nameCopiesFreely(clipping, network.nodeNames());

    std::vector<int> newIndex;
    std::vector<int> standIns;
    for (int index = 0; index < clipping.network.nodeCount(); ++index) {
        newIndex.push_back(network.nodeCount() + index);
        if (index < clipping.copiedCount)
            continue;
        standIns.push_back(newIndex.back());
        const Node &standIn = clipping.network.nodes[index];
        if (const auto own = network.findNode(standIn.name);
            own && network.nodes[*own].states == standIn.states)
            newIndex.back() = *own;
    }
    for (Node &node : clipping.network.nodes) {
        for (int &parent : node.parents)
            parent = newIndex[parent];
        network.nodes.push_back(std::move(node));
    }
    const std::string outcome = network.outcome;
    network = withoutNodes(std::move(network), standIns);
    network.outcome = outcome;
    HUNCH_CHECK(validate(network));
    return network;
}

std::vector<int> nodesAfterEdit(const Network &before, const Network &after)
{
    std::map<std::string_view, int> byName;
    for (int node = 0; node < after.nodeCount(); ++node)
        byName[after.nodes[node].name] = node;
    std::vector<int> result;
    for (const Node &node : before.nodes) {
        const auto found = byName.find(node.name);
        result.push_back(found == byName.end() ? -1 : found->second);
    }
    // One name gone from a network of the same size is a node renamed.
    if (before.nodeCount() == after.nodeCount() && std::ranges::count(result, -1) == 1) {
        const auto renamed = std::ranges::find(result, -1);
        *renamed = int(renamed - result.begin());
    }
    return result;
}

} // namespace hunch
