#include "core/prior/network_inputs.h"

#include "core/bayesnet/inference.h"
#include "core/bayesnet/updating.h"

#include <algorithm>
#include <numbers>

namespace hunch {

namespace {

/// The inverse of the distribution function, with each state spread evenly over its place.
double placeAtQuantile(std::span<const double> probabilities, double quantile)
{
    int state = 0;
    for (; state + 1 < std::ssize(probabilities) && quantile >= probabilities[state]; ++state)
        quantile -= probabilities[state];
    return state + std::min(quantile / std::max(probabilities[state], 1e-300), 0.999);
}

} // namespace

float NetworkInputs::Entry::inputAt(double place) const
{
    return float(std::numbers::sqrt3 * (2 * place / states - 1));
}

Result<NetworkInputs> NetworkInputs::bind(std::shared_ptr<const Network> network, const Schema &schema)
{
    NetworkInputs inputs;
    inputs.m_binding = bindNetwork(*network, schema);
    HUNCH_CHECK(inputs.m_binding.canPredict());
    for (const int node : inputs.m_binding.inputNodes()) {
        const NodeBinding &bound = inputs.m_binding.nodes[node];
        inputs.m_entries.push_back({node, bound.feature, network->nodes[node].stateCount(),
                                    inputs.m_entries.empty() ? 0 : inputs.width(),
                                    IntervalScale(bound.bounds)});
    }
    if (inputs.m_entries.empty())
        return fail(
            "No node of the network has the name of an input column. Rename a node, or bind it to one.");
    inputs.m_network = std::move(network);
    return inputs;
}

std::vector<std::string> NetworkInputs::inputNames() const
{
    std::vector<std::string> names;
    for (const Entry &entry : m_entries) {
        const Node &node = m_network->nodes[entry.node];
        for (int state = 0; state < entry.inputCount(); ++state)
            names.push_back(entry.scale.isEmpty() ? node.name + " = " + node.states[state] : node.name);
    }
    return names;
}

Fingerprint NetworkInputs::fingerprint() const
{
    Fingerprint print = m_network->fingerprint();
    print.add(m_binding.outcomeNode).add(m_binding.nodes[m_binding.outcomeNode].stateOfValue);
    for (const Entry &entry : m_entries)
        print.add(entry.node).add(entry.scale.bounds());
    return print;
}

Batch NetworkInputs::encode(const CaseStates &states, Random &random) const
{
    Batch batch(states.caseCount, width(), classCount());
    const int stride = batch.stride();
    for (const Entry &entry : m_entries) {
        const std::int16_t *column = states.byNode[entry.node].data();
        if (entry.scale.isEmpty()) {
            batch.fillInputs(entry.firstInput, [&](int row, float *cell) { cell[column[row] * stride] = 1; });
            continue;
        }
        const float first = entry.inputAt(0);
        const float step = entry.inputAt(1) - first;
        batch.fillInputs(entry.firstInput, [&](int row, float *cell) {
            *cell = first + step * float(column[row] + random.uniform());
        });
    }
    return batch;
}

void NetworkInputs::encode(const Cases &cases, const Quantile &quantile, Batch &batch) const
{
    CaseStates states = caseStates(m_binding, cases, WithOutcome::No);
    const Network lenient = withNothingImpossible(*m_network);
    for (int index = 0; index < std::ssize(m_entries); ++index) {
        const Entry &entry = m_entries[index];
        const std::span<const float> values = cases.column(entry.feature);
        batch.fillInputs(entry.firstInput, [&](int row, float *cell) {
            const int state = states.state(row, entry.node);
            if (state != unknownState && entry.scale.isEmpty())
                cell[state * batch.stride()] = 1;
            else if (state != unknownState)
                *cell = entry.inputAt(entry.scale.placeOf(values[row]));
        });
        fillBlanks(index, lenient, quantile, states, batch);
    }
}

void NetworkInputs::fillBlanks(int entry, const Network &lenient, const Quantile &quantile,
                               CaseStates &states, Batch &batch) const
{
    const Entry &input = m_entries[entry];
    std::vector<int> rows;
    for (int row = 0; row < states.caseCount; ++row) {
        if (states.state(row, input.node) == unknownState)
            rows.push_back(row);
    }
    if (rows.empty())
        return;
    const Result<CasePosteriors> posteriors = casePosteriors(lenient, states.subset(rows), {input.node});
    states.byNode[input.node].resize(states.caseCount, unknownState);
    for (int i = 0; i < std::ssize(rows); ++i) {
        const double share = quantile(rows[i], entry);
        const double place = posteriors ? placeAtQuantile(posteriors->row(i), share) : share * input.states;
        states.byNode[input.node][rows[i]] = std::int16_t(place);
        if (input.scale.isEmpty())
            batch.input(rows[i], input.firstInput + int(place)) = 1;
        else
            batch.input(rows[i], input.firstInput) = input.inputAt(place);
    }
}

bool NetworkInputs::findsBlanks(const Cases &cases) const
{
    return std::ranges::any_of(m_entries, [&](const Entry &entry) {
        return std::ranges::any_of(cases.column(entry.feature), [&](float value) {
            return m_binding.nodes[entry.node].stateOf(value) == unknownState;
        });
    });
}

} // namespace hunch
