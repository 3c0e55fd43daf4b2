#include "core/bayesnet/editing/states.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/typed_numbers.h"
#include "core/bayesnet/stated_tables.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

/// `shares` gives, for each new state, the part of each old state's count that it takes.
TableRow sharedOut(const TableRow &row, const StateSources &shares)
{
    const int states = int(shares.size());
    TableRow result{{}, row.confidence, row.filled};
    for (const std::vector<double> &parts : shares) {
        const double taken = std::inner_product(parts.begin(), parts.end(), row.probabilities.begin(), 0.0);
        result.probabilities.push_back(std::min(taken, 1.0));
    }
    const double kept = std::reduce(result.probabilities.begin(), result.probabilities.end());
    if (kept <= 0 || row == flatRow(int(row.probabilities.size())))
        return flatRow(states);
    if (std::abs(kept - 1) > 1e-12) {
        for (double &probability : result.probabilities)
            probability /= kept;
        result.confidence *= kept;
    }
    return result;
}

Result<Network> withStatesRemade(Network network, int index, std::vector<std::string> names,
                                 const StateSources &shares, std::vector<double> bounds = {})
{
    Node &node = network.nodes[index];
    if (names.size() > mostStates)
        return fail("A node can have at most {}.", counted(mostStates, "state"));
    StateSources sources = shares;
    const std::vector<double> probabilities = roughMarginals(network)[index];
    for (std::vector<double> &weights : sources)
        std::ranges::transform(weights, probabilities, weights.begin(), std::multiplies());
    for (const int child : childrenOf(network, index)) {
        const Node &below = network.nodes[child];
        if (names.size() > node.states.size())
            HUNCH_CHECK(checkTableSize(below, below.confidence.size() / node.states.size() * names.size(),
                                       below.states.size()));
        regroupRows(network, child, index, sources);
    }

    std::vector<TableRow> rows = rowsOf(node);
    for (TableRow &row : rows)
        row = sharedOut(row, shares);
    node.states = std::move(names);
    node.bounds = std::move(bounds);
    node.boundsFromCases = false;
    node.noisyMax.reset();
    voidStatedTablesWith(network, index);
    setRows(node, rows);
    HUNCH_CHECK(validate(network));
    return network;
}

/// Each new state is the old one that `order` names, or has no past where there is no such state.
StateSources sharesOfOrder(const std::vector<int> &order, int oldStates)
{
    StateSources shares(order.size(), std::vector<double>(oldStates));
    for (std::size_t state = 0; state < order.size(); ++state) {
        if (order[state] < oldStates)
            shares[state][order[state]] = 1;
    }
    return shares;
}

Result<Network> withStatesInOrder(Network network, int node, const std::vector<int> &order)
{
    auto names = transformed(order, [&](int state) { return network.nodes[node].states[state]; });
    const StateSources shares = sharesOfOrder(order, network.nodes[node].stateCount());
    return withStatesRemade(std::move(network), node, std::move(names), shares);
}

/// An old interval's count is spread evenly over it. An open end reaches as far again as the cut points do.
StateSources sharesByOverlap(std::vector<double> before, std::vector<double> after)
{
    const double firstCut = std::min(before[1], after[1]);
    const double lastCut = std::max(before.end()[-2], after.end()[-2]);
    const double reach = std::max(lastCut - firstCut, 1.0);
    if (!std::isfinite(before.front()))
        before.front() = firstCut - reach;
    if (!std::isfinite(before.back()))
        before.back() = lastCut + reach;
    after.front() = -HUGE_VAL;
    after.back() = HUGE_VAL;

    StateSources shares(after.size() - 1, std::vector<double>(before.size() - 1));
    for (std::size_t state = 0; state < shares.size(); ++state) {
        for (std::size_t old = 0; old + 1 < before.size(); ++old) {
            const double overlap =
                std::min(after[state + 1], before[old + 1]) - std::max(after[state], before[old]);
            const double width = before[old + 1] - before[old];
            // Files may hold an interval that is a single value.
            const bool holdsStart = after[state] <= before[old] && before[old] < after[state + 1];
            shares[state][old] = width > 0 ? std::max(overlap, 0.0) / width : double(holdsStart);
        }
    }
    return shares;
}

/// A name with a digit in it would go on stating the old cut points.
std::vector<std::string> namesForBounds(const Node &node, const std::vector<double> &bounds)
{
    const auto isWord = [](const std::string &name) {
        return name.find_first_of("0123456789") == std::string::npos;
    };
    const bool sameCount = node.states.size() + 1 == bounds.size();
    const bool sameCuts = cutPointTexts(node.bounds) == cutPointTexts(bounds);
    const bool chosen = std::ranges::all_of(node.states, isWord) && node.states != blankNode({}).states;
    return sameCuts || (sameCount && chosen) ? node.states : namesByCutPoints(bounds);
}

Result<> checkNotIntervals(const Node &node)
{
    if (node.bounds.empty())
        return {};
    return fail("The states of {} are intervals in rising order. Change its cut points instead.", node.name);
}

} // namespace

Result<Network> withStateAdded(Network network, int node, const std::string &name)
{
    HUNCH_CHECK(checkNotIntervals(network.nodes[node]));
    std::vector<std::string> names = network.nodes[node].states;
    const StateSources shares = sharesOfOrder(indicesBelow(names.size() + 1), int(names.size()));
    names.push_back(freeName(names, name));
    return withStatesRemade(std::move(network), node, std::move(names), shares);
}

