#include "core/base/text.h"
#include "core/bayesnet/editing/causes.h"
#include "core/bayesnet/editing/pasted_rows.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/editing/typed_numbers.h"

#include "tests/core/bayesnet/edited_networks.h"

namespace hunch::test {
namespace {

Network oneGradedNode()
{
    return {.nodes = {blankNode("Grade", {"low", "middle", "high"})}};
}

Result<Network> pastedIntoTest(std::string_view text, EntryMode mode = EntryMode::Counts, int firstState = 0)
{
    return withPastedRows(illnessAndTest(), {1, {0}}, firstState, mode, text);
}

} // namespace

TEST(TableEntry, ProbabilitiesTypedFromLeftToRightComeOutAsTyped)
{
    Network network = oneGradedNode();
    for (int state = 0; const double probability : {0.1, 0.6, 0.3})
        network = valueOf(withProbability(network, {0, {0}}, state++, probability));
    EXPECT_THAT(countsOf(network.nodes[0]), nearEach({2, 12, 6}));
    EXPECT_TRUE(network.nodes[0].unfilledRows.empty());
    EXPECT_THAT(valueOf(withProbability(network, {0, {0}}, 2, 0.65)).nodes[0].probabilities,
                nearEach({0.05, 0.3, 0.65}));
    EXPECT_THAT(withDividerAt(rowOf(network.nodes[0], 0), 1, 0.5).probabilities, nearEach({0.1, 0.4, 0.5}));
}

TEST(TableEntry, BadCountsAreRefusedWithTheirRow)
{
    const Network network = illnessAndTest();
    EXPECT_THAT(countsOf(valueOf(withCount(network, {1, {0, 1}}, 1, 0)).nodes[1]), nearEach({72, 0, 5, 0}));
    EXPECT_TRUE(failsWith(withCount(network, {1, {1}}, 0, -1), {"Test, row 2", "negative"}));
    EXPECT_TRUE(
        failsWith(withCount(valueOf(withCount(network, {0, {0}}, 0, 0)), {0, {0}}, 1, 0), {"above 0"}));
    EXPECT_TRUE(failsWith(withCount(network, {0, {0}}, 0, 1e300), {"fix the row"}));
    EXPECT_TRUE(failsWith(parseTypedNumber("1,200"), {"thousands or decimals"}));
    EXPECT_EQ(valueOf(parseTypedPercent(" 12,5 % ")), 0.125);
}

TEST(TableEntry, ScalingLeavesFixedRowsAlone)
{
    const Network fixed = valueOf(withConfidence(illnessAndTest(), {1, {1}}, fixedConfidence));
    const Network halved = valueOf(withConfidenceScaled(fixed, 0.5));
    EXPECT_THAT(countsOf(halved.nodes[0]), nearEach({40, 10}));
    EXPECT_EQ(halved.nodes[1].confidence, (std::vector{40.0, fixedConfidence}));
    EXPECT_TRUE(mentions(playBack(halved, 1, 1, 1), {"exactly 75%", "Test = positive"}));
}

TEST(TableEntry, ACommaBeforeThreeDigitsIsRefusedInAListToo)
{
    EXPECT_TRUE(failsWith(parseTypedNumber("1,234"), {"thousands"}));
    EXPECT_TRUE(failsWith(parseTypedList("1,234"), {"thousands"}));
    EXPECT_EQ(valueOf(parseTypedList("1, 234")), (std::vector{1.0, 234.0}));
}

TEST(TableEntry, ARangeSetsCountsAndIsPlayedBack)
{
    // SciPy: beta(24, 16).interval(0.95) is 44.6% to 74.4%.
    const Network network = valueOf(withRange(oneGradedNode(), {0, {0}}, 2, {0.6, 0.446, 0.744}));
    EXPECT_THAT(countsOf(network.nodes[0]), nearEach({8, 8, 24}));
    EXPECT_TRUE(mentions(playBack(network, 0, 0, 2), {"about 60%", "less than 45%", "more than 74%"}));
    EXPECT_TRUE(failsWith(confidenceOfRange({0.8, 0.45, 0.75}), {"between"}));
    EXPECT_EQ(plainPercent(0.004), "0.4%");
    EXPECT_EQ(plainPercent(1 - 1e-7), ">99.99%");
}

TEST(TableEntry, ANoisyOrNeedsOneNumberAParent)
{
    Network network{.nodes = {blankNode("Flu"), blankNode("Cold", {"yes", "no"}), blankNode("Fever")}};
    network = valueOf(withArc(valueOf(withArc(network, {0, 2})), {1, 2}));
    NoisyMax causes = withEffect(causesOf(network, 2), {}, 1, 0.1);
    causes = withEffect(withEffect(causes, {0, 1}, 1, 0.8), {1, 0}, 1, 0.5);
    network = valueOf(withCauses(network, 2, causes));
    // The chances of no fever multiply.
    EXPECT_THAT(network.nodes[2].probabilities, nearEach({0.45, 0.55, 0.9, 0.1, 0.09, 0.91, 0.18, 0.82}));
    EXPECT_TRUE(network.nodes[2].unfilledRows.empty());

    const NoisyMax draft = draftCauses(network, 2, false);
    EXPECT_THAT(draft.effects[0], nearEach(causes.effects[0]));
    EXPECT_THAT(draft.effects[1], nearEach(causes.effects[1]));
    EXPECT_THAT(withoutNodes(network, {1}).nodes[1].probabilities, nearEach({0.9, 0.1, 0.18, 0.82}));
    EXPECT_TRUE(valueOf(withStateMoved(network, 0, 0, 1)).nodes[2].noisyMax);
    EXPECT_FALSE(valueOf(withCount(network, {2, {0}}, 0, 1)).nodes[2].noisyMax);
}

TEST(TableEntry, ABlockPastesTheSameHoweverItWasSaved)
{
    for (const std::string_view block :
         {"30\t10\n2.5\t7.5", "30\t10\r\n\r\n2,5\t7,5\t\r\n", "30;10\r2,5;7,5", "no\t30\t10\nyes\t2.5\t7.5\n",
          "My table\nPositive\tNEGATIVE\n10\t30\n7.5\t2.5", "75%\t25%\t40\n25 %\t75 %\t10",
          "Illness\tnegative\tpositive\nyes\t2.5\t7.5\nno\t30\t10", "0.75\t0.25\t40\n0.25\t0.75\t10"})
        EXPECT_THAT(countsOf(valueOf(pastedIntoTest(block)).nodes[1]), nearEach({30, 10, 2.5, 7.5})) << block;
}

TEST(TableEntry, PastedProbabilitiesKeepTheConfidence)
{
    for (const std::string_view block : {"50\n10", "0.5\n0.1", "50%\n10%"}) {
        EXPECT_THAT(countsOf(valueOf(pastedIntoTest(block, EntryMode::Probabilities, 1)).nodes[1]),
                    nearEach({40, 40, 18, 2}));
    }
    const auto filled = withPastedRows(illnessAndTest(), {1, {0, 1}}, 0, EntryMode::Counts, "3\t4");
    EXPECT_THAT(countsOf(valueOf(filled).nodes[1]), nearEach({3, 4, 3, 4}));
}

TEST(TableEntry, ABadBlockIsRefusedWithItsLine)
{
    EXPECT_TRUE(failsWith(pastedIntoTest("1\t2\n3\tmany"), {"Line 2", "\"many\""}));
    EXPECT_TRUE(failsWith(pastedIntoTest("1\t2\n3\t4\n5\t6"), {"3 rows", "only 2"}));
    EXPECT_TRUE(failsWith(pastedIntoTest("1\t2\t3\t4"), {"4 numbers"}));
    EXPECT_TRUE(failsWith(pastedIntoTest("60\t60", EntryMode::Probabilities), {"120.0%"}));
    EXPECT_TRUE(failsWith(pastedIntoTest("Illness\tnegative\tpositive\nyess\t1\t2"), {"no state \"yess\""}));
    EXPECT_TRUE(failsWith(pastedIntoTest("30,10\n2,6"), {"one number or several"}));
    EXPECT_TRUE(failsWith(pastedIntoTest("words"), {"no numbers"}));
}

TEST(TableEntry, CopiedRowsPasteBack)
{
    const Network network = valueOf(withConfidence(illnessAndTest(), {1, {1}}, fixedConfidence));
    const RowChoice rows = allRows(network, 1);
    for (const EntryMode mode : {EntryMode::Counts, EntryMode::Probabilities}) {
        for (const bool withHeader : {false, true}) {
            const Network pasted = valueOf(withPastedRows(withRows(network, rows, flatRow(2)), rows, 1, mode,
                                                          copiedRows(network, rows, mode, withHeader)));
            EXPECT_THAT(pasted.nodes[1].probabilities, nearEach(network.nodes[1].probabilities));
            EXPECT_EQ(pasted.nodes[1].confidence, network.nodes[1].confidence);
        }
    }
}

} // namespace hunch::test
