#include "core/bayesnet/validation.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace hunch {

namespace {

constexpr double rowSumTolerance = 1e-6;

Result<> checkStatesOf(const Node &node)
{
    if (node.states.empty() || node.stateCount() > mostStates)
        return fail("Node \"{}\" has {}; it needs from 1 to {}.", node.name,
                    counted(node.stateCount(), "state"), mostStates);
    std::unordered_set<std::string_view> seen;
    for (const std::string &state : node.states) {
        if (state.empty())
            return fail("Node \"{}\" has a state without a name.", node.name);
        if (!seen.insert(state).second)
            return fail("Node \"{}\" has two states named \"{}\". Rename one.", node.name, state);
    }
    const bool ascending = std::ranges::adjacent_find(node.bounds, [](double a, double b) {
                               return !(a <= b);
                           }) == node.bounds.end();
    if (!node.bounds.empty() && (node.bounds.size() != node.states.size() + 1 || !ascending))
        return fail("Node \"{}\" needs {} ascending bounds for its {}.", node.name, node.stateCount() + 1,
                    counted(node.stateCount(), "interval"));
    return {};
}

Result<> checkParentsOf(const Network &network, const Node &node)
{
    std::unordered_set<int> seen;
    for (const int parent : node.parents) {
        if (parent < 0 || parent >= network.nodeCount())
            return fail("Node \"{}\" has a parent that is not in the network.", node.name);
        if (!seen.insert(parent).second)
            return fail("Node \"{}\" lists its parent \"{}\" twice.", node.name, network.nodes[parent].name);
    }
    if (rowsForParents(network, node.parents) > mostTableEntries / node.states.size())
        return fail("The table of \"{}\" would have more than {}. Give it fewer parents or states.",
                    node.name, counted(mostTableEntries, "entry", "entries"));
    return {};
}

bool areDistributions(std::span<const double> rows, std::size_t states)
{
    for (std::size_t first = 0; first < rows.size(); first += states) {
        const auto row = rows.subspan(first, states);
        if (*std::ranges::min_element(row) < 0 ||
            !(std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) < rowSumTolerance))
            return false;
    }
    return true;
}

bool noisyMaxFits(const Network &network, const Node &node)
{
    const NoisyMax &causes = *node.noisyMax;
    if (causes.leak.size() != node.states.size() || causes.effects.size() != node.parents.size())
        return false;
    for (std::size_t i = 0; i < node.parents.size(); ++i) {
        if (causes.effects[i].size() != network.nodes[node.parents[i]].states.size() * node.states.size() ||
            !areDistributions(causes.effects[i], node.states.size()))
            return false;
    }
    return areDistributions(causes.leak, node.states.size());
}

Result<> checkTableOf(const Network &network, int index)
{
    const Node &node = network.nodes[index];
    const std::size_t rows = rowsForParents(network, node.parents);
    if (node.confidence.size() != rows || node.probabilities.size() != rows * node.states.size())
        return fail("The table of \"{}\" needs {} of {}.", node.name, counted(long(rows), "row"),
                    counted(node.stateCount(), "number"));
    for (int row = 0; row < node.rowCount(); ++row) {
        if (!areDistributions(node.row(row), node.states.size()))
            return fail("In {}, the probabilities must be 0 or more and sum to 1.",
                        rowPlace(network, index, row));
        if (!(node.confidence[row] >= 0))
            return fail("In {}, the confidence is {}; it must be 0 or more.", rowPlace(network, index, row),
                        node.confidence[row]);
    }
    if (std::ranges::any_of(node.unfilledRows, [&](int row) { return row < 0 || row >= node.rowCount(); }))
        return fail("Node \"{}\" marks a row as unfilled that its table does not have.", node.name);
    if (!node.casesAdded.empty() && node.casesAdded.size() != node.probabilities.size())
        return fail("The cases adopted into \"{}\" do not fit its table.", node.name);
    if (node.noisyMax && !noisyMaxFits(network, node))
        return fail("The noisy-MAX parameters of \"{}\" do not fit its states and parents.", node.name);
    return {};
}

} // namespace

std::string rowPlace(const Network &network, int node, int row)
{
    const std::string parents = describeRow(network, node, row);
    return fmt::format("row {}{} of \"{}\"", row + 1, parents.empty() ? "" : " (" + parents + ")",
                       network.nodes[node].name);
}

Result<> validateStructure(const Network &network)
{
    if (network.nodeCount() > mostNodes)
        return fail("The network has {}; Hunch takes up to {}.", counted(network.nodeCount(), "node"),
                    mostNodes);
    std::unordered_set<std::string_view> names;
    for (const Node &node : network.nodes) {
        if (node.name.empty())
            return fail("A node has no name.");
        if (!names.insert(node.name).second)
            return fail("Two nodes are named \"{}\". Rename one.", node.name);
        if (node.position && !(std::isfinite(node.position->x) && std::isfinite(node.position->y)))
            return fail("The position of \"{}\" is not finite.", node.name);
        HUNCH_CHECK(checkStatesOf(node));
    }
    std::size_t entries = 0;
    for (const Node &node : network.nodes) {
        HUNCH_CHECK(checkParentsOf(network, node));
        entries += rowsForParents(network, node.parents) * node.states.size();
    }
    if (entries > mostNetworkEntries)
        return fail("The tables would have {} together; Hunch takes up to {}.",
                    counted(long(entries), "entry", "entries"), mostNetworkEntries);
    HUNCH_CHECK(parentsFirst(network));
    return {};
}

Result<> validate(const Network &network)
{
    HUNCH_CHECK(validateStructure(network));
    for (int node = 0; node < network.nodeCount(); ++node)
        HUNCH_CHECK(checkTableOf(network, node));
    return {};
}

bool holdsDistributions(const StatedTable &table, int states)
{
    return table.probabilities.size() == table.confidence.size() * states &&
           areDistributions(table.probabilities, states) &&
           std::ranges::all_of(table.confidence, [](double confidence) { return confidence >= 0; });
}

} // namespace hunch
