#include "core/bayesnet/findings/likelihoods.h"

#include "core/base/text.h"
#include "core/bayesnet/case_tables.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/editing/typed_numbers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

Result<> addLikelihood(const Network &network, int node, std::vector<double> weights,
                       Likelihoods &likelihoods)
{
    const Node &own = network.nodes[node];
    if (weights.size() != own.states.size() ||
        !std::ranges::all_of(weights, [](double weight) { return weight >= 0 && std::isfinite(weight); }))
        return fail("A likelihood of \"{}\" needs a number of 0 or more for each of its states: {}.",
                    own.name, listInWords(own.states, 12));
    if (const auto earlier = likelihoods.find(node); earlier != likelihoods.end())
        std::ranges::transform(weights, earlier->second, weights.begin(), std::multiplies());
    const double most = std::ranges::max(weights);
    if (most <= 0)
        return fail("That rules out every state of \"{}\". Leave at least one possible.", own.name);
    for (double &weight : weights)
        weight /= most;
    likelihoods[node] = std::move(weights);
    return {};
}

std::vector<double> allStatesBut(const Node &node, int state)
{
    std::vector<double> weights(node.states.size(), 1);
    weights[state] = 0;
    return weights;
}

std::string describeLikelihood(const Node &node, const std::vector<double> &weights)
{
    const double total = std::reduce(weights.begin(), weights.end());
    std::vector<std::string> ruledOut;
    std::vector<std::string> shares;
    for (int state = 0; state < node.stateCount(); ++state) {
        if (weights[state] > 0)
            shares.push_back(plainPercent(weights[state] / total) + " " + node.states[state]);
        else
            ruledOut.push_back("not " + node.states[state]);
    }
    return joinList(!ruledOut.empty() && total == double(shares.size()) ? ruledOut : shares);
}

Result<std::vector<double>> parseTypedLikelihood(const Node &node, std::string_view text)
{
    if (const auto numbers = parseTypedList(text); numbers && numbers->size() == node.states.size())
        return *numbers;
    constexpr double unsaid = -1;
    std::vector<double> weights(node.states.size(), unsaid);
    double left = 1;
    for (const std::string &part : splitList(text)) {
        const std::size_t gap = std::min(part.find(' '), part.size());
        const std::string share = foldCase(part.substr(0, gap));
        const Result<double> weight = share == "not" ? 0.0 : parseTypedPercent(share);
        if (!weight || gap == part.size())
            return fail("Write \"70% {}\", \"not {}\", or a number for each state.", node.states.back(),
                        node.states.front());
        HUNCH_TRY(const int state, stateNamed(node, std::string(trimmed(part.substr(gap)))));
        left -= weights[state] = *weight;
    }
    if (left < -0.02)
        return fail("The percentages add up to more than 100.");
    const auto others = std::max<long>(std::ranges::count(weights, unsaid), 1);
    std::ranges::replace(weights, unsaid, left > 1e-9 ? left / double(others) : 0);
    return weights;
}

GivenNetwork givenNetwork(Network network, Findings findings, const Likelihoods &likelihoods)
{
    findings.resize(network.nodes.size(), unknownState);
    for (const auto &[node, weights] : likelihoods) {
        Node seen{.name = network.nodes[node].name,
                  .states = {describeLikelihood(network.nodes[node], weights), "otherwise"},
                  .parents = {node}};
        seen.confidence.assign(weights.size(), fixedConfidence);
        for (const double weight : weights)
            seen.probabilities.insert(seen.probabilities.end(), {weight, 1 - weight});
        network.nodes.push_back(std::move(seen));
        findings.push_back(0);
    }
    return {std::move(network), std::move(findings)};
}

Scenario scenarioOf(const Network &network, const Findings &findings, const Likelihoods &likelihoods)
{
    Scenario scenario;
    for (const auto &[index, weights] : likelihoods) {
        const Node &node = network.nodes[index];
        for (int state = 0; state < node.stateCount(); ++state) {
            if (weights[state] > 0)
                scenario.findings[node.name][node.states[state]] = weights[state];
        }
    }
    for (std::size_t node = 0; node < findings.size(); ++node) {
        if (findings[node] != unknownState)
            scenario.findings[network.nodes[node].name] = {{network.nodes[node].states[findings[node]], 1}};
    }
    return scenario;
}

Result<std::pair<Findings, Likelihoods>> findingsOfScenario(const Network &network, const Scenario &scenario)
{
    Findings findings(network.nodes.size(), unknownState);
    Likelihoods likelihoods;
    for (const auto &[name, byState] : scenario.findings) {
        const std::optional<int> node = network.findNode(name);
        if (!node)
            return fail("The network no longer has a node \"{}\".", name);
        std::vector<double> weights(network.nodes[*node].states.size());
        for (const auto &[stateName, weight] : byState) {
            const std::optional<int> state = findName(network.nodes[*node].states, stateName);
            if (!state)
                return fail("The node {} no longer has a state \"{}\".", name, stateName);
            weights[*state] = weight;
            if (byState.size() == 1)
                findings[*node] = *state;
        }
        if (byState.size() != 1)
            HUNCH_CHECK(addLikelihood(network, *node, std::move(weights), likelihoods));
    }
    return std::pair(std::move(findings), std::move(likelihoods));
}

} // namespace hunch
