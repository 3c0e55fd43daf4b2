#include "tests/window_support/network_driver.h"

#include "tests/core/bayesnet/edited_networks.h"
#include "ui/graph/network_canvas.h"

#include <QTest>
#include <QUndoStack>

namespace hunch::test {

TEST(NetworkCanvas, ThreeNodesAreBuiltFilledInAndObserved)
{
    NetworkDriver window;
    window.openNetwork({});
    window.screenshot("network-empty");
    for (const auto &[name, place] :
         {std::pair{"Flu", QPoint(300, 80)}, {"Fever", {140, 280}}, {"Cough", {440, 280}}}) {
        QTest::mouseDClick(window.canvas().viewport(), Qt::LeftButton, {}, place);
        window.type(QString(name) + "\n");
    }
    window.dragArc("Flu", "Fever");
    window.dragArc("Flu", "Cough");
    ASSERT_EQ(arcsOf(window.network()), (std::vector<Arc>{{0, 1}, {0, 2}}));
    window.click("Make Cough the outcome");
    window.settle();
    EXPECT_TRUE(mentions(window.visibleText(), {"5 rows to fill in"}));
    window.screenshot("network-unfilled");

    window.clickNode("Flu");
    window.clickCell(0, 0);
    window.type("90\n10\n");
    window.clickNode("Fever");
    window.clickCell(0, 1);
    window.type("38\n2\n4\n16\n");
    window.clickNode("Cough");
    window.click("Probabilities");
    window.clickCell(0, 1);
    window.type("80\n20\t50\n");
    window.clickCell(1, 1);
    window.type("30\n70\t10\n");
    EXPECT_THAT(countsOf(window.node("Fever")), nearEach({38, 2, 4, 16}));
    EXPECT_THAT(countsOf(window.node("Cough")), nearEach({40, 10, 3, 7}));

    // By Bayes' rule, 0.1 × 0.8 against 0.9 × 0.05.
    window.clickState("Fever", 1);
    EXPECT_NEAR(window.belief("Flu", 1), 0.64, 1e-9);
    EXPECT_NEAR(window.belief("Cough", 1), 0.64 * 0.7 + 0.36 * 0.2, 1e-9);
    EXPECT_TRUE(mentions(window.visibleText(), {"Cough = yes: 52%", "95% interval", "1 finding"}));
    window.screenshot("network-three-nodes");
    window.clickState("Fever", 1);
    EXPECT_NEAR(window.belief("Flu", 1), 0.1, 1e-9);

    while (window.document().undoStack().canUndo())
        window.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(window.network(), Network());
}

TEST(NetworkCanvas, TheKeyboardAloneIsEnough)
{
    NetworkDriver window;
    window.openNetwork({});
    window.canvas().setFocus();
    window.type("nIllness\nnTest\n");
    window.press(Qt::Key_PageUp);
    window.type("a");
    const bool isBeside = window.node("Test").position->x > window.node("Illness").position->x;
    window.press(isBeside ? Qt::Key_Right : Qt::Key_Down);
    window.type("\n");
    ASSERT_EQ(arcsOf(window.network()), (std::vector<Arc>{{0, 1}}));

    window.type("\n9\n1\n2\n8\n");
    window.press(Qt::Key_Escape);
    window.type("2");
    EXPECT_NEAR(window.belief("Illness", 1), 0.8 / 0.9, 1e-9);

    const double x = window.node("Test").position->x;
    window.press(Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_EQ(window.node("Test").position->x, x + 10);
    window.type("er");
    EXPECT_EQ(arcsOf(window.network()), (std::vector<Arc>{{1, 0}}));
    EXPECT_NEAR(window.belief("Illness", 1), 0.8 / 0.9, 1e-9);
    window.press(Qt::Key_Delete);
    EXPECT_EQ(window.network().arcCount(), 0);
}

TEST(NetworkCanvas, ACycleAndImpossibleFindingsAreNamed)
{
    NetworkDriver window;
    window.openNetwork(valueOf(withCount(illnessAndTest(), {1, {1}}, 0, 0)));
    EXPECT_FALSE(window.document().isModified());
    window.dragArc("Test", "Illness");
    EXPECT_TRUE(mentions(window.visibleText(), {"Illness → Test → Illness"}));
    EXPECT_EQ(window.network().arcCount(), 1);

    window.clickState("Illness", 1);
    window.clickState("Test", 0);
    window.settle();
    EXPECT_TRUE(mentions(window.visibleText(), {"Illness = yes", "Test = negative"}));
    window.screenshot("network-impossible");
    window.click("Clear findings");
    EXPECT_NEAR(window.belief("Illness", 1), 0.2, 1e-9);
}

TEST(NetworkCanvas, NodesAreMovedCopiedFoundAndDeleted)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    const QPoint title = window.titleOf("Test");
    window.drag(window.canvas().viewport(), title, title + QPoint(60, 30));
    EXPECT_EQ(window.titleOf("Test"), title + QPoint(60, 30));
    EXPECT_EQ(window.document().undoStack().count(), 1);
    window.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(window.titleOf("Test"), title);

    const QRect sight = window.canvas().viewport()->rect();
    window.drag(window.canvas().viewport(), sight.topRight() + QPoint(-5, 5),
                sight.bottomLeft() + QPoint(5, -5));
    window.press(Qt::Key_C, Qt::ControlModifier);
    window.press(Qt::Key_V, Qt::ControlModifier);
    ASSERT_EQ(window.network().nodeCount(), 4);
    EXPECT_THAT(countsOf(window.node("Test 2")), nearEach({72, 8, 5, 15}));
    window.click("Arrange");
    window.settle();
    EXPECT_EQ(window.node("Test 2").position->y, window.node("Test").position->y);

    window.clickState("Test 2", 1);
    window.press(Qt::Key_F, Qt::ControlModifier);
    window.type("ness\n");
    window.press(Qt::Key_Delete);
    EXPECT_EQ(window.network().nodeNames(), (std::vector<std::string>{"Test", "Illness 2", "Test 2"}));
    EXPECT_NEAR(window.belief("Illness 2", 1), 15.0 / 23, 1e-9);
}

TEST(NetworkCanvas, ZoomingKeepsThePlaceUnderThePointer)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    QWidget *viewport = window.canvas().viewport();
    const QPoint centre = window.canvas().areaOfNode(1).center();
    QWheelEvent turn(centre, viewport->mapToGlobal(centre), {}, {0, 240}, {}, Qt::ControlModifier,
                     Qt::NoScrollPhase, false);
    QApplication::sendEvent(viewport, &turn);
    EXPECT_NEAR(window.canvas().zoom(), 1.44, 1e-9);
    EXPECT_LE((window.canvas().areaOfNode(1).center() - centre).manhattanLength(), 3);

    const QPoint title = window.titleOf("Test");
    QTest::keyPress(&window.canvas(), Qt::Key_Space);
    window.drag(viewport, {20, 20}, {70, 50});
    QTest::keyRelease(&window.canvas(), Qt::Key_Space);
    EXPECT_EQ(window.titleOf("Test"), title + QPoint(50, 30));
    window.click("Fit");
    EXPECT_EQ(window.canvas().zoom(), 1);
    EXPECT_FALSE(window.document().isModified());
}

} // namespace hunch::test
