#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/editing/causes.h"
#include "core/bayesnet/editing/counts.h"
#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/states.h"

#include "core/base/random.h"
#include "tests/core/bayesnet/brute_force.h"
#include "tests/core/bayesnet/edited_networks.h"

#include <regex>

namespace hunch::test {
namespace {

TableRow randomTableRow(Random &random, int states)
{
    std::vector<double> counts(states);
    for (double &count : counts)
        count = random.below(4) == 0 ? 0 : random.uniform(1, 30);
    counts[random.below(states)] += 1;
    TableRow row = valueOf(rowFromCounts(counts));
    if (random.below(8) == 0)
        row.confidence = fixedConfidence;
    return row;
}

Network randomFilledNetwork(Random &random)
{
    Network network;
    for (int index = 0; index < 5; ++index) {
        std::vector<std::string> states{"a", "b", "c"};
        states.resize(2 + random.below(2));
        network = valueOf(withNode(network, blankNode("N", states)));
        for (int parent = 0; parent < index; ++parent) {
            if (random.below(2) == 0)
                network = valueOf(withArc(network, {parent, index}));
        }
        Node &node = network.nodes[index];
        for (int row = 0; row < node.rowCount(); ++row)
            setRow(node, row, randomTableRow(random, node.stateCount()));
    }
    return network;
}

/// The probability of every combination of states, by the chain rule.
std::vector<double> wholeJoint(const Network &network)
{
    std::vector<double> joint;
    forEachJointState(network,
                      [&](const std::vector<int> &, double probability) { joint.push_back(probability); });
    return joint;
}

Result<Network> afterRandomEdit(const Network &network, Random &random)
{
    const int node = random.below(network.nodeCount());
    const int other = random.below(network.nodeCount());
    const int states = network.nodes[node].stateCount();
    const int state = random.below(states);
    const RowChoice rows{node, {random.below(network.nodes[node].rowCount())}};
    const std::vector<std::function<Result<Network>()>> edits{
        [&] { return withNode(network, blankNode("N")); },
        [&] { return withoutNodes(network, {node, other}); },
        [&] { return withArc(network, {node, other}); },
        [&] { return withArc(network, {other, node}); },
        [&] { return withoutArcs(network, {{node, other}}); },
        [&] { return withArcReversed(network, {node, other}); },
        [&] { return withStateAdded(network, node, "new"); },
        [&] { return withoutState(network, node, state); },
        [&] { return withStateMoved(network, node, state, random.below(states)); },
        [&] { return withBounds(network, node, {-HUGE_VAL, random.uniform(), 2, 3}); },
        [&] { return withBounds(network, node, {0, random.uniform(1, 4), HUGE_VAL}); },
        [&] { return withBounds(network, node, {}); },
        [&] { return withCount(network, rows, state, random.below(3)); },
        [&] { return withProbability(network, rows, state, random.below(5) / 4.0); },
        [&] { return withConfidence(network, rows, fixedConfidence); },
        [&] { return withCauses(network, node, withEffect(causesOf(network, node), {}, state, 0.3)); },
        [&] { return withPastedNodes(network, copiedNodes(network, {node}), {}); },
        [&] { return withPastedNodes(withoutNodes(network, {other}), copiedNodes(network, {node}), {}); }};
    return edits[random.below(int(edits.size()))]();
}

} // namespace

TEST(NetworkEditing, EveryEditLeavesAValidNetwork)
{
    int accepted = 0;
    for (int trial = 0; trial < 60; ++trial) {
        Random random(Seed{}.child("edits", trial));
        Network network = randomFilledNetwork(random);
        for (int step = 0; step < 60 && !network.nodes.empty(); ++step) {
            const Result<Network> edited = afterRandomEdit(network, random);
            if (!edited) {
                // Only these reasons are the user's; any other is an edit that broke the network.
                static const std::regex reasons("arc|intervals|two states|row [0-9]+: ");
                EXPECT_TRUE(std::regex_search(edited.error().message, reasons)) << edited.error().message;
                continue;
            }
            network = *edited;
            ASSERT_NO_THROW(valueOf(validate(network))) << "trial " << trial << ", step " << step;
            ++accepted;
        }
    }
    EXPECT_GT(accepted, 1500);
}

TEST(NetworkEditing, ReversingAnArcKeepsTheJointDistribution)
{
    int reversals = 0;
    for (int trial = 0; trial < 40; ++trial) {
        Random random(Seed{}.child("reverse", trial));
        const Network network = randomFilledNetwork(random);
        for (const Arc arc : arcsOf(network)) {
            const Result<Network> reversed = withArcReversed(network, arc);
            if (!reversed) {
                EXPECT_TRUE(failsWith(reversed, {"cycle"}));
                continue;
            }
            EXPECT_TRUE(hasArc(*reversed, {arc.child, arc.parent}) && !hasArc(*reversed, arc));
            EXPECT_THAT(wholeJoint(*reversed), nearEach(wholeJoint(network)));
            ++reversals;
        }
    }
    EXPECT_GT(reversals, 80);
}

TEST(NetworkEditing, AddingAParentOrStateAndRemovingItAgainLosesNothing)
{
    for (int trial = 0; trial < 40; ++trial) {
        Random random(Seed{}.child("undo by hand", trial));
        const Network network = randomFilledNetwork(random);
        const int node = random.below(5);
        const int states = network.nodes[node].stateCount();
        const Network larger = valueOf(withArc(valueOf(withNode(network, blankNode("New"))), {5, node}));
        EXPECT_EQ(withoutNodes(larger, {5}), network);
        EXPECT_EQ(valueOf(withoutState(valueOf(withStateAdded(network, node, "z")), node, states)), network);
        const Network moved = valueOf(withStateMoved(network, node, 0, states - 1));
        EXPECT_EQ(valueOf(withStateMoved(moved, node, states - 1, 0)), network);
    }
}

TEST(NetworkEditing, ACycleIsRefusedWithItsPath)
{
    const Network chain =
        valueOf(withArc(valueOf(withNode(illnessAndTest(), blankNode("Referral"))), {1, 2}));
    EXPECT_TRUE(failsWith(withArc(chain, {2, 0}), {"Illness → Test → Referral → Illness"}));
    EXPECT_TRUE(
        failsWith(withArcReversed(valueOf(withArc(chain, {0, 2})), {0, 2}), {"Illness → Test → Referral"}));
    EXPECT_TRUE(failsWith(withArc(chain, {1, 1}), {"itself"}));
    EXPECT_TRUE(failsWith(withArc(chain, {0, 1}), {"already"}));
}

TEST(NetworkEditing, CountsOfRealCasesSurviveRemovingAndReversing)
{
    const Network network = illnessAndTest();
    EXPECT_THAT(countsOf(withoutArcs(network, {{0, 1}}).nodes[1]), nearEach({77, 23}));
    const Network reversed = valueOf(withArcReversed(network, {0, 1}));
    EXPECT_THAT(countsOf(reversed.nodes[1]), nearEach({77, 23}));
    EXPECT_THAT(countsOf(reversed.nodes[0]), nearEach({72, 5, 8, 15}));
}

TEST(NetworkEditing, AnArcWithoutNumbersTurnsRoundWithNoArcsAdded)
{
    const Network sketch = valueOf(withArc(valueOf(withNode(illnessAndTest(), blankNode("Age"))), {1, 2}));
    const Network reversed = valueOf(withArcReversed(sketch, {1, 2}));
    EXPECT_EQ(arcsOf(reversed), (std::vector<Arc>{{0, 1}, {2, 1}}));
    EXPECT_EQ(reversed.nodes[1].unfilledRows, (std::vector{1, 3}));
    EXPECT_THAT(countsOf(reversed.nodes[1]), nearEach({72, 8, 72, 8, 5, 15, 5, 15}));
}

TEST(NetworkEditing, StatesTakeTheirCountsAlong)
{
    const Network moved = valueOf(withStateMoved(illnessAndTest(), 0, 1, 0));
    EXPECT_THAT(countsOf(moved.nodes[0]), nearEach({20, 80}));
    EXPECT_THAT(countsOf(moved.nodes[1]), nearEach({5, 15, 72, 8}));
    const Network added = valueOf(withStateAdded(illnessAndTest(), 0, "YES"));
    EXPECT_EQ(added.nodes[0].states.back(), "YES 2");
    EXPECT_THAT(countsOf(added.nodes[0]), nearEach({80, 20, 0}));
    EXPECT_EQ(added.nodes[1].unfilledRows, std::vector{2});
    EXPECT_TRUE(failsWith(withStateRenamed(added, 0, 0, " yes "), {"already"}));
    EXPECT_TRUE(failsWith(withoutState(illnessAndTest(), 0, 0), {"two states"}));
}

TEST(NetworkEditing, CutPointsShareCountsOutByOverlap)
{
    const Network cut = valueOf(withBounds(illnessAndTest(), 0, valueOf(parseBounds("10", "0", "50"))));
    EXPECT_EQ(cut.nodes[0].states, (std::vector<std::string>{"< 10", "≥ 10"}));
    const Network finer = valueOf(withBounds(cut, 0, valueOf(parseBounds("10, 20", "0", "50"))));
    EXPECT_THAT(countsOf(finer.nodes[0]), nearEach({80, 5, 15}));
    EXPECT_THAT(countsOf(finer.nodes[1]), nearEach({72, 8, 5, 15, 5, 15}));
    EXPECT_THAT(countsOf(valueOf(withoutState(finer, 0, 2)).nodes[0]), nearEach({80, 20}));
    EXPECT_EQ(valueOf(parseBounds("0,5; 2,5", "", "")), (std::vector{-HUGE_VAL, 0.5, 2.5, HUGE_VAL}));
    EXPECT_TRUE(failsWith(withBounds(cut, 0, valueOf(parseBounds("20 10", "", ""))), {"must rise"}));
    EXPECT_TRUE(failsWith(parseBounds("10, high", "", ""), {"\"high\" is not a number"}));
}

TEST(NetworkEditing, PastedNodesKeepTheirTablesAndArcs)
{
    const Network network = illnessAndTest();
    const Network both = valueOf(withPastedNodes(network, copiedNodes(network, {0, 1}), {}));
    EXPECT_EQ(both.nodeNames(), (std::vector<std::string>{"Illness", "Test", "Illness 2", "Test 2"}));
    EXPECT_EQ(arcsOf(both), (std::vector<Arc>{{0, 1}, {2, 3}}));

    const std::string child = copiedNodes(network, {1});
    const Network sibling = valueOf(withPastedNodes(network, child, {40, 50}));
    EXPECT_EQ(arcsOf(sibling), (std::vector<Arc>{{0, 1}, {0, 2}}));
    EXPECT_EQ(sibling.nodes[2].position, (NodePosition{40, 50}));
    EXPECT_THAT(countsOf(sibling.nodes[2]), nearEach(countsOf(network.nodes[1])));
    EXPECT_THAT(countsOf(valueOf(withPastedNodes({}, child, {})).nodes.at(0)), nearEach({77, 23}));
    EXPECT_FALSE(withPastedNodes(network, "{\"copied\": 3}", {}));
}

TEST(NetworkEditing, ARenamedNodeIsStillTheOutcomeAndTheSameNode)
{
    Network network = illnessAndTest();
    network.outcome = "Illness";
    const Network renamed = valueOf(withNodeRenamed(network, 0, " Flu "));
    EXPECT_EQ(renamed.outcome, "Flu");
    EXPECT_EQ(nodesAfterEdit(network, renamed), (std::vector{0, 1}));
    EXPECT_EQ(nodesAfterEdit(network, withoutNodes(network, {0})), (std::vector{-1, 0}));
    EXPECT_TRUE(failsWith(withNodeRenamed(network, 0, "test"), {"already"}));
}

TEST(NetworkEditing, ACrowdedLayoutIsSpreadAndARoomyOneKept)
{
    Network network = illnessAndTest();
    EXPECT_FALSE(needsPlacing(valueOf(placed(network))));
    network.nodes[0].position = {0, 0};
    network.nodes[1].position = {98, 10};
    const Network spread = valueOf(placed(network));
    EXPECT_EQ(spread.nodes[1].position, (NodePosition{196, 20}));
    EXPECT_EQ(valueOf(placed(spread)), spread);
    EXPECT_NE(freePlace(spread, blankNode("New"), {0, 0}), (NodePosition{0, 0}));
}

} // namespace hunch::test
