#include "core/bayesnet/updating.h"

#include "core/base/random.h"
#include "core/bayesnet/elimination/propagation.h"
#include "core/bayesnet/stated_tables.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

constexpr double traceProbability = 1e-12;
/// An expected count below this comes from a trace, not from a case that showed the entry.
constexpr double leastShownCount = 1e-4;
constexpr int mostEmRounds = 200;
constexpr double emTolerance = 1e-4;

TableCounts zeroCounts(const Network &network)
{
    TableCounts counts;
    for (const Node &node : network.nodes)
        counts.emplace_back(node.probabilities.size());
    return counts;
}

void countObservedFamily(const Network &network, int node, const CaseStates &cases,
                         std::vector<double> &counts)
{
    for (int row = 0; row < cases.caseCount; ++row) {
        int place = 0;
        for (const int parent : network.nodes[node].parents)
            place = place * network.nodes[parent].stateCount() + std::max(0, cases.state(row, parent));
        ++counts[place * network.nodes[node].stateCount() + std::max(0, cases.state(row, node))];
    }
}

/// For each node and case, whether the node or a descendant is observed. Otherwise the case says nothing
/// about the node's table, and counting it would only add false confidence.
std::vector<std::vector<char>> informativeCases(const Network &network, const CaseStates &cases)
{
    std::vector informative(network.nodes.size(), std::vector<char>(cases.caseCount));
    const std::vector<int> order = parentsFirst(network).value_or(std::vector<int>());
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
        std::vector<char> &own = informative[*node];
        for (int row = 0; row < cases.caseCount; ++row)
            own[row] |= cases.state(row, *node) != unknownState;
        for (const int parent : network.nodes[*node].parents)
            std::ranges::transform(own, informative[parent], informative[parent].begin(),
                                   std::bit_or<char>());
    }
    return informative;
}

/// Flat tables around a hidden node are a saddle point that EM would never leave.
void breakTiesAroundHiddenNodes(Network &network, const ObservedPattern &observed)
{
    const auto isHidden = [&](int node) { return observed[node] == Observed::Never; };
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        const bool flat =
            std::ranges::adjacent_find(node.probabilities, std::not_equal_to()) == node.probabilities.end();
        if (!flat || !(isHidden(index) || std::ranges::any_of(node.parents, isHidden)))
            continue;
        Random random(Seed().child("ties", index));
        for (int row = 0; row < node.rowCount(); ++row) {
            if (node.isFixed(row))
                continue;
            double total = 0;
            for (double &entry : node.row(row))
                total += entry = random.uniform(0.2, 1);
            for (double &entry : node.row(row))
                entry /= total;
        }
    }
}

double largestChange(const Network &before, const Network &after)
{
    double change = 0;
    for (int node = 0; node < before.nodeCount(); ++node) {
        for (std::size_t entry = 0; entry < before.nodes[node].probabilities.size(); ++entry)
            change = std::max(change, std::abs(before.nodes[node].probabilities[entry] -
                                               after.nodes[node].probabilities[entry]));
    }
    return change;
}

struct ExpectationStep {
    const Network &prior;
    const CaseStates &cases;
    std::vector<int> uncertainFamilies;
    EliminationPlan plan;
    std::vector<std::vector<char>> informative;

    Result<> replaceCounts(const Network &current, TableCounts &counts, const Task &task) const
    {
        std::vector blocks(propagationBlocks(plan, cases.caseCount), zeroCounts(prior));
        HUNCH_CHECK(propagateCases(
            plan, current, cases, task, [&](Propagation &propagation, int block, int first, int count) {
                for (const int node : uncertainFamilies) {
                    for (int lane = 0; lane < count; ++lane) {
                        if (informative[node][first + lane])
                            propagation.addFamilyPosterior(node, lane, blocks[block][node]);
                    }
                }
            }));
        for (const int node : uncertainFamilies) {
            for (std::size_t entry = 0; entry < counts[node].size(); ++entry) {
                double sum = 0;
                for (const TableCounts &block : blocks)
                    sum += block[node][entry];
                const bool shown = sum >= leastShownCount || prior.nodes[node].probabilities[entry] > 0;
                counts[node][entry] = shown ? sum : 0;
            }
        }
        return {};
    }
};

} // namespace

