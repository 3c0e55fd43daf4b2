#include "core/bayesnet/sampling.h"
#include "core/bayesnet/updating.h"
#include "tests/core/bayesnet/brute_force.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {

TEST(Sampling, FrequenciesMatchTheMarginals)
{
    const Network network = randomTableNetwork(8, Seed{3});
    const CaseStates cases = sampleCases(network, 40'000, Seed{4});
    const Marginals expected = valueOf(marginals(network));
    for (int node = 0; node < network.nodeCount(); ++node) {
        for (int state = 0; state < network.nodes[node].stateCount(); ++state)
            EXPECT_NEAR(std::ranges::count(cases.byNode[node], state) / 40'000.0, expected[node][state],
                        0.01);
    }
    EXPECT_TRUE(valueOf(casePosteriors(network, cases, {0})).impossible.empty());
}

TEST(Sampling, ParametrisationsHaveTheDirichletsMoments)
{
    Network network = screeningNetwork();
    network.nodes[1].confidence[1] = fixedConfidence;
    double sum = 0;
    double squares = 0;
    constexpr int draws = 4000;
    for (int draw = 0; draw < draws; ++draw) {
        const Network drawn = sampleParametrisation(network, Seed().child("draw", draw));
        sum += drawn.nodes[1].probabilities[0];
        squares += std::pow(drawn.nodes[1].probabilities[0] - 0.9, 2);
        ASSERT_EQ(drawn.nodes[1].probabilities[2], 0.2);
        ASSERT_EQ(drawn.nodes[2].probabilities[2], 0);
    }
    EXPECT_NEAR(sum / draws, 0.9, 0.004);
    EXPECT_NEAR(squares / draws, 0.9 * 0.1 / 21, 0.0004);
}

TEST(Updating, AddsCompleteCasesToTheCountsOfRowsThatAreNotFixed)
{
    Network network = screeningNetwork();
    network.nodes[1].confidence[0] = fixedConfidence;
    const Network updated = valueOf(updatedByCases(network, {3, {{0, 1, 1}, {1, 0, 1}, {0, 0, 1}}}));
    EXPECT_DOUBLE_EQ(updated.nodes[0].probabilities[0], 3.0 / 23);
    EXPECT_EQ(updated.nodes[1].probabilities[0], 0.9);
    EXPECT_DOUBLE_EQ(updated.nodes[1].probabilities[2], 5.0 / 22);
    EXPECT_DOUBLE_EQ(updated.nodes[2].probabilities[2], 1.0 / 22) << "a case has shown the impossible";
}

TEST(Updating, BlanksAddNoConfidenceAndKeepZeros)
{
    const Network updated =
        valueOf(updatedByCases(screeningNetwork(), {3, {{-1, 1, -1}, {-1, -1, 0}, {0, 1, 1}}}));
    EXPECT_NEAR(updated.nodes[1].confidence[0] + updated.nodes[1].confidence[1], 41, 1e-9);
    EXPECT_EQ(updated.nodes[2].probabilities[2], 0);
}

TEST(Updating, ExpectedCountsAreThePosteriorsUnderTheResult)
{
    const Network network = screeningNetwork();
    CaseStates cases = sampleCases(network, 60, Seed{9});
    cases.byNode[0].clear();
    const TableCounts counts = valueOf(countCases(network, cases));
    const Network updated = withCountsAdded(network, counts);
    double diseasedAndPositive = 0;
    for (int row = 0; row < cases.caseCount; ++row)
        diseasedAndPositive +=
            cases.state(row, 1) == 0 ? (*bruteForceMarginals(updated, findingsOfCase(cases, row)))[0][0] : 0;
    EXPECT_NEAR(counts[1][0], diseasedAndPositive, 0.02);
}

TEST(Updating, FindsAHiddenCauseFromFlatCounts)
{
    Network truth{.nodes = {tableNode("hidden", {"a", "b"}, {}, {0.5, 0.5})}};
    for (const char *name : {"x", "y", "z"})
        truth.nodes.push_back(tableNode(name, {"a", "b"}, {0}, {0.9, 0.1, 0.1, 0.9}));
    CaseStates cases = sampleCases(truth, 2000, Seed{2});
    cases.byNode[0].clear();
    const Network learned = valueOf(updatedByCases(withFlatCounts(truth), cases));
    const Findings findings{unknownState, 0, 0, unknownState};
    EXPECT_NEAR(valueOf(marginals(learned, findings))[3][0], valueOf(marginals(truth, findings))[3][0], 0.03);
}

} // namespace hunch::test
