#include "core/bayesnet/editing/table_rows.h"

#include "core/base/lists.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hunch {

namespace {

/// A row for each new state from a row for each old one.
std::vector<TableRow> regrouped(const std::vector<TableRow> &rows, const StateSources &sources)
{
    std::vector<TableRow> result;
    for (const std::vector<double> &weights : sources) {
        result.push_back(pooledRow(rows, weights));
        if (std::ranges::max(weights) <= 0)
            result.back() = {result.back().probabilities, double(rows[0].probabilities.size()), false};
    }
    return result;
}

/// A noisy-MAX table is linear in each parent's effects, so they regroup as its rows do.
void regroupEffects(std::vector<double> &effects, int states, const StateSources &sources)
{
    std::vector<TableRow> rows;
    for (auto first = effects.begin(); first != effects.end(); first += states)
        rows.push_back({{first, first + states}});
    effects.clear();
    for (const TableRow &row : regrouped(rows, sources))
        effects.insert(effects.end(), row.probabilities.begin(), row.probabilities.end());
}

} // namespace

TableRow flatRow(int states)
{
    return {std::vector<double>(states, 1.0 / states), double(states), false};
}

bool isFilled(const Node &node, int row)
{
    return !std::ranges::binary_search(node.unfilledRows, row);
}

TableRow rowOf(const Node &node, int row)
{
    return {{node.row(row).begin(), node.row(row).end()}, node.confidence[row], isFilled(node, row)};
}

std::vector<TableRow> rowsOf(const Node &node)
{
    return transformed(indicesBelow(node.rowCount()), [&](int row) { return rowOf(node, row); });
}

void setRow(Node &node, int index, const TableRow &row)
{
    if (!node.casesAdded.empty())
        std::fill_n(&node.casesAdded[index * node.states.size()], node.states.size(), 0.0);
    std::ranges::copy(row.probabilities, node.row(index).begin());
    if (std::exchange(node.confidence[index], row.confidence) != row.confidence && node.confidenceAssumed)
        node.confidenceAssumed = std::find(node.confidence.rbegin(), node.confidence.rend(),
                                           defaultConfidence) != node.confidence.rend();
    const auto place = std::ranges::lower_bound(node.unfilledRows, index);
    const bool wasFilled = place == node.unfilledRows.end() || *place != index;
    if (row.filled && !wasFilled)
        node.unfilledRows.erase(place);
    else if (!row.filled && wasFilled)
        node.unfilledRows.insert(place, index);
}

void setRows(Node &node, const std::vector<TableRow> &rows)
{
    node.probabilities.resize(rows.size() * node.states.size());
    node.confidence.resize(rows.size());
    node.unfilledRows.clear();
    node.casesAdded.clear();
    // Rows that are remade from others state nothing new.
    const bool assumed = std::exchange(node.confidenceAssumed, false);
    for (int row = 0; row < std::ssize(rows); ++row)
        setRow(node, row, rows[row]);
    node.confidenceAssumed = assumed;
}

TableRow pooledRow(const std::vector<TableRow> &rows, std::vector<double> weights)
{
    if (std::ranges::max(weights) <= 0)
        std::ranges::fill(weights, 1.0);
    bool filled = false;
    for (std::size_t i = 0; i < rows.size(); ++i)
        filled |= rows[i].filled && weights[i] > 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
        weights[i] *= rows[i].filled == filled;
    const TableRow &heaviest = rows[std::ranges::max_element(weights) - weights.begin()];
    if (std::ranges::count(weights, 0.0) + 1 == std::ssize(weights))
        return heaviest;

    const double total = std::reduce(weights.begin(), weights.end());
    TableRow pooled{std::vector<double>(heaviest.probabilities.size()), heaviest.confidence, filled};
    double variance = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double share = weights[i] / total;
        variance += share > 0 ? share * share / rows[i].confidence : 0;
        for (std::size_t state = 0; state < pooled.probabilities.size(); ++state)
            pooled.probabilities[state] += share * rows[i].probabilities[state];
    }
    if (filled)
        pooled.confidence = variance > 0 ? 1 / variance : fixedConfidence;
    return pooled;
}

void regroupRows(Network &network, int child, int parent, const StateSources &sources)
{
    Node &node = network.nodes[child];
    const auto place = std::ranges::find(node.parents, parent);
    const int stride = int(rowsForParents(network, {place + 1, node.parents.end()}));
    const int oldStates = network.nodes[parent].stateCount();
    const int newStates = int(sources.size());

    std::vector<TableRow> rows(node.rowCount() / oldStates * newStates);
    std::vector<TableRow> siblings(oldStates);
    for (int group = 0; group < node.rowCount() / oldStates; ++group) {
        const int outer = group / stride;
        const int inner = group % stride;
        for (int state = 0; state < oldStates; ++state)
            siblings[state] = rowOf(node, (outer * oldStates + state) * stride + inner);
        std::vector<TableRow> remade = regrouped(siblings, sources);
        for (int state = 0; state < newStates; ++state)
            rows[(outer * newStates + state) * stride + inner] = std::move(remade[state]);
    }
    setRows(node, rows);
    if (node.noisyMax) {
        regroupEffects(node.noisyMax->effects[place - node.parents.begin()], node.stateCount(), sources);
        node.probabilities = expandNoisyMax(*node.noisyMax);
    }
}

std::vector<std::vector<double>> roughMarginals(const Network &network)
{
    std::vector<std::vector<double>> result(network.nodes.size());
    const std::vector<int> order = parentsFirst(network).value();
    for (const int index : order) {
        const Node &node = network.nodes[index];
        std::vector<double> rowWeights{1};
        for (const int parent : node.parents) {
            std::vector<double> longer;
            for (const double weight : rowWeights) {
                for (const double probability : result[parent])
                    longer.push_back(weight * probability);
            }
            rowWeights = std::move(longer);
        }
        // A trace for each state, so that the rows of an impossible one count where there are no others.
        result[index].assign(node.stateCount(), 1e-15);
        for (int row = 0; row < node.rowCount(); ++row) {
            for (int state = 0; state < node.stateCount(); ++state)
                result[index][state] += rowWeights[row] * node.row(row)[state];
        }
    }
    return result;
}

std::vector<int> childrenOf(const Network &network, int node)
{
    std::vector<int> children;
    for (int other = 0; other < network.nodeCount(); ++other) {
        if (std::ranges::count(network.nodes[other].parents, node) > 0)
            children.push_back(other);
    }
    return children;
}

} // namespace hunch
