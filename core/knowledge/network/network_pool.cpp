#include "core/knowledge/network/network_pool.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/updating.h"

namespace hunch {
namespace {

/// Nobody compares more by eye.
constexpr int mostRowsCompared = 256;

/// For each of `names`, its place among `others`. Nothing unless both have the same.
std::optional<std::vector<int>> placesAmong(const std::vector<std::string> &names,
                                            const std::vector<std::string> &others)
{
    const NameIndex index(others);
    auto places = transformed(names, [&](const std::string &name) { return index.find(name).value_or(-1); });
    const std::set distinct(places.begin(), places.end());
    if (distinct.contains(-1) || distinct.size() != others.size() || names.size() != others.size())
        return std::nullopt;
    return places;
}

/// `model` with the tables of `other`. Nothing if their structures differ.
std::optional<Network> inOrderOf(const Network &model, const Network &other)
{
    const auto nodes = placesAmong(model.nodeNames(), other.nodeNames());
    if (!nodes)
        return std::nullopt;
    std::vector<std::vector<int>> states;
    for (int n = 0; n < model.nodeCount(); ++n) {
        const Node &own = model.nodes[n];
        const Node &theirs = other.nodes[(*nodes)[n]];
        auto places = placesAmong(own.states, theirs.states);
        if (!places || own.bounds != theirs.bounds || own.column != theirs.column)
            return std::nullopt;
        states.push_back(std::move(*places));
    }
    Network ordered = model;
    for (int n = 0; n < model.nodeCount(); ++n) {
        Node &own = ordered.nodes[n];
        const Node &theirs = other.nodes[(*nodes)[n]];
        const auto parents = placesAmong(parentNamesOf(other, theirs), parentNamesOf(model, own));
        if (!parents)
            return std::nullopt;
        own.unfilledRows.clear();
        own.confidenceAssumed = theirs.confidenceAssumed;
        for (int row = 0; row < own.rowCount(); ++row) {
            const std::vector<int> given = parentStatesOfRow(model, n, row);
            int same = 0;
            for (const int place : *parents) {
                const std::vector<int> &ofParent = states[own.parents[place]];
                same = same * int(ofParent.size()) + ofParent[given[place]];
            }
            for (int state = 0; state < own.stateCount(); ++state)
                own.row(row)[state] = theirs.row(same)[states[n][state]];
            own.confidence[row] = theirs.confidence[same];
            if (std::ranges::binary_search(theirs.unfilledRows, same))
                own.unfilledRows.push_back(row);
        }
    }
    return ordered;
}

/// A row that is not filled in has no say, and beside a fixed row no other has.
void poolRow(const std::vector<Network> &group, int node, int row, Node &pooled)
{
    std::vector<const Node *> speakers;
    for (const Network &network : group) {
        if (!std::ranges::binary_search(network.nodes[node].unfilledRows, row))
            speakers.push_back(&network.nodes[node]);
    }
    if (speakers.empty())
        return pooled.unfilledRows.push_back(row);
    double cases = 0;
    for (const Node *own : speakers)
        cases += own->confidence[row];
    std::vector<double> counts(pooled.stateCount());
    double total = 0;
    for (const Node *own : speakers) {
        const double weight = cases == fixedConfidence ? double(own->isFixed(row))
                              : cases > 0              ? own->confidence[row]
                                                       : 1;
        total += weight;
        for (std::size_t state = 0; state < counts.size(); ++state)
            counts[state] += weight * own->row(row)[state];
    }
    std::ranges::transform(counts, pooled.row(row).begin(), [total](double count) { return count / total; });
    // Colleagues have read and seen much the same, so their confidences do not add up.
    pooled.confidence[row] = cases / double(speakers.size());
}

} // namespace

Network pooledNetwork(const std::vector<const Network *> &networks)
{
    std::vector<Network> largest;
    for (const Network *model : networks) {
        std::vector<Network> group;
        for (const Network *other : networks) {
            if (auto ordered = inOrderOf(withoutAdoptedCases(*model), withoutAdoptedCases(*other)))
                group.push_back(std::move(*ordered));
        }
        if (group.size() > largest.size())
            largest = std::move(group);
    }
    if (largest.size() < 2)
        return *networks.front();
    Network pooled = largest.front();
    for (int n = 0; n < pooled.nodeCount(); ++n) {
        Node &node = pooled.nodes[n];
        node.unfilledRows.clear();
        node.noisyMax.reset();
        node.asStated.reset();
        node.confidenceAssumed = std::ranges::any_of(
            largest, [n](const Network &network) { return network.nodes[n].confidenceAssumed; });
        for (int row = 0; row < node.rowCount(); ++row)
            poolRow(largest, n, row, node);
    }
    return pooled;
}

std::vector<AuthorStatement> networkStatements(const Network &network)
{
    const auto sorted = [](std::vector<std::string> words) {
        std::ranges::sort(words);
        return joinList(words);
    };
    std::vector<AuthorStatement> statements;
    for (int n = 0; n < network.nodeCount(); ++n) {
        const Node &node = network.nodes[n];
        statements.push_back({"Parents of " + node.name,
                              node.parents.empty() ? "none" : sorted(parentNamesOf(network, node))});
        std::vector<int> states = indicesBelow(node.states.size());
        std::ranges::sort(states, {}, [&](int state) { return node.states[state]; });
        for (int row = 0; row < std::min(node.rowCount(), mostRowsCompared); ++row) {
            const std::vector<int> given = parentStatesOfRow(network, n, row);
            const auto conditions = transformed(indicesBelow(given.size()), [&](int parent) {
                return describeState(network.nodes[node.parents[parent]], given[parent]);
            });
            statements.push_back({node.name + (given.empty() ? "" : ", given " + sorted(conditions)),
                                  joinList(transformed(states,
                                                       [&](int state) {
                                                           return node.states[state] + " " +
                                                                  formatPercent(node.row(row)[state], 0);
                                                       })),
                                  transformed(states, [&](int state) { return node.row(row)[state]; })});
        }
    }
    return statements;
}

} // namespace hunch
