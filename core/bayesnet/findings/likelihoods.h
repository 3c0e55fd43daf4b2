#pragma once

#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network.h"

namespace hunch {

/// Uncertain and negative findings: by node, how likely what was seen is under each state. Only ratios count.
using Likelihoods = std::map<int, std::vector<double>>;

/// Joins it to any likelihood that the node has, as a second observation.
Result<> addLikelihood(const Network &network, int node, std::vector<double> weights,
                       Likelihoods &likelihoods);

/// The likelihood that rules out one state.
std::vector<double> allStatesBut(const Node &node, int state);

/// "not flat", or "30% flat, 70% steep".
std::string describeLikelihood(const Node &node, const std::vector<double> &weights);

/// Reads those forms back, or a number for each state. States without a percentage share what is left.
Result<std::vector<double>> parseTypedLikelihood(const Node &node, std::string_view text);

struct GivenNetwork {
    Network network;
    Findings findings;
};

/// Each likelihood becomes an observed child, after the network's own nodes (Pearl's virtual evidence), so
/// every kind of inference takes it. The child has its node's name, and its state describes the finding.
GivenNetwork givenNetwork(Network network, Findings findings, const Likelihoods &likelihoods);

Scenario scenarioOf(const Network &network, const Findings &findings, const Likelihoods &likelihoods);

/// Fails if a node or state is gone.
Result<std::pair<Findings, Likelihoods>> findingsOfScenario(const Network &network, const Scenario &scenario);

} // namespace hunch
