#pragma once

#include "core/bayesnet/network.h"
#include "core/cases/cases.h"

namespace hunch::test {

/// Figure 3 of Antal et al.: X in [-5, 0] or [0, 5] with counts 100/100, and Y given X 10/90 and 90/10.
inline std::shared_ptr<Network> figureThreeNetwork()
{
    const Node x{.name = "X",
                 .states = {"low", "high"},
                 .bounds = {-5, 0, 5},
                 .probabilities = {0.5, 0.5},
                 .confidence = {200}};
    const Node y{.name = "Y",
                 .states = {"0", "1"},
                 .parents = {0},
                 .probabilities = {0.1, 0.9, 0.9, 0.1},
                 .confidence = {100, 100}};
    return std::make_shared<Network>(Network{.nodes = {x, y}});
}

inline Schema figureThreeSchema()
{
    return {.features = {{.name = "X"}},
            .outcome = "Y",
            .classes = {"0", "1"},
            .classLabels = {"0", "1"},
            .positive = 1};
}

/// An outcome Y that causes each of several numbers F0, F1, … to fall in one of three intervals from 0 to 3.
/// Class k favours interval (k + shift + the feature's number) mod 3.
inline std::shared_ptr<Network> markerNetwork(int features, int classes, int shift = 0)
{
    auto network = std::make_shared<Network>();
    Node &outcome = network->nodes.emplace_back(Node{.name = "Y", .confidence = {30}});
    for (int k = 0; k < classes; ++k) {
        outcome.states.push_back("c" + std::to_string(k));
        outcome.probabilities.push_back(1.0 / classes);
    }
    for (int feature = 0; feature < features; ++feature) {
        Node &node = network->nodes.emplace_back(Node{.name = "F" + std::to_string(feature),
                                                      .states = {"low", "middle", "high"},
                                                      .bounds = {0, 1, 2, 3},
                                                      .parents = {0}});
        for (int k = 0; k < classes; ++k) {
            for (int state = 0; state < 3; ++state)
                node.probabilities.push_back(state == (k + shift + feature) % 3 ? 0.6 : 0.2);
            node.confidence.push_back(30);
        }
    }
    return network;
}

inline Schema markerSchema(const Network &network)
{
    Schema schema{.outcome = "Y", .classes = network.nodes[0].states, .classLabels = network.nodes[0].states};
    for (int node = 1; node < network.nodeCount(); ++node)
        schema.features.push_back({.name = network.nodes[node].name});
    return schema;
}

} // namespace hunch::test
