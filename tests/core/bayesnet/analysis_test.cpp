#include "core/bayesnet/analysis.h"
#include "tests/core/bayesnet/brute_force.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {

TEST(CredibleInterval, OfAnEntryIsItsBetas)
{
    // Beta(3, 1) has the distribution function x³.
    EXPECT_NEAR(entryInterval(0.75, 4).low, std::cbrt(0.025), 1e-7);
    EXPECT_NEAR(entryInterval(0.75, 4).high, std::cbrt(0.975), 1e-7);
    EXPECT_EQ(entryInterval(0.3, fixedConfidence).high, 0.3);
    for (const double confidence : {0.0, 1e-9, 0.01, 1e9, 1e300}) {
        for (const double probability : {0.0, 1e-9, 0.5, 1.0})
            EXPECT_LE(entryInterval(probability, confidence).low,
                      entryInterval(probability, confidence).high);
    }
}

TEST(CredibleInterval, OfAPosteriorMatchesTheClosedFormAndNarrowsWithConfidence)
{
    Network network = screeningNetwork();
    const auto given = valueOf(credibleIntervals(network, Findings{1, -1, -1}, 1, Seed()));
    EXPECT_NEAR(given[0].low, entryInterval(0.2, 20).low, 0.015);
    EXPECT_NEAR(given[0].high, entryInterval(0.2, 20).high, 0.025);
    for (Node &node : network.nodes)
        std::ranges::fill(node.confidence, 1e6);
    const auto sure = valueOf(credibleIntervals(network, Findings{-1, 0, -1}, 0, Seed()));
    EXPECT_NEAR(sure[0].low, 1.0 / 3, 0.005);
    EXPECT_NEAR(sure[0].high, 1.0 / 3, 0.005);
}

TEST(ValueOfInformation, IsTheMutualInformation)
{
    const auto entropy = [](double p) { return -p * std::log2(p) - (1 - p) * std::log2(1 - p); };
    const auto values = valueOf(valueOfInformation(screeningNetwork(), {}, 0));
    ASSERT_EQ(values.size(), 2);
    EXPECT_EQ(values[0].node, 2);
    EXPECT_NEAR(values[1].bits, entropy(0.1) - 0.27 * entropy(1.0 / 3) - 0.73 * entropy(1.0 / 73), 1e-12);
    EXPECT_EQ(valueOf(valueOfInformation(screeningNetwork(), {-1, -1, 0}, 0)).front().bits, 0);
}

TEST(Sensitivity, EqualsChangingTheEntryAndAskingAgain)
{
    int bars = 0;
    for (int trial = 0; trial < 20; ++trial) {
        const Network network = randomTableNetwork(6, Seed().child("tornado", trial));
        const Findings findings{-1, 0, -1, -1, 0, -1};
        if (!bruteForceMarginals(network, findings))
            continue;
        for (const RowSensitivity &bar : valueOf(sensitivity(network, findings, 2, 0)).rows) {
            Network changed = network;
            const std::span<double> row = changed.nodes[bar.node].row(bar.row);
            const double scale = (1 - bar.entry.high) / (1 - row[bar.state]);
            for (double &entry : row)
                entry *= scale;
            row[bar.state] = bar.entry.high;
            ASSERT_NEAR(bar.atHigh, (*bruteForceMarginals(changed, findings))[2][0], 1e-9);
            ++bars;
        }
    }
    EXPECT_GT(bars, 50);
}

} // namespace hunch::test
