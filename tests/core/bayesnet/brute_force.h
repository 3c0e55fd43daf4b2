#pragma once

#include "core/bayesnet/inference.h"

#include <algorithm>

namespace hunch::test {

/// By summing the whole joint distribution. Nothing if the findings are impossible.
inline std::optional<Marginals> bruteForceMarginals(const Network &network, const Findings &findings)
{
    Marginals sums;
    std::vector<int> states;
    for (int node = 0; node < network.nodeCount(); ++node) {
        sums.emplace_back(network.nodes[node].states.size());
        states.push_back(std::max(0, findings[node]));
    }
    double total = 0;
    for (int turned = 0; turned < network.nodeCount();) {
        double joint = 1;
        for (int node = 0; node < network.nodeCount(); ++node) {
            int row = 0;
            for (const int parent : network.nodes[node].parents)
                row = row * network.nodes[parent].stateCount() + states[parent];
            joint *= network.nodes[node].row(row)[states[node]];
        }
        total += joint;
        for (int node = 0; node < network.nodeCount(); ++node)
            sums[node][states[node]] += joint;
        for (turned = 0; turned < network.nodeCount(); ++turned) {
            if (findings[turned] != unknownState)
                continue;
            if (++states[turned] < network.nodes[turned].stateCount())
                break;
            states[turned] = 0;
        }
    }
    for (std::vector<double> &sum : sums) {
        for (double &probability : sum)
            probability /= total;
    }
    return total > 0 ? std::optional(sums) : std::nullopt;
}

} // namespace hunch::test
