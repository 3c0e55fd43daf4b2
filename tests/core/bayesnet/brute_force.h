#pragma once

#include "core/bayesnet/inference.h"

#include <algorithm>

namespace hunch::test {

/// Calls `visit` with every combination of states and its probability.
void forEachJointState(const Network &network, const auto &visit)
{
    std::vector<int> states(network.nodes.size());
    for (int turned = 0; turned < network.nodeCount();) {
        double joint = 1;
        for (int node = 0; node < network.nodeCount(); ++node) {
            int row = 0;
            for (const int parent : network.nodes[node].parents)
                row = row * network.nodes[parent].stateCount() + states[parent];
            joint *= network.nodes[node].row(row)[states[node]];
        }
        visit(states, joint);
        for (turned = 0;
             turned < network.nodeCount() && ++states[turned] == network.nodes[turned].stateCount(); ++turned)
            states[turned] = 0;
    }
}

/// By summing the whole joint distribution. Nothing if the findings are impossible.
inline std::optional<Marginals> bruteForceMarginals(const Network &network, const Findings &findings)
{
    Marginals sums;
    for (const Node &node : network.nodes)
        sums.emplace_back(node.states.size());
    double total = 0;
    const auto agrees = [](int finding, int state) { return finding == unknownState || finding == state; };
    forEachJointState(network, [&](const std::vector<int> &states, double joint) {
        if (!std::ranges::equal(findings, states, agrees))
            return;
        total += joint;
        for (int node = 0; node < network.nodeCount(); ++node)
            sums[node][states[node]] += joint;
    });
    for (std::vector<double> &sum : sums) {
        for (double &probability : sum)
            probability /= total;
    }
    return total > 0 ? std::optional(sums) : std::nullopt;
}

} // namespace hunch::test
