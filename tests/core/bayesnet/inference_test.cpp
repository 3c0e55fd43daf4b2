#include "core/base/parallel.h"
#include "core/bayesnet/sampling.h"
#include "tests/core/bayesnet/brute_force.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

namespace hunch::test {

TEST(Inference, EqualsBruteForceOnRandomNetworks)
{
    int impossible = 0;
    for (int trial = 0; trial < 150; ++trial) {
        Random random(Seed().child("findings", trial));
        const Network network = randomTableNetwork(1 + trial % 9, Seed().child("network", trial));
        Findings findings;
        for (const Node &node : network.nodes)
            findings.push_back(random.below(3) ? unknownState : random.below(node.stateCount()));
        const auto expected = bruteForceMarginals(network, findings);
        const auto found = marginals(network, findings);
        ASSERT_EQ(found.has_value(), expected.has_value()) << trial;
        impossible += !expected;
        for (int node = 0; expected && node < network.nodeCount(); ++node) {
            const Marginals alone = valueOf(marginals(network, findings, {node}));
            for (int state = 0; state < network.nodes[node].stateCount(); ++state) {
                ASSERT_NEAR((*found)[node][state], (*expected)[node][state], 1e-12) << trial;
                ASSERT_NEAR(alone[node][state], (*expected)[node][state], 1e-12) << trial;
            }
        }
    }
    EXPECT_GT(impossible, 0);
}

TEST(Inference, CasesSideBySideEqualBruteForce)
{
    for (int trial = 0; trial < 40; ++trial) {
        Random random(Seed().child("cases", trial));
        const Network network = randomTableNetwork(7, Seed().child("network", trial));
        CaseStates cases{1 + trial % 19};
        for (const Node &node : network.nodes) {
            const int blankThirds = random.below(4);
            CaseStates::Column &column = cases.byNode.emplace_back(blankThirds == 3 ? 0 : cases.caseCount);
            for (std::int16_t &state : column)
                state = std::int16_t(random.below(3) < blankThirds ? unknownState
                                                                   : random.below(node.stateCount()));
        }
        const std::vector<int> targets{5, 0, 3};
        const CasePosteriors found = valueOf(casePosteriors(network, cases, targets));
        for (int row = 0; row < cases.caseCount; ++row) {
            const auto expected = bruteForceMarginals(network, findingsOfCase(cases, row));
            ASSERT_EQ(std::ranges::count(found.impossible, row), expected ? 0 : 1);
            auto probability = found.row(row).begin();
            for (const int target : targets) {
                for (int state = 0; state < network.nodes[target].stateCount(); ++state)
                    ASSERT_NEAR(*probability++, expected ? (*expected)[target][state] : 0, 1e-12) << trial;
            }
        }
    }
}

TEST(Inference, DoesNotDependOnTheNumberOfThreads)
{
    const Network network = randomTableNetwork(14, Seed{5});
    CaseStates cases = sampleCases(network, 20'001, Seed{6});
    for (int node = 0; node < 14; node += 2)
        cases.byNode[node].clear();
    setThreadLimit(1);
    const CasePosteriors serial = valueOf(casePosteriors(network, cases, {0, 2}));
    setThreadLimit(0);
    EXPECT_EQ(valueOf(casePosteriors(network, cases, {0, 2})).probabilities, serial.probabilities);
    EXPECT_TRUE(serial.impossible.empty());
}

TEST(Inference, NamesOnlyTheFindingsThatConflict)
{
    const auto refusal = marginals(screeningNetwork(), {1, 0, 0});
    EXPECT_TRUE(failsWith(refusal, {"Disease = no", "Fever = yes", "impossible"}));
    EXPECT_FALSE(failsWith(refusal, {"Test"}));
    EXPECT_TRUE(valueOf(conflictingFindings(screeningNetwork(), {0, 0, 0})).empty());
}

TEST(Inference, ThousandsOfFindingsDoNotUnderflow)
{
    Network network{.nodes = {tableNode("cause", {"a", "b"}, {}, {0.5, 0.5})}};
    Findings findings{unknownState};
    for (int sign = 0; sign < 3001; ++sign) {
        network.nodes.push_back(tableNode("sign" + std::to_string(sign), {"a", "b", "c"}, {0},
                                          {0.03, 0.01, 0.96, 0.01, 0.03, 0.96}));
        findings.push_back(sign % 2);
    }
    EXPECT_NEAR(valueOf(marginals(network, findings))[0][0], 0.75, 1e-9);
}

TEST(Inference, RefusesADenseNetworkWithItsSize)
{
    constexpr int side = 40;
    Network grid;
    for (int node = 0; node < side * side; ++node) {
        std::vector<int> parents;
        if (node % side)
            parents.push_back(node - 1);
        if (node >= side)
            parents.push_back(node - side);
        grid.nodes.push_back(tableNode("n" + std::to_string(node), {"a", "b"}, parents,
                                       std::vector(2 << parents.size(), 0.5)));
    }
    EXPECT_TRUE(failsWith(marginals(grid), {"exact inference", "GB"}));
    EXPECT_DOUBLE_EQ(valueOf(marginals(grid, {}, {side + 1}))[side + 1][0], 0.5);
}

TEST(Inference, StopsWhenAsked)
{
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(marginals(screeningNetwork(), {}, {}, Task(stop.get_token())).error().kind, ErrorKind::Stopped);
}

} // namespace hunch::test