Result<TableCounts> countCases(const Network &network, const CaseStates &cases, const Task &task)
{
    TableCounts counts = zeroCounts(network);
    if (cases.caseCount == 0)
        return counts;
    const ObservedPattern observed = observedPattern(cases);
    const EliminationOrder order = chooseOrder(network, observed, {});
    ExpectationStep step{network, cases};
    for (const int node : order.tables) {
        if (freeFamily(network, observed, node).empty())
            countObservedFamily(network, node, cases, counts[node]);
        else
            step.uncertainFamilies.push_back(node);
    }
    if (step.uncertainFamilies.empty())
        return counts;

    HUNCH_TRY(step.plan, planElimination(network, observed, order, step.uncertainFamilies));
    step.informative = informativeCases(network, cases);
    Network current = withNothingImpossible(withCountsAdded(network, counts));
    breakTiesAroundHiddenNodes(current, observed);
    for (int round = 0; round < mostEmRounds; ++round) {
        HUNCH_CHECK(step.replaceCounts(current, counts, task));
        const Network previous =
            std::exchange(current, withNothingImpossible(withCountsAdded(network, counts)));
        if (largestChange(previous, current) < emTolerance)
            break;
    }
    return counts;
}

Network withoutAdoptedCases(Network network)
{
    for (Node &node : network.nodes) {
        const std::vector<double> adopted = std::exchange(node.casesAdded, {});
        for (int row = 0; !adopted.empty() && row < node.rowCount(); ++row) {
            std::vector<double> own(node.states.size());
            for (std::size_t state = 0; state < own.size(); ++state)
                own[state] = std::max(0.0, node.row(row)[state] * node.confidence[row] -
                                               adopted[row * own.size() + state]);
            const double total = std::reduce(own.begin(), own.end());
            if (node.isFixed(row))
                continue;
            node.confidence[row] = total;
            if (total > 0)
                std::ranges::transform(own, node.row(row).begin(),
                                       [total](double count) { return count / total; });
        }
    }
    return network;
}

Network withCountsAdopted(Network network, const TableCounts &counts)
{
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        std::vector<int> rows;
        for (int row = 0; row < node.rowCount(); ++row) {
            if (!node.isFixed(row) &&
                std::ranges::max(
                    std::span(counts[index]).subspan(row * node.states.size(), node.states.size())) > 0)
                rows.push_back(row);
        }
        if (!rows.empty())
            rememberStatedRows(network, index, rows);
        std::erase_if(node.unfilledRows, [&](int row) { return std::ranges::binary_search(rows, row); });
    }
    network = withCountsAdded(std::move(network), counts);
    for (int index = 0; index < network.nodeCount(); ++index) {
        if (network.nodes[index].asStated)
            network.nodes[index].casesAdded = counts[index];
    }
    return network;
}

Network withCountsAdded(Network network, const TableCounts &counts)
{
    network = withoutAdoptedCases(std::move(network));
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        for (int row = 0; row < node.rowCount(); ++row) {
            const auto added = std::span(counts[index]).subspan(row * node.states.size(), node.states.size());
            const double cases = std::accumulate(added.begin(), added.end(), 0.0);
            if (node.isFixed(row) || cases < std::numeric_limits<double>::min())
                continue;
            const double before = std::exchange(node.confidence[row], node.confidence[row] + cases);
            for (int state = 0; state < node.stateCount(); ++state)
                node.row(row)[state] = (node.row(row)[state] * before + added[state]) / (before + cases);
            node.noisyMax.reset();
        }
    }
    return network;
}

Result<Network> updatedByCases(const Network &network, const CaseStates &cases, const Task &task)
{
    HUNCH_TRY(const TableCounts counts, countCases(network, cases, task));
    return withCountsAdded(network, counts);
}

Network withNothingImpossible(Network network)
{
    for (Node &node : network.nodes) {
        for (double &probability : node.probabilities)
            probability = std::max(probability, traceProbability);
    }
    return network;
}

} // namespace hunch
