#pragma once

#include "core/base/random.h"
#include "core/bayesnet/network.h"

#include <algorithm>
#include <numeric>

namespace hunch::test {

inline Node tableNode(std::string name, std::vector<std::string> states, std::vector<int> parents,
                      std::vector<double> probabilities, double confidence = defaultConfidence)
{
    Node node{.name = std::move(name),
              .states = std::move(states),
              .parents = std::move(parents),
              .probabilities = std::move(probabilities)};
    node.confidence.assign(node.probabilities.size() / node.states.size(), confidence);
    return node;
}

/// Disease → Test, and Disease → Fever.
inline Network screeningNetwork()
{
    return {.name = "screening",
            .nodes = {tableNode("Disease", {"yes", "no"}, {}, {0.1, 0.9}),
                      tableNode("Test", {"positive", "negative"}, {0}, {0.9, 0.1, 0.2, 0.8}),
                      tableNode("Fever", {"yes", "no"}, {0}, {0.5, 0.5, 0, 1})}};
}

/// With one to four states a node, up to three parents in any order, and some zeros.
inline Network randomTableNetwork(int nodeCount, Seed seed)
{
    Random random(seed);
    Network network{.name = "random", .nodes = std::vector<Node>(nodeCount)};
    const std::vector<int> order = random.permutation(nodeCount);
    for (int rank = 0; rank < nodeCount; ++rank) {
        Node &node = network.nodes[order[rank]];
        node.name = "n" + std::to_string(order[rank]);
        for (int states = random.below(12) == 0 ? 1 : 2 + random.below(3); states > 0; --states)
            node.states.push_back("s" + std::to_string(states));
        for (const int earlier : random.permutation(rank)) {
            if (node.parents.size() < 3 && random.below(2))
                node.parents.push_back(order[earlier]);
        }
        node.confidence.resize(rowsForParents(network, node.parents));
        node.probabilities.resize(node.confidence.size() * node.states.size());
        for (int row = 0; row < node.rowCount(); ++row) {
            node.confidence[row] = random.uniform(2, 50);
            for (double &entry : node.row(row))
                entry = random.below(8) == 0 ? 0 : random.uniform();
            node.row(row)[random.below(node.stateCount())] += 0.1;
            const double total = std::accumulate(node.row(row).begin(), node.row(row).end(), 0.0);
            for (double &entry : node.row(row))
                entry /= total;
        }
    }
    return network;
}

} // namespace hunch::test
