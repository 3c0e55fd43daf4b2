#include "core/base/json.h"
#include "core/base/names.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network_json.h"
#include "core/bayesnet/state_matching.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

namespace hunch::test {

TEST(Network, SurvivesJsonWithEveryPart)
{
    Network network = screeningNetwork();
    network.outcome = "Disease";
    Node &test = network.nodes[1];
    test.label = "Blood test";
    test.note = "A textbook";
    test.column = "CRP";
    test.bounds = {-fixedConfidence, 5, fixedConfidence};
    test.boundsFromCases = true;
    test.confidence[0] = fixedConfidence;
    test.unfilledRows = {1};
    test.position = {1.5, -2};
    test.noisyMax = NoisyMax{{{0.5, 0.5, 0, 1}}, {0.2, 0.8}, true};
    test.asStated = StatedTable{{}, {0.5, 0.5}, {fixedConfidence}, {}};
    EXPECT_EQ(valueOf(networkFromJson(valueOf(parseJson(toJson(network).dump())))), network);
}

TEST(Network, ValidationNamesTheFault)
{
    const auto faultOf = [](const std::function<void(Network &)> &spoil) {
        Network network = screeningNetwork();
        spoil(network);
        return validate(network);
    };
    EXPECT_TRUE(
        failsWith(faultOf([](Network &n) { n.nodes[0].parents = {1}; }), {"Disease → Test → Disease"}));
    EXPECT_TRUE(failsWith(faultOf([](Network &n) { n.nodes[1].parents = {7}; }), {"Test", "parent"}));
    EXPECT_TRUE(
        failsWith(faultOf([](Network &n) { n.nodes[1].probabilities[2] = 0.5; }), {"row 2 (Disease = no)"}));
    EXPECT_TRUE(failsWith(faultOf([](Network &n) { n.nodes[1].confidence.pop_back(); }), {"2 rows"}));
    EXPECT_TRUE(failsWith(faultOf([](Network &n) { n.nodes[1].bounds = {3, 2, 5}; }), {"ascending"}));
    EXPECT_TRUE(failsWith(faultOf([](Network &n) { n.nodes[2].name = "Test"; }), {"Two nodes"}));
}

TEST(Network, FingerprintIgnoresLayoutButNotCounts)
{
    Network network = screeningNetwork();
    network.nodes[0].position = {3, 4};
    EXPECT_EQ(network.fingerprint(), screeningNetwork().fingerprint());
    network.nodes[0].confidence[0] = 21;
    EXPECT_NE(network.fingerprint(), screeningNetwork().fingerprint());
}

TEST(Network, NoisyOrMultipliesTheChancesOfFailing)
{
    const std::vector<double> table = expandNoisyMax({{{1, 0, 0.2, 0.8}, {1, 0, 0.5, 0.5}}, {0.9, 0.1}});
    const std::vector<double> absent{0.9, 0.9 * 0.5, 0.9 * 0.2, 0.9 * 0.2 * 0.5};
    for (int row = 0; row < 4; ++row)
        EXPECT_NEAR(table[row * 2], absent[row], 1e-15);
}

TEST(StateMatching, ReadsNumbersByTheNamesOfStates)
{
    const auto statesOf = [](std::vector<std::string> states, const std::vector<std::string> &values) {
        return statesOfValues({.states = std::move(states)}, values);
    };
    EXPECT_EQ(statesOf({"<5", "5-12", "12+"}, {"4.9", "5", "12", "<5"}), (std::vector{0, 1, 2, 0}));
    EXPECT_EQ(statesOf({"<= 0.7", "> 0.7"}, {"0.7", "0.71"}), (std::vector{0, 1}));
    EXPECT_EQ(statesOf({"'(-inf--2]'", "'(-2-inf)'"}, {"-2", "-1"}), (std::vector{0, 1}));
    EXPECT_EQ(statesOf({"present", "absent"}, {"0", "1", "2", "No"}), (std::vector{1, 0, unknownState, 1}));
    EXPECT_EQ(statesOf({"very_low", "high"}, {"Very low", "HIGH", "3"}), (std::vector{0, 1, unknownState}));
    EXPECT_EQ(statesOf({"ER+", "ER-"}, {"ER", "er-"}), (std::vector{unknownState, 1}));
    EXPECT_NE(nameKey("p-3"), nameKey("p3"));
    EXPECT_EQ(nameKey("CA-125"), nameKey("ca125"));
}

} // namespace hunch::test
