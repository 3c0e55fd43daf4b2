#include "core/bayesnet/editing/causes.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/counts.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// The state in which a node is taken not to act: one whose name says so, or else the first.
int restingState(const Node &node)
{
    for (const std::string_view word : {"no", "false", "absent", "none", "normal", "negative"}) {
        if (const auto state = findName(node.states, word))
            return *state;
    }
    return 0;
}

int absentState(const NoisyMax &causes)
{
    return causes.firstStateIsSevere ? int(causes.leak.size()) - 1 : 0;
}

/// Under a noisy-MAX those probabilities multiply (Díez 1993), so the leak's are divided out.
std::vector<double> effectBeyondLeak(std::span<const double> row, const NoisyMax &causes)
{
    const std::vector<double> both = atMostAsSevere(row, causes.firstStateIsSevere);
    const std::vector<double> leak = atMostAsSevere(causes.leak, causes.firstStateIsSevere);
    std::vector<double> effect;
    double milder = 0;
    for (std::size_t degree = 0; degree < row.size(); ++degree) {
        const bool known = leak[degree] > 0 && degree + 1 < row.size();
        const double alone = known ? std::clamp(both[degree] / leak[degree], milder, 1.0) : 1.0;
        effect.push_back(alone - milder);
        milder = alone;
    }
    if (causes.firstStateIsSevere)
        std::ranges::reverse(effect);
    return effect;
}

} // namespace

NoisyMax causesOf(const Network &network, int node)
{
    const Node &own = network.nodes[node];
    return own.noisyMax ? *own.noisyMax
                        : draftCauses(network, node, restingState(own) == own.stateCount() - 1);
}

NoisyMax draftCauses(const Network &network, int node, bool firstStateIsSevere)
{
    const Node &own = network.nodes[node];
    int restingRow = 0;
    for (const int parent : own.parents)
        restingRow = restingRow * network.nodes[parent].stateCount() + restingState(network.nodes[parent]);
    NoisyMax causes{.leak = rowOf(own, restingRow).probabilities, .firstStateIsSevere = firstStateIsSevere};
    if (!isFilled(own, restingRow))
        causes.leak = harmlessEffects(causes, 1);

    int stride = own.rowCount();
    for (const int index : own.parents) {
        const Node &parent = network.nodes[index];
        stride /= parent.stateCount();
        std::vector<double> &effects =
            causes.effects.emplace_back(harmlessEffects(causes, parent.stateCount()));
        for (int state = 0; state < parent.stateCount(); ++state) {
            const int row = restingRow + (state - restingState(parent)) * stride;
            if (isFilled(own, row))
                std::ranges::copy(effectBeyondLeak(own.row(row), causes),
                                  effects.begin() + state * own.stateCount());
        }
    }
    return causes;
}

std::vector<double> harmlessEffects(const NoisyMax &causes, int parentStates)
{
    std::vector<double> effects(parentStates * causes.leak.size());
    for (int state = 0; state < parentStates; ++state)
        effects[state * causes.leak.size() + absentState(causes)] = 1;
    return effects;
}

std::span<const double> effectOf(const NoisyMax &causes, Cause cause)
{
    if (cause.parent == Cause::leak)
        return causes.leak;
    return std::span(causes.effects[cause.parent])
        .subspan(cause.state * causes.leak.size(), causes.leak.size());
}

NoisyMax withEffect(NoisyMax causes, Cause cause, int state, double probability)
{
    const std::size_t states = causes.leak.size();
    const std::span<double> effect =
        cause.parent == Cause::leak
            ? std::span(causes.leak)
            : std::span(causes.effects[cause.parent]).subspan(cause.state * states, states);
    setShare(effect, state, probability, absentState(causes), absentState(causes) + 1);
    return causes;
}

Result<Network> withCauses(Network network, int node, NoisyMax causes)
{
    Node &own = network.nodes[node];
    setWholeTable(own, expandNoisyMax(causes));
    own.noisyMax = std::move(causes);
    HUNCH_CHECK(validate(network));
    return network;
}

} // namespace hunch
