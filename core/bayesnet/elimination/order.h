#pragma once

#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network.h"

namespace hunch {

enum class Observed : std::uint8_t { Never, Sometimes, Always };

/// For each node.
using ObservedPattern = std::vector<Observed>;

ObservedPattern observedPattern(const CaseStates &cases);

/// The nodes of a table that elimination sums over: those with a choice of states that can be unobserved.
std::vector<int> freeFamily(const Network &network, const ObservedPattern &observed, int node);

struct EliminationOrder {
    /// The nodes whose tables matter: targets, observed nodes and their ancestors. All others sum to 1.
    std::vector<int> tables;
    /// The free nodes among them, the first to be summed out first. Incomplete if the work is hopeless.
    std::vector<int> order;
    /// The entries of all cliques together.
    double work = 0;
};

inline constexpr double hopelessWork = 1e13;

/// The best of a few greedy orders. The costlier the elimination, the more are tried.
EliminationOrder chooseOrder(const Network &network, const ObservedPattern &observed,
                             std::vector<int> targets);

} // namespace hunch
