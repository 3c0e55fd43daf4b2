#include "core/base/json.h"
#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/findings/explanation.h"
#include "core/bayesnet/findings/likelihoods.h"
#include "core/bayesnet/network_json.h"
#include "tests/core/bayesnet/brute_force.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

namespace hunch::test {

TEST(UncertainFindings, PosteriorsAndTheExplanationAgreeWithBruteForce)
{
    int possible = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Network network = randomTableNetwork(7, {seed});
        Random random({seed + 100});
        Findings findings(7, unknownState);
        findings[0] = random.below(network.nodes[0].stateCount());
        std::vector<double> soft(network.nodes[1].states.size());
        std::ranges::generate(soft, [&] { return random.uniform(0.1, 5); });
        const bool denies = network.nodes[2].stateCount() > 1;
        Likelihoods likelihoods;
        valueOf(addLikelihood(network, 1, soft, likelihoods));
        if (denies)
            valueOf(addLikelihood(network, 2, allStatesBut(network.nodes[2], 0), likelihoods));
        const GivenNetwork given = givenNetwork(network, findings, likelihoods);
        const Result<Explanation> explanation = mostProbableExplanation(given.network, given.findings);

        double total = 0;
        double best = 0;
        double explained = 0;
        std::vector<double> inFirstState(7);
        forEachJointState(network, [&](const std::vector<int> &states, double joint) {
            joint *= states[0] != findings[0] || (denies && states[2] == 0) ? 0 : soft[states[1]];
            total += joint;
            best = std::max(best, joint);
            if (explanation && std::equal(states.begin(), states.end(), explanation->states.begin()))
                explained = joint;
            for (int node = 0; node < 7; ++node)
                inFirstState[node] += states[node] == 0 ? joint : 0;
        });
        ASSERT_EQ(explanation.has_value(), total > 0) << seed;
        if (!explanation)
            continue;
        ++possible;
        EXPECT_NEAR(explained / best, 1, 1e-9) << seed;
        EXPECT_NEAR(explanation->probability, best / total, 1e-9) << seed;
        const Marginals beliefs = valueOf(marginals(given.network, given.findings));
        for (int node = 0; node < 7; ++node)
            EXPECT_NEAR(beliefs[node][0], inFirstState[node] / total, 1e-9) << seed;
    }
    EXPECT_GT(possible, 40);
}

TEST(UncertainFindings, AreTypedAsTheyAreDescribed)
{
    const Node slope = blankNode("Slope", {"flat", "gentle", "very steep"});
    EXPECT_EQ(describeLikelihood(slope, valueOf(parseTypedLikelihood(slope, "70% very steep"))),
              "15% flat, 15% gentle, 70% very steep");
    EXPECT_EQ(valueOf(parseTypedLikelihood(slope, "not flat")), (std::vector{0.0, 0.5, 0.5}));
    EXPECT_EQ(describeLikelihood(slope, allStatesBut(slope, 0)), "not flat");
    EXPECT_TRUE(failsWith(parseTypedLikelihood(slope, "70% flat, 70% gentle"), {"more than 100"}));
    Likelihoods likelihoods;
    EXPECT_TRUE(failsWith(addLikelihood({.nodes = {slope}}, 0, {0, 0, 0}, likelihoods), {"every state"}));
}

TEST(UncertainFindings, AScenarioOutlastsSavingAndRenaming)
{
    Network network = screeningNetwork();
    const std::pair<Findings, Likelihoods> findings{{unknownState, 0, unknownState}, {{2, {1, 0.25}}}};
    network.scenarios = {scenarioOf(network, findings.first, findings.second)};
    network = valueOf(networkFromJson(toJson(valueOf(withNodeRenamed(network, 2, "Heat")))));
    EXPECT_EQ(valueOf(findingsOfScenario(network, network.scenarios[0])), findings);
    EXPECT_TRUE(failsWith(findingsOfScenario(withoutNodes(network, {2}), network.scenarios[0]), {"Heat"}));
}

} // namespace hunch::test
