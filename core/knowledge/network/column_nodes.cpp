#include "core/knowledge/network/column_nodes.h"

#include "core/base/lists.h"
#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/states.h"
#include "core/knowledge/network/network_binding.h"

#include <set>

namespace hunch {

namespace {

/// The column's numbers as names, if there are no more than `most`.
std::optional<std::vector<std::string>> fewNumbersOf(std::span<const float> values, int most)
{
    std::set<float> distinct;
    for (const float value : values) {
        if (!isBlank(value) && distinct.insert(value).second && std::ssize(distinct) > most)
            return std::nullopt;
    }
    return transformed(distinct, [](float value) { return fmt::format("{}", value); });
}

Failure tooFewValuesIn(const std::string &column)
{
    return fail("The column {} has too few different values to give a node two states.", column);
}

} // namespace

Result<Node> nodeFromColumn(const Cases &cases, int column, int intervals)
{
    const Schema &schema = cases.schema();
    if (column == outcomeAsColumn)
        return blankNode(schema.outcome, schema.classLabels);
    const Feature &feature = schema.features[column];
    const auto states = feature.isCategory() ? feature.values : fewNumbersOf(cases.column(column), intervals);
    if (states) {
        if (states->size() < 2)
            return tooFewValuesIn(feature.name);
        return blankNode(feature.name, *states);
    }
    const std::vector<double> bounds = suggestedBounds(cases.column(column), intervals);
    if (bounds.size() < 3)
        return tooFewValuesIn(feature.name);
    Node node = blankNode(feature.name, namesByCutPoints(bounds));
    node.bounds = bounds;
    node.boundsFromCases = true;
    return node;
}

Result<Network> withColumnNodes(Network network, const Schema &schema, std::vector<Node> nodes,
                                bool belowOutcome, NodePosition centre)
{
    const int first = network.nodeCount();
    for (Node &node : nodes) {
        // If its name is taken it gets another, and must still find its column.
        if (freeName(network.nodeNames(), node.name) != node.name)
            node.column = node.name;
        node.position = freePlace(network, node, centre);
        HUNCH_TRY(network, withNode(std::move(network), std::move(node)));
    }
    const int outcome = belowOutcome ? bindNetwork(network, schema).outcomeNode : -1;
    for (int node = first; outcome >= 0 && node < network.nodeCount(); ++node) {
        if (node != outcome) {
            HUNCH_TRY(network, withArc(std::move(network), {outcome, node}));
        }
    }
    return first == 0 && outcome >= 0 ? arranged(std::move(network)) : network;
}

Result<Network> withSuggestedBounds(Network network, int node, std::span<const float> values)
{
    const std::vector<double> bounds = suggestedBounds(values, network.nodes[node].stateCount());
    if (bounds.size() < 3)
        return tooFewValuesIn(network.nodes[node].name);
    HUNCH_TRY(network, withBounds(std::move(network), node, bounds));
    network.nodes[node].boundsFromCases = true;
    return network;
}

} // namespace hunch