Result<Network> withoutState(Network network, int node, int state)
{
    const Node &old = network.nodes[node];
    if (old.stateCount() <= 2)
        return fail("{} needs at least two states.", old.name);
    if (!old.bounds.empty()) {
        std::vector<double> bounds = old.bounds;
        bounds.erase(bounds.begin() + std::max(state, 1));
        return withBounds(std::move(network), node, bounds);
    }
    std::vector<int> order = indicesBelow(old.stateCount());
    order.erase(order.begin() + state);
    return withStatesInOrder(std::move(network), node, order);
}

Result<Network> withStateRenamed(Network network, int node, int state, std::string_view name)
{
    std::vector<std::string> &states = network.nodes[node].states;
    name = trimmed(name);
    if (name.empty())
        return fail("A state needs a name.");
    if (name != states[state] && std::ranges::count(states, name) > 0)
        return fail("{} already has a state called \"{}\". Choose another name.", network.nodes[node].name,
                    name);
    for (Scenario &scenario : network.scenarios) {
        if (const auto finding = scenario.findings.find(network.nodes[node].name);
            finding != scenario.findings.end())
            renameKey(finding->second, states[state], std::string(name));
    }
    states[state] = name;
    return network;
}

Result<Network> withNameAndStates(Network network, int node, std::string_view typed)
{
    const std::size_t colon = typed.find(':');
    std::vector<std::string> names =
        splitList(colon == std::string_view::npos ? "" : typed.substr(colon + 1));
    const Node &own = network.nodes[node];
    if (names.size() < 2 || std::ssize(own.unfilledRows) < own.rowCount())
        return withNodeRenamed(std::move(network), node, typed);
    const StateSources shares = sharesOfOrder(indicesBelow(names.size()), own.stateCount());
    HUNCH_TRY(network, withStatesRemade(std::move(network), node, std::move(names), shares));
    return withNodeRenamed(std::move(network), node, typed.substr(0, colon));
}

Result<Network> withStateMoved(Network network, int node, int from, int to)
{
    HUNCH_CHECK(checkNotIntervals(network.nodes[node]));
    std::vector<int> order = indicesBelow(network.nodes[node].stateCount());
    order.erase(order.begin() + from);
    order.insert(order.begin() + to, from);
    return withStatesInOrder(std::move(network), node, order);
}

Result<Network> withBounds(Network network, int node, const std::vector<double> &bounds)
{
    Node &old = network.nodes[node];
    if (bounds == old.bounds)
        return network;
    if (!bounds.empty() && (bounds.size() < 3 || !std::ranges::is_sorted(bounds, std::less_equal())))
        return fail("The cut points of {} must rise, and lie between its lowest and highest value.",
                    old.name);
    if (bounds.empty() || bounds.size() == old.states.size() + 1) {
        // Changing only the range leaves the cut points those that the cases gave.
        old.boundsFromCases &= cutPointTexts(old.bounds) == cutPointTexts(bounds);
        if (!bounds.empty())
            old.states = namesForBounds(old, bounds);
        old.bounds = bounds;
        return network;
    }
    const StateSources shares = old.bounds.size() < 3
                                    ? sharesOfOrder(indicesBelow(bounds.size() - 1), old.stateCount())
                                    : sharesByOverlap(old.bounds, bounds);
    return withStatesRemade(std::move(network), node, namesByCutPoints(bounds), shares, bounds);
}

std::vector<double> widenedToCutPoints(std::vector<double> bounds)
{
    if (bounds.size() > 2 && bounds.front() >= bounds[1])
        bounds.front() = -HUGE_VAL;
    if (bounds.size() > 2 && bounds.back() <= bounds.end()[-2])
        bounds.back() = HUGE_VAL;
    return bounds;
}

std::vector<std::string> cutPointTexts(const std::vector<double> &bounds)
{
    std::vector<std::string> texts;
    for (std::size_t i = 1; i + 1 < bounds.size(); ++i)
        texts.push_back(fmt::format("{}", bounds[i]));
    return texts;
}

std::vector<std::string> namesByCutPoints(const std::vector<double> &bounds)
{
    const std::vector<std::string> cuts = cutPointTexts(bounds);
    if (cuts.empty())
        return {"any"};
    std::vector<std::string> names{"< " + cuts.front()};
    for (std::size_t i = 1; i < cuts.size(); ++i)
        names.push_back(cuts[i - 1] + " to " + cuts[i]);
    names.push_back("≥ " + cuts.back());
    return names;
}

Result<std::vector<double>> parseBounds(std::string_view cutPoints, std::string_view lowest,
                                        std::string_view highest)
{
    HUNCH_TRY(std::vector<double> bounds, parseTypedList(cutPoints));
    if (bounds.empty())
        return bounds;
    HUNCH_TRY(const double low, trimmed(lowest).empty() ? -HUGE_VAL : parseTypedNumber(lowest));
    HUNCH_TRY(const double high, trimmed(highest).empty() ? HUGE_VAL : parseTypedNumber(highest));
    bounds.insert(bounds.begin(), low);
    bounds.push_back(high);
    return bounds;
}

} // namespace hunch
