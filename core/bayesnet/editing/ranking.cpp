#include "core/bayesnet/editing/ranking.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/counts.h"
#include "core/bayesnet/editing/typed_numbers.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hunch {

namespace {

/// Where the parents of one row put the node, from 0 to 1. A lighter parent can limit it only so far.
double rankOfRow(const Network &network, int node, int row, const Ranking &ranking)
{
    const std::vector<int> states = parentStatesOfRow(network, node, row);
    const double heaviest =
        std::abs(std::ranges::max(ranking.weights, {}, [](double weight) { return std::abs(weight); }));
    double sum = 0;
    double total = 0;
    double lowest = 1;
    double highest = 0;
    for (std::size_t i = 0; i < states.size(); ++i) {
        const int count = network.nodes[network.nodes[node].parents[i]].stateCount();
        const double rising = ranking.rule == RankingRule::Interpolated && count > 1
                                  ? states[i] / (count - 1.0)
                                  : (states[i] + 0.5) / count;
        const double place = ranking.weights[i] < 0 ? 1 - rising : rising;
        const double weight = std::abs(ranking.weights[i]) / heaviest;
        sum += weight * place;
        total += weight;
        lowest = std::min(lowest, std::max(place, 1 - weight));
        highest = std::max(highest, std::min(place, weight));
    }
    return ranking.rule == RankingRule::Lowest    ? lowest
           : ranking.rule == RankingRule::Highest ? highest
                                                  : sum / total;
}

} // namespace

Ranking rankingOf(const Node &node)
{
    Ranking ranking = node.ranking.value_or(Ranking());
    if (ranking.weights.size() != node.parents.size())
        ranking.weights.assign(node.parents.size(), 1);
    if (ranking.lowRow.size() != node.states.size() || ranking.highRow.size() != node.states.size()) {
        ranking.lowRow.assign(node.states.size(), 0.1 / std::max(node.stateCount() - 1, 1));
        ranking.lowRow.front() = node.stateCount() > 1 ? 0.9 : 1;
        ranking.highRow.assign(ranking.lowRow.rbegin(), ranking.lowRow.rend());
    }
    return ranking;
}

Result<std::vector<double>> expandRanking(const Network &network, int node, const Ranking &ranking)
{
    const Node &own = network.nodes[node];
    if (std::ranges::count(ranking.weights, 0.0) == std::ssize(ranking.weights))
        return fail("Give at least one parent of {} a weight other than 0.", own.name);
    if (!(ranking.spread >= 0.01 && ranking.spread <= 10))
        return fail("The spread must lie between 0.01, which is nearly certain, and 10. Try 0.2.");
    std::vector<double> table;
    table.reserve(own.probabilities.size());
    for (int row = 0; row < own.rowCount(); ++row) {
        const double rank = rankOfRow(network, node, row, ranking);
        const auto below = [&](int state) {
            return std::erfc((rank - double(state) / own.stateCount()) / ranking.spread /
                             std::numbers::sqrt2);
        };
        for (int state = 0; state < own.stateCount(); ++state)
            table.push_back(ranking.rule == RankingRule::Interpolated
                                ? std::lerp(ranking.lowRow[state], ranking.highRow[state], rank)
                                : (below(state + 1) - below(state)) / (below(own.stateCount()) - below(0)));
    }
    return table;
}

Result<Network> withRanking(Network network, int node, Ranking ranking)
{
    HUNCH_TRY(std::vector<double> table, expandRanking(network, node, ranking));
    Node &own = network.nodes[node];
    setWholeTable(own, std::move(table));
    own.ranking = std::move(ranking);
    HUNCH_CHECK(validate(network));
    return network;
}

bool followsRanking(const Network &network, int node)
{
    const Node &own = network.nodes[node];
    const auto table = own.ranking ? expandRanking(network, node, rankingOf(own)) : std::vector<double>();
    return table && own.unfilledRows.empty() &&
           std::ranges::equal(*table, own.probabilities,
                              [](double one, double other) { return std::abs(one - other) < 1e-12; });
}

Result<std::vector<double>> parseTypedRow(std::string_view text, int states)
{
    HUNCH_TRY(std::vector<double> row, parseTypedList(text));
    if (std::ssize(row) == states - 1)
        row.push_back(std::max(0.0, 100 - std::reduce(row.begin(), row.end())));
    if (std::ssize(row) != states || std::abs(std::reduce(row.begin(), row.end()) - 100) > 1)
        return fail("Give {} that add up to 100, such as 80, 20. The last may be left out.",
                    counted(states, "percentage"));
    return rowFromCounts(std::move(row)).map([](const TableRow &made) { return made.probabilities; });
}

} // namespace hunch
