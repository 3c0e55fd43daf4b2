#include "core/bayesnet/analysis.h"

#include "core/base/lists.h"
#include "core/bayesnet/elimination/propagation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

double entropyInBits(const std::vector<double> &distribution)
{
    double bits = 0;
    for (const double probability : distribution)
        bits -= probability > 0 ? probability * std::log2(probability) : 0;
    return bits;
}

Findings withFinding(Findings findings, const Network &network, int node, int state)
{
    findings.resize(network.nodes.size(), unknownState);
    findings[node] = state;
    return findings;
}

/// P(findings) is linear in each row, so its derivatives give its exact value for any other row.
Result<std::vector<std::vector<double>>> tableDerivatives(const Network &network, const Findings &findings,
                                                          int outcome, const Task &task)
{
    const CaseStates single = singleCase(findings, network.nodeCount());
    const ObservedPattern observed = observedPattern(single);
    const EliminationOrder order = chooseOrder(network, observed, {outcome});
    HUNCH_TRY(const EliminationPlan plan, planElimination(network, observed, order, order.tables));
    Propagation propagation(plan, 1);
    HUNCH_CHECK(propagation.run(network, single, 0, task));
    std::vector<std::vector<double>> derivatives(network.nodes.size());
    for (const int node : order.tables)
        derivatives[node] = propagation.logDerivatives(network, node);
    return derivatives;
}

/// How P(findings) changes, as a share of itself, for each unit that one entry of a row gains from the
/// others.
double slopeOfEntry(std::span<const double> row, const double *derivatives, int state)
{
    const double all = std::inner_product(row.begin(), row.end(), derivatives, 0.0);
    return (derivatives[state] - all) / (1 - row[state]);
}

RowSensitivity widestSwingOfRow(const Node &node, int row, double probability, const double *withOutcome,
                                const double *findingsAlone)
{
    constexpr double leastSlope = 1e-9;
    RowSensitivity widest{.row = row};
    const auto entries = node.row(row);
    // Two states mirror each other.
    for (int state = 0; state < (node.stateCount() == 2 ? 1 : node.stateCount()); ++state) {
        if (entries[state] <= 0 || entries[state] >= 1)
            continue;
        const double above = slopeOfEntry(entries, withOutcome, state);
        const double below = slopeOfEntry(entries, findingsAlone, state);
        if (std::abs(above - below) < leastSlope)
            continue;
        const auto outcomeAt = [&](double entry) {
            const double shift = entry - entries[state];
            return std::clamp(probability * (1 + above * shift) / std::max(1 + below * shift, 1e-300), 0.0,
                              1.0);
        };
        const CredibleInterval range = entryInterval(entries[state], node.confidence[row]);
        const RowSensitivity swing{0, row, state, range, outcomeAt(range.low), outcomeAt(range.high)};
        if (std::abs(swing.atHigh - swing.atLow) > std::abs(widest.atHigh - widest.atLow))
            widest = swing;
    }
    return widest;
}

} // namespace

Result<std::vector<FindingValue>> valueOfInformation(const Network &network, const Findings &findings,
                                                     int outcome, const Task &task)
{
    HUNCH_TRY(const Marginals before, marginals(network, findings, {}, task));
    // I(outcome; node) = H(node) - H(node | outcome), which takes one propagation for each outcome.
    std::vector<double> bits = transformed(before, entropyInBits);
    const double uncertainty = bits[outcome];
    for (int state = 0; state < network.nodes[outcome].stateCount(); ++state) {
        if (before[outcome][state] <= 0)
            continue;
        HUNCH_TRY(const Marginals after,
                  marginals(network, withFinding(findings, network, outcome, state), {}, task));
        for (int node = 0; node < network.nodeCount(); ++node)
            bits[node] -= before[outcome][state] * entropyInBits(after[node]);
    }
    std::vector<FindingValue> values;
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (node == outcome || (node < int(findings.size()) && findings[node] != unknownState))
            continue;
        const double gain = bits[node] > 1e-12 ? bits[node] : 0;
        values.push_back({node, gain, uncertainty > 0 ? std::min(1.0, gain / uncertainty) : 0});
    }
    std::ranges::stable_sort(values, std::greater(), &FindingValue::bits);
    return values;
}

Result<Sensitivity> sensitivity(const Network &network, const Findings &findings, int outcome, int state,
                                int mostRows, const Task &task)
{
    HUNCH_TRY(const Marginals posterior, marginals(network, findings, {outcome}, task));
    Sensitivity result{posterior[outcome][state]};
    if (result.probability <= 0 || result.probability >= 1)
        return result;
    HUNCH_TRY(const auto alone, tableDerivatives(network, findings, outcome, task));
    HUNCH_TRY(const auto joint,
              tableDerivatives(network, withFinding(findings, network, outcome, state), outcome, task));
    const auto swingOf = [](const RowSensitivity &row) { return std::abs(row.atHigh - row.atLow); };
    for (int index = 0; index < network.nodeCount(); ++index) {
        const Node &node = network.nodes[index];
        for (int row = 0; !alone[index].empty() && row < node.rowCount(); ++row) {
            HUNCH_CHECK(task.proceed());
            const std::size_t first = row * node.states.size();
            RowSensitivity widest =
                widestSwingOfRow(node, row, result.probability, &joint[index][first], &alone[index][first]);
            widest.node = index;
            if (swingOf(widest) > 0)
                result.rows.push_back(widest);
        }
    }
    std::ranges::stable_sort(result.rows, std::greater(), swingOf);
    result.rows.resize(std::min(result.rows.size(), std::size_t(mostRows)));
    return result;
}

} // namespace hunch
