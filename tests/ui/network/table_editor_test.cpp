#include "tests/window_support/network_driver.h"

#include "tests/core/bayesnet/edited_networks.h"
#include "ui/pages/network/node_table_view.h"
#include "ui/pages/network/row_bar.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTest>
#include <QUndoStack>

namespace hunch::test {
namespace {

Network effectOfManyCauses(int causes)
{
    Network network{.nodes = {blankNode("Effect")}};
    for (int cause = 1; cause <= causes; ++cause)
        network = valueOf(withArc(valueOf(withNode(network, blankNode("Cause"))), {cause, 0}));
    return network;
}

} // namespace

TEST(TableEditor, ADragOfTheBarIsOneStep)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    auto *bar = window.find<RowBar>();
    window.drag(bar, bar->pixelOf(0.8), bar->pixelOf(0.4));
    EXPECT_THAT(countsOf(window.node("Illness")), nearEach({40, 60}));
    EXPECT_EQ(window.document().undoStack().count(), 1);
    window.press(Qt::Key_Right);
    EXPECT_TRUE(mentions(window.visibleText(), {"about 41% have Illness = no"}));
}

TEST(TableEditor, ARangeSetsTheCounts)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    window.clickNode("Test");
    window.clickCell(1, 2);
    window.click("From a range…");
    for (const auto &[field, text] :
         {std::pair{"Most likely", "60"}, {"Surely above", "45"}, {"Surely below", "75%"}}) {
        window.find<QLineEdit>(field)->selectAll();
        QTest::keyClicks(window.find<QLineEdit>(field), text);
    }
    window.screenshot("network-range");
    window.click("Set counts");
    EXPECT_NEAR(window.node("Test").row(1)[1], 0.6, 1e-12);
    EXPECT_NEAR(window.node("Test").confidence[1], 40, 1);
}

TEST(TableEditor, RowsArePastedFixedScaledAndCleared)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    window.clickNode("Test");
    window.clickCell(0, 1);
    QGuiApplication::clipboard()->setText("30\t10\r\n2\t6\r\n");
    window.press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_THAT(countsOf(window.node("Test")), nearEach({30, 10, 2, 6}));
    window.type("-3\n");
    EXPECT_TRUE(mentions(window.visibleText(), {"Test, row 1", "negative"}));

    window.chooseFromMenu("Rows", "Fix the probabilities");
    window.chooseFromMenu("More", "Scale the network's confidence");
    window.typeInto(window.find<QLineEdit>(), "2");
    EXPECT_EQ(window.node("Test").confidence, (std::vector{fixedConfidence, 16.0}));
    EXPECT_EQ(window.node("Illness").confidence[0], 200);
    window.clickCell(1, 1);
    window.press(Qt::Key_Delete);
    EXPECT_EQ(window.node("Test").unfilledRows, std::vector{1});
}

TEST(TableEditor, ThousandsOfRowsAreFilledAtOnce)
{
    NetworkDriver window;
    window.openNetwork(effectOfManyCauses(12));
    ASSERT_EQ(window.table().model()->rowCount(), 4096);
    window.screenshot("network-long-table");
    window.clickCell(0, 12);
    window.press(Qt::Key_A, Qt::ControlModifier);
    window.type("7\n3\n");
    EXPECT_TRUE(window.node("Effect").unfilledRows.empty());
    EXPECT_NEAR(window.belief("Effect", 1), 0.3, 1e-9);
}

TEST(TableEditor, ANoisyOrMakesTheTable)
{
    NetworkDriver window;
    window.openNetwork(effectOfManyCauses(2));
    window.click("Noisy-OR");
    window.clickCell(1, 2);
    window.type("80\n100\n0\n50\n50\n90\n10\n");
    window.screenshot("network-noisy-or");
    EXPECT_THAT(window.node("Effect").probabilities,
                nearEach({0.9, 0.1, 0.45, 0.55, 0.18, 0.82, 0.09, 0.91}));
}

TEST(TableEditor, StatesAndTheSourceAreEdited)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    window.clickState("Illness", 1);
    window.click("Node");
    window.click("Add state");
    window.type("<b>mild\n");
    window.click("Up");
    EXPECT_EQ(window.node("Illness").states, (std::vector<std::string>{"no", "<b>mild", "yes"}));
    EXPECT_THAT(countsOf(window.node("Illness")), nearEach({80, 0, 20}));
    EXPECT_NEAR(window.belief("Test", 1), 0.75, 1e-9);

    const int steps = window.document().undoStack().count();
    QTest::keyClicks(window.find<QPlainTextEdit>("Source"), "Our clinic");
    EXPECT_EQ(window.node("Illness").note, "Our clinic");
    EXPECT_EQ(window.document().undoStack().count(), steps + 1);

    window.typeInto(window.find<QLineEdit>("Name"), "test");
    EXPECT_TRUE(mentions(window.visibleText(), {"already a node"}));
    EXPECT_EQ(window.find<QLineEdit>("Name")->text(), "Illness");
    window.typeInto(window.find<QLineEdit>("Cut points"), "37.5, 39");
    EXPECT_EQ(window.node("Illness").bounds, (std::vector{-HUGE_VAL, 37.5, 39.0, HUGE_VAL}));
}

} // namespace hunch::test
