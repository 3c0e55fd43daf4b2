#include "core/bayesnet/editing/counts.h"

#include "core/base/lists.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hunch {

namespace {

Result<Network> withEachRow(Network network, const RowChoice &choice,
                            const std::function<Result<TableRow>(TableRow)> &change)
{
    Node &node = network.nodes[choice.node];
    for (const int row : choice.rows) {
        const Result<TableRow> changed = change(rowOf(node, row));
        if (!changed)
            return failAt(fmt::format("{}, row {}", node.name, row + 1), changed.error());
        if (!std::ranges::equal(changed->probabilities, node.row(row)))
            node.noisyMax.reset();
        setRow(node, row, *changed);
    }
    return network;
}

Result<> checkConfidence(double confidence)
{
    if (confidence >= leastConfidence && confidence <= mostConfidence)
        return {};
    return fail("A row must be worth between {:g} and {:g} cases. For certainty, fix the row.",
                leastConfidence, mostConfidence);
}

/// Makes these entries sum to `total`, in their present proportions or else evenly.
void scaleEntries(std::span<double> row, const std::vector<int> &entries, double total)
{
    double present = 0;
    for (const int entry : entries)
        present += row[entry];
    for (const int entry : entries)
        row[entry] = present > 0 ? row[entry] / present * total : total / double(entries.size());
}

} // namespace

RowChoice allRows(const Network &network, int node)
{
    return {node, indicesBelow(network.nodes[node].rowCount())};
}

Result<TableRow> rowFromCounts(std::vector<double> counts)
{
    if (std::ranges::min(counts) < 0)
        return fail("A count cannot be negative.");
    const double total = std::reduce(counts.begin(), counts.end());
    if (total <= 0)
        return fail("At least one count of a row must be above 0.");
    HUNCH_CHECK(checkConfidence(total));
    for (double &count : counts)
        count /= total;
    return TableRow{std::move(counts), total};
}

TableRow asFilled(TableRow row)
{
    if (!row.filled && row.confidence == double(row.probabilities.size()))
        row.confidence = defaultConfidence;
    row.filled = true;
    return row;
}

void setWholeTable(Node &node, std::vector<double> probabilities)
{
    for (const int row : node.unfilledRows)
        node.confidence[row] = asFilled(rowOf(node, row)).confidence;
    node.unfilledRows.clear();
    node.probabilities = std::move(probabilities);
    node.noisyMax.reset();
    node.casesAdded.clear();
}

void setShare(std::span<double> row, int state, double probability, int firstGiver, int endOfGivers)
{
    std::vector<int> givers;
    std::vector<int> others;
    double held = 0;
    for (int entry = 0; entry < std::ssize(row); ++entry) {
        const bool gives = entry >= firstGiver && entry < endOfGivers;
        if (entry != state) {
            (gives ? givers : others).push_back(entry);
            held += gives ? 0 : row[entry];
        }
    }
    row[state] = row.size() > 1 ? probability : 1;
    const double spare = 1 - probability - held;
    // What is left of 100% after 70% and 30% is 0, whatever rounding says.
    constexpr double rounding = 1e-12;
    scaleEntries(row, givers, spare > rounding ? spare : 0);
    if (spare < -rounding || (givers.empty() && spare > rounding))
        scaleEntries(row, others, 1 - probability);
}

Result<Network> withCount(Network network, const RowChoice &choice, int state, double count)
{
    return withEachRow(std::move(network), choice, [&](TableRow row) -> Result<TableRow> {
        if (row.confidence == fixedConfidence)
            return fail("A fixed row has no counts. Give it a number of cases first.");
        for (double &entry : row.probabilities)
            entry *= row.confidence;
        row.probabilities[state] = count;
        return rowFromCounts(std::move(row.probabilities));
    });
}

Result<Network> withProbability(Network network, const RowChoice &choice, int state, double probability)
{
    return withEachRow(std::move(network), choice, [&](TableRow row) -> Result<TableRow> {
        if (!(probability >= 0 && probability <= 1))
            return fail("A probability lies between 0% and 100%.");
        setShare(row.probabilities, state, probability, state + 1, int(row.probabilities.size()));
        return asFilled(std::move(row));
    });
}

Network withProbabilities(Network network, const RowChoice &choice, const std::vector<double> &probabilities)
{
    const auto replace = [&](const TableRow &row) {
        return TableRow{probabilities, asFilled(row).confidence};
    };
    return withEachRow(std::move(network), choice, replace).value();
}

Result<Network> withConfidence(Network network, const RowChoice &choice, double confidence)
{
    if (confidence != fixedConfidence)
        HUNCH_CHECK(checkConfidence(confidence));
    if (confidence == defaultConfidence || std::ssize(choice.rows) == network.nodes[choice.node].rowCount())
        network.nodes[choice.node].confidenceAssumed = false;
    return withEachRow(std::move(network), choice,
                       [&](TableRow row) { return TableRow{std::move(row.probabilities), confidence}; });
}

Result<Network> withMissingConfidence(Network network, double confidence)
{
    if (confidence != fixedConfidence)
        HUNCH_CHECK(checkConfidence(confidence));
    for (Node &node : network.nodes) {
        if (std::exchange(node.confidenceAssumed, false))
            std::ranges::replace(node.confidence, defaultConfidence, confidence);
    }
    return network;
}

Result<Network> withConfidenceScaled(Network network, const RowChoice &choice, double factor)
{
    if (!(factor > 0))
        return fail("The factor must be above 0: 2 doubles the confidence and 0.5 halves it.");
    return withEachRow(std::move(network), choice, [&](TableRow row) -> Result<TableRow> {
        if (row.filled && row.confidence > 0 && row.confidence != fixedConfidence) {
            row.confidence *= factor;
            HUNCH_CHECK(checkConfidence(row.confidence));
        }
        return row;
    });
}

Result<Network> withConfidenceScaled(Network network, double factor)
{
    for (int node = 0; node < network.nodeCount(); ++node) {
        const RowChoice rows = allRows(network, node);
        HUNCH_TRY(network, withConfidenceScaled(std::move(network), rows, factor));
    }
    return network;
}

Network withRows(Network network, const RowChoice &choice, const TableRow &row)
{
    return withEachRow(std::move(network), choice, [&](const TableRow &) { return row; }).value();
}

TableRow withDividerAt(TableRow row, int state, double place)
{
    std::vector<double> &entries = row.probabilities;
    const double before = std::reduce(entries.begin(), entries.begin() + state);
    const double pair = entries[state] + entries[state + 1];
    entries[state] = std::clamp(place - before, 0.0, pair);
    entries[state + 1] = pair - entries[state];
    return asFilled(std::move(row));
}

} // namespace hunch
