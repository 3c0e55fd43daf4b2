#include "core/bayesnet/editing/arcs.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/causes.h"
#include "core/bayesnet/stated_tables.h"

#include <algorithm>
#include <deque>

namespace hunch {

namespace {

/// The names along a shortest path of arcs that does not take `skipped`; empty if there is none.
std::vector<std::string> pathOfArcs(const Network &network, int from, int to, Arc skipped = {-1, -1})
{
    std::vector<int> next(network.nodes.size(), -1);
    for (std::deque<int> waiting{to}; !waiting.empty() && next[from] < 0; waiting.pop_front()) {
        for (const int parent : network.nodes[waiting.front()].parents) {
            if (next[parent] < 0 && Arc{parent, waiting.front()} != skipped) {
                next[parent] = waiting.front();
                waiting.push_back(parent);
            }
        }
    }
    std::vector<std::string> names;
    if (next[from] >= 0) {
        for (int node = from; node >= 0; node = next[node])
            names.push_back(network.nodes[node].name);
    }
    return names;
}

Result<> checkNoCycle(const Network &network, Arc arc, Arc skipped = {-1, -1})
{
    const std::vector<std::string> path = pathOfArcs(network, arc.child, arc.parent, skipped);
    if (path.empty())
        return {};
    return fail(
        "An arc from {} to {} would close a cycle: {} → {}. Delete or reverse one of those arcs first.",
        path.back(), path.front(), joinList(path, " → "), path.front());
}

void dropParent(Network &network, Arc arc, const std::vector<double> &weights)
{
    Node &child = network.nodes[arc.child];
    std::optional<NoisyMax> causes = std::exchange(child.noisyMax, std::nullopt);
    regroupRows(network, arc.child, arc.parent, {weights});
    const auto place = std::ranges::find(child.parents, arc.parent);
    if (causes) {
        causes->effects.erase(causes->effects.begin() + (place - child.parents.begin()));
        child.probabilities = expandNoisyMax(*causes);
        child.noisyMax = std::move(causes);
    }
    child.parents.erase(place);
}

/// The row of a node's table for a state of each node of the network.
TableRow rowForStates(const Network &network, int node, const std::vector<int> &states)
{
    int row = 0;
    for (const int parent : network.nodes[node].parents)
        row = row * network.nodes[parent].stateCount() + states[parent];
    return rowOf(network.nodes[node], row);
}

bool tableDependsOn(const Network &network, Arc arc)
{
    const Node &child = network.nodes[arc.child];
    const auto place = std::ranges::find(child.parents, arc.parent);
    const int stride = int(rowsForParents(network, {place + 1, child.parents.end()}));
    for (int row = 0; row < child.rowCount(); ++row) {
        const int state = row / stride % network.nodes[arc.parent].stateCount();
        if (!std::ranges::equal(child.row(row), child.row(row - state * stride)))
            return true;
    }
    return false;
}

/// Bayes' rule for one setting of the other parents. It gives the row of the former child, and appends the
/// former parent's row for each of the child's states.
TableRow invertRows(const TableRow &cause, std::vector<TableRow> effects, std::vector<TableRow> &causeRows)
{
    const bool filled = std::ranges::any_of(effects, &TableRow::filled);
    for (TableRow &row : effects)
        row.filled = true;
    TableRow effect = pooledRow(effects, cause.probabilities);
    effect.confidence = std::min(effect.confidence, cause.confidence);
    effect.filled = filled;
    for (std::size_t state = 0; state < effect.probabilities.size(); ++state) {
        const double share = effect.probabilities[state];
        causeRows.push_back(cause);
        if (share <= 0)
            continue;
        for (std::size_t i = 0; i < effects.size(); ++i) {
            double &probability = causeRows.back().probabilities[i];
            probability = std::min(probability * effects[i].probabilities[state] / share, 1.0);
        }
        causeRows.back().confidence = std::max(effect.confidence * share, std::min(effect.confidence, 1.0));
        causeRows.back().filled = filled;
    }
    return effect;
}

std::vector<int> otherParentsOfBoth(const Network &network, Arc arc)
{
    std::vector<int> shared = network.nodes[arc.parent].parents;
    for (const int parent : network.nodes[arc.child].parents) {
        if (parent != arc.parent && std::ranges::count(shared, parent) == 0)
            shared.push_back(parent);
    }
    return shared;
}

Result<Network> reversedByBayesRule(Network network, Arc arc)
{
    const std::vector<int> shared = otherParentsOfBoth(network, arc);
    std::vector<int> sharedAndChild = shared;
    sharedAndChild.push_back(arc.child);
    Node &parent = network.nodes[arc.parent];
    Node &child = network.nodes[arc.child];
    HUNCH_CHECK(checkTableSize(parent, rowsForParents(network, sharedAndChild), parent.states.size()));

    std::vector<TableRow> childRows;
    std::vector<TableRow> parentRows;
    std::vector<int> states(network.nodes.size());
    const int settings = int(rowsForParents(network, shared));
    for (int setting = 0; setting < settings; ++setting) {
        int rest = setting;
        for (auto node = shared.rbegin(); node != shared.rend(); ++node) {
            states[*node] = rest % network.nodes[*node].stateCount();
            rest /= network.nodes[*node].stateCount();
        }
        std::vector<TableRow> effects;
        for (states[arc.parent] = 0; states[arc.parent] < parent.stateCount(); ++states[arc.parent])
            effects.push_back(rowForStates(network, arc.child, states));
        childRows.push_back(invertRows(rowForStates(network, arc.parent, states), effects, parentRows));
    }
    setRows(child, childRows);
    setRows(parent, parentRows);
    child.parents = shared;
    parent.parents = sharedAndChild;
    child.noisyMax.reset();
    parent.noisyMax.reset();
    return network;
}

} // namespace

bool hasArc(const Network &network, Arc arc)
{
    return std::ranges::count(network.nodes[arc.child].parents, arc.parent) > 0;
}

std::vector<Arc> arcsOf(const Network &network)
{
    std::vector<Arc> arcs;
    for (int child = 0; child < network.nodeCount(); ++child) {
        for (const int parent : network.nodes[child].parents)
            arcs.push_back({parent, child});
    }
    return arcs;
}

Result<> checkTableSize(const Node &node, std::size_t rows, std::size_t states)
{
    if (rows <= mostEditedRows && rows * states <= mostTableEntries)
        return {};
    return fail(
        "The table of {} would be too large: the limit is {} and {}. Use fewer states, or gather some "
        "of its parents in an intermediate node.",
        node.name, counted(mostEditedRows, "row"), counted(mostTableEntries, "number"));
}

Result<> checkArc(const Network &network, Arc arc)
{
    const Node &parent = network.nodes[arc.parent];
    const Node &child = network.nodes[arc.child];
    if (arc.parent == arc.child)
        return fail("An arc cannot lead from {} to itself.", parent.name);
    if (hasArc(network, arc))
        return fail("There is already an arc from {} to {}.", parent.name, child.name);
    HUNCH_CHECK(checkNoCycle(network, arc));
    return checkTableSize(child, child.confidence.size() * parent.states.size(), child.states.size());
}

Result<Network> withArc(Network network, Arc arc)
{
    HUNCH_CHECK(checkArc(network, arc));
    Node &child = network.nodes[arc.child];
    const int parentStates = network.nodes[arc.parent].stateCount();
    std::vector<TableRow> rows;
    for (TableRow &row : rowsOf(child)) {
        rows.push_back(row);
        row.filled = false;
        rows.insert(rows.end(), parentStates - 1, row);
    }
    setRows(child, rows);
    child.parents.push_back(arc.parent);
    if (child.noisyMax)
        child.noisyMax->effects.push_back(harmlessEffects(*child.noisyMax, parentStates));
    HUNCH_CHECK(validate(network));
    return network;
}

Network withoutArcs(Network network, const std::vector<Arc> &arcs)
{
    const std::vector<std::vector<double>> weights = roughMarginals(network);
    for (const Arc arc : arcs) {
        if (hasArc(network, arc))
            dropParent(network, arc, weights[arc.parent]);
    }
    return network;
}

Result<Network> withArcReversed(Network network, Arc arc)
{
    if (!hasArc(network, arc))
        return fail("There is no arc from {} to {}.", network.nodes[arc.parent].name,
                    network.nodes[arc.child].name);
    const Arc reversed{arc.child, arc.parent};
    HUNCH_CHECK(checkNoCycle(network, reversed, arc));
    if (network.nodes[arc.parent].asStated || network.nodes[arc.child].asStated) {
        rememberStatedTable(network, arc.parent);
        rememberStatedTable(network, arc.child);
    }
    if (tableDependsOn(network, arc))
        return reversedByBayesRule(std::move(network), arc);
    return withArc(withoutArcs(std::move(network), {arc}), reversed);
}

} // namespace hunch
