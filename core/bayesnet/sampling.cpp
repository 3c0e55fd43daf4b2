#include "core/bayesnet/sampling.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// Each case's state is the number of its row's cumulative probabilities that a uniform draw reaches.
void sampleColumn(const Node &node, const std::vector<int> &rows, Random &random, CaseStates::Column &column)
{
    const int states = node.stateCount();
    std::vector<double> cumulative(node.probabilities.size());
    for (int row = 0; row < node.rowCount(); ++row) {
        const auto sums = std::span(cumulative).subspan(std::size_t(row) * states, states);
        std::partial_sum(node.row(row).begin(), node.row(row).end(), sums.begin());
        // The last possible state then ends at exactly 1, and no state of probability 0 can be drawn.
        std::ranges::transform(sums, sums.begin(), [total = sums.back()](double sum) { return sum / total; });
    }
    column.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double *sums = &cumulative[std::size_t(rows[i]) * states];
        const double draw = random.uniform();
        int state = 0;
        for (int below = 0; below < states - 1; ++below)
            state += draw >= sums[below];
        column[i] = std::int16_t(state);
    }
}

} // namespace

CaseStates sampleCases(const Network &network, int count, Seed seed)
{
    CaseStates cases{count, std::vector<CaseStates::Column>(network.nodes.size())};
    std::vector<int> rows(count);
    for (const int index : parentsFirst(network).value_or(std::vector<int>())) {
        const Node &node = network.nodes[index];
        std::ranges::fill(rows, 0);
        for (const int parent : node.parents) {
            const int states = network.nodes[parent].stateCount();
            const std::int16_t *parentStates = cases.byNode[parent].data();
            for (int i = 0; i < count; ++i)
                rows[i] = rows[i] * states + parentStates[i];
        }
        Random random(seed.child("node", index));
        sampleColumn(node, rows, random, cases.byNode[index]);
    }
    return cases;
}

void drawTable(const Node &node, Random &random, std::span<double> drawn)
{
    for (int row = 0; row < node.rowCount(); ++row) {
        const auto mean = node.row(row);
        const auto draw = drawn.subspan(row * mean.size(), mean.size());
        double total = 0;
        if (!node.isFixed(row)) {
            const double confidence = drawingConfidence(node.confidence[row]);
            for (std::size_t state = 0; state < mean.size(); ++state)
                total += draw[state] = mean[state] > 0 ? random.gamma(mean[state] * confidence) : 0;
        }
        for (std::size_t state = 0; state < mean.size(); ++state)
            draw[state] = total > 0 ? draw[state] / total : mean[state];
    }
}

Network sampleParametrisation(const Network &network, Seed seed)
{
    Network drawn = network;
    Random random(seed);
    for (int node = 0; node < network.nodeCount(); ++node)
        drawTable(network.nodes[node], random, drawn.nodes[node].probabilities);
    return drawn;
}

OutputTable sampledCasesTable(const Network &network, int count, Seed seed)
{
    OutputTable table{.header = network.nodeNames(), .rowCount = count};
    // Writers go row by row, so one block of cases is held at a time.
    table.cell = [network, count, seed, held = -1, cases = CaseStates()](int row, int node) mutable {
        constexpr int casesAtOnce = 4096;
        const int first = row - row % casesAtOnce;
        if (std::exchange(held, first) != first)
            cases = sampleCases(network, std::min(casesAtOnce, count - first), seed.child("cases", first));
        return OutputCell(network.nodes[node].states[cases.byNode[node][row - first]]);
    };
    return table;
}

} // namespace hunch
