#pragma once

#include "core/bayesnet/editing/table_rows.h"

namespace hunch {

/// The node's noisy-MAX numbers or, if it has none, a draft read off the rows in which one parent acts alone.
NoisyMax causesOf(const Network &network, int node);

/// The same draft, for a chosen order of severity.
NoisyMax draftCauses(const Network &network, int node, bool firstStateIsSevere);

/// The effects of a parent that causes nothing in any of its states.
std::vector<double> harmlessEffects(const NoisyMax &causes, int parentStates);

/// A line of noisy-MAX numbers: one state of one parent (by its place among the parents), or the leak.
struct Cause {
    static constexpr int leak = -1;

    int parent = leak;
    int state = 0;
};

std::span<const double> effectOf(const NoisyMax &causes, Cause cause);

/// Sets how often a cause, acting alone, gives a state. The state that means "absent" makes room first.
NoisyMax withEffect(NoisyMax causes, Cause cause, int state, double probability);

/// Makes the whole table from the causes. Rows keep their confidence.
Result<Network> withCauses(Network network, int node, NoisyMax causes);

} // namespace hunch
