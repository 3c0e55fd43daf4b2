#include "core/bayesnet/editing/ranking.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/stated_tables.h"
#include "tests/core/bayesnet/edited_networks.h"
#include "tests/window_support/network_driver.h"
#include "ui/export/table_card.h"
#include "ui/graph/network_canvas.h"
#include "ui/pages/network/node_table_view.h"
#include "ui/pages/network/panels/cut_histogram.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTest>

namespace hunch::test {

TEST(NetworkWorkbench, EightNodesTakeFewActions)
{
    NetworkDriver window;
    window.openNetwork({});
    // A click, a drag, or a text with its Enter.
    int actions = 0;
    const auto enter = [&](const QString &texts) {
        window.type(texts);
        actions += int(texts.count('\n'));
    };
    for (const char *name :
         {"Altitude", "Rain", "Pools", "Distance", "Sites", "Habitat", "Access", "Frogs"}) {
        window.click("Add node");
        ++actions;
        enter(QString(name) + ": low, middle, high\n");
    }
    // All stay in sight, and large enough to show their states.
    EXPECT_GT(window.canvas().areaOfNode(0).width(), 100);
    for (const auto &[parent, child] : std::vector<NamedArc>{{"Altitude", "Habitat"},
                                                             {"Rain", "Habitat"},
                                                             {"Pools", "Habitat"},
                                                             {"Distance", "Access"},
                                                             {"Sites", "Access"},
                                                             {"Habitat", "Frogs"},
                                                             {"Access", "Frogs"}}) {
        window.dragArc(parent, child);
        ++actions;
    }
    for (const char *root : {"Altitude", "Rain", "Pools", "Distance", "Sites"}) {
        window.clickNode(root);
        window.clickCell(0, 0);
        actions += 2;
        enter("5\n10\n5\n");
    }
    for (const auto &[child, numbers] : {std::pair{"Access", "-2\n1\n0.2\n10\n"},
                                         {"Frogs", "3\n1\n0.3\n10\n"},
                                         {"Habitat", "-2\n1\n3\n0.15\n12\n"}}) {
        window.clickNode(child);
        window.click("Ranked");
        actions += 2;
        enter(numbers);
    }
    EXPECT_LE(actions, 80);
    RecordProperty("actions", actions);
    for (const Node &node : window.network().nodes)
        EXPECT_TRUE(node.unfilledRows.empty()) << node.name;
    EXPECT_EQ(window.node("Habitat").ranking->weights, (std::vector{-2.0, 1.0, 3.0}));
    EXPECT_EQ(window.node("Habitat").confidence, std::vector<double>(27, 12));
    window.settle();
    window.screenshot("network-ranked");
    window.click("Fill the page");
    window.clickCell(3, 3);
    window.type("1\n");
    EXPECT_FALSE(followsRanking(window.network(), window.indexOf("Habitat")));
    window.screenshot("network-table-page");
}

TEST(NetworkWorkbench, AWarningThatArrivesLeavesTypingAlone)
{
    NetworkDriver window;
    window.openNetwork({.nodes = {blankNode("Rain")}});
    window.clickCell(0, 0);
    window.type("1");
    window.type("2");
    window.table().table().setWarnings({{0, "A hint"}});
    window.type("\n");
    EXPECT_NEAR(countsOf(window.node("Rain")).front(), 12, 1e-9);
}

TEST(NetworkWorkbench, AnArcGoesRoundANodeInItsWay)
{
    Network network{.nodes = {blankNode("Left"), blankNode("Middle"), blankNode("Right")}};
    for (int node = 0; node < 3; ++node)
        network.nodes[node].position = {200.0 * node, 0};
    NetworkDriver window;
    window.openNetwork(valueOf(withArc(network, {0, 2})));
    const QRect middle = window.canvas().areaOfNode(1);
    EXPECT_EQ(window.canvas().items(middle.center()).size(), 1);
    EXPECT_EQ(window.canvas().items(QRect(middle.center().x(), 0, 2, window.canvas().height())).size(), 2);
}

TEST(NetworkWorkbench, ParentsStayInViewWhileNumbersScroll)
{
    std::vector<std::string> many;
    for (char letter = 'a'; letter <= 'p'; ++letter)
        many.emplace_back(6, letter);
    NetworkDriver window;
    window.openNetwork(
        valueOf(withArc({.nodes = {blankNode("Wide", many),
                                   blankNode("Cause", {"a label that is rather long to read", "short"})}},
                        {1, 0})));
    window.clickCell(1, 16);
    const auto *labels = window.find<QTableView>("States of the parents");
    EXPECT_GT(labels->width(),
              labels->fontMetrics().horizontalAdvance("a label that is rather long to read"));
    window.clickCell(1, 2);
    EXPECT_GE(window.table().visualRect(window.table().currentIndex()).left(), labels->width());
    window.screenshot("network-frozen");
}

TEST(NetworkWorkbench, FindingsAreWeighedKeptAndExplained)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    const double before = window.belief("Illness", 1);
    window.clickNode("Illness");
    window.click("Findings");
    window.typeInto(window.find<QLineEdit>("Uncertain or negative finding"), "75% yes");
    EXPECT_NEAR(window.belief("Illness", 1), 3 * before / (1 + 2 * before), 1e-9);
    const auto save = [&](const QString &name) {
        window.click("Save as scenario…");
        window.typeInto(window.find<QLineEdit>(), name);
        window.settle();
    };
    save("Hunch");
    window.click("Take back");
    window.clickState("Test", 1);
    save("Tested");
    EXPECT_EQ(window.find<TableCard>()->table().header,
              (std::vector<std::string>{"State", "Hunch", "Tested"}));
    window.chooseFromMenu("Scenarios", "Hunch");
    EXPECT_EQ(window.find<QListWidget>("Findings in force")->item(0)->text(), "Illness: 25% no, 75% yes");
    window.settle();
    window.screenshot("network-scenarios");
    window.click("Most probable explanation");
    window.settle();
    EXPECT_EQ(window.find<TableCard>()->table().rows[0][1].text, "no");
}

TEST(NetworkWorkbench, TheUpdatedNetworkIsAskedAndAdopted)
{
    NetworkDriver window;
    window.openOvarian();
    const double stated = window.belief("Pathology", 1);
    window.click("With the cases");
    const double updated = window.belief("Pathology", 1);
    EXPECT_NE(updated, stated);
    EXPECT_FALSE(window.node("Pathology").asStated);
    EXPECT_FALSE(mentions(window.visibleText(), {"You are saying"}));
    window.screenshot("network-with-cases");
    window.click("Adopt");
    window.settle();
    EXPECT_NEAR(window.belief("Pathology", 1), updated, 1e-9);
    EXPECT_TRUE(mentions(window.visibleText(), {"After seeing the cases"}));
    window.click("With the cases");
    EXPECT_NEAR(window.belief("Pathology", 1), updated, 1e-3);
}

TEST(NetworkWorkbench, CutPointsAreDraggedOnTheHistogram)
{
    NetworkDriver window;
    window.openOvarian();
    window.clickNode("CA125");
    window.click("Node");
    auto *histogram = window.find<CutHistogram>();
    const std::vector<double> before = window.node("CA125").bounds;
    window.drag(histogram, histogram->pixelOf(before[2]) + QPoint(2, 0), histogram->rect().center());
    EXPECT_EQ(window.node("CA125").bounds[1], before[1]);
    EXPECT_GT(window.node("CA125").bounds[2], before[2]);
    window.screenshot("network-histogram");
}

TEST(NetworkWorkbench, DataThatArriveAfterTheDrawingAreBoundInOneStep)
{
    NetworkDriver window;
    window.openOvarian();
    window.goTo("data");
    Project project = window.document().project();
    project.knowledge.setEdited(Network{
        .nodes = {blankNode("Serum CA125", {"normal", "raised", "high"}), blankNode("Age", {"young", "old"}),
                  blankNode("Cancer", {"benign", "malignant"}), blankNode("Mood", {"calm", "tense"})},
        .outcome = "Cancer"});
    window.document().edit("draw", [&](const Project &) { return project; });
    window.goTo("network");
    window.settle();
    window.click("4 to bind");
    window.screenshot("network-unbound");
    auto *cutPoints = window.find<QLineEdit>("Cut points of Serum CA125");
    window.typeInto(cutPoints, "35");
    window.click("Bind");
    EXPECT_TRUE(mentions(window.visibleText(), {"type 2 cut points"}));
    window.typeInto(cutPoints, "35, 200");
    window.click("Bind");
    window.settle();
    EXPECT_EQ(window.node("Serum CA125").column, "CA125");
    EXPECT_EQ(window.node("Serum CA125").bounds.at(2), 200);
    EXPECT_FALSE(window.node("Serum CA125").boundsFromCases);
    EXPECT_TRUE(window.node("Age").boundsFromCases);
    EXPECT_EQ(window.node("Age").states, (std::vector<std::string>{"young", "old"}));
    EXPECT_EQ(window.node("Cancer").column, "Pathology");
    EXPECT_TRUE(window.node("Mood").unmeasured);
    EXPECT_TRUE(mentions(window.visibleText(), {"fits the columns", "2 inputs"}));
}

TEST(NetworkWorkbench, ABlankCanvasTakesTheKeys)
{
    NetworkDriver window;
    window.click("Draw a network first");
    window.awaitProject();
    window.type("nFrogs\n");
    EXPECT_EQ(window.network().nodeNames(), std::vector<std::string>{"Frogs"});
}

TEST(NetworkWorkbench, ProposedArcsAreAnsweredOneByOne)
{
    NetworkDriver window;
    window.openOvarian();
    window.document().edit("clear", [&](Project project) {
        project.knowledge.setEdited(withoutArcs(window.network(), arcsOf(window.network())));
        return project;
    });
    window.click("Structure");
    window.click("Propose arcs");
    window.settle();
    window.screenshot("network-structure");
    const std::size_t proposed = window.canvas().contents().proposedArcs.size();
    ASSERT_GE(proposed, 3);
    for (const char *answer : {"Accept", "Refuse", "Turn round"})
        window.click(answer);
    EXPECT_LE(window.canvas().contents().proposedArcs.size(), proposed - 3);
    EXPECT_EQ(window.network().arcCount(), 2);
    EXPECT_EQ(statedNetwork(window.network()).arcCount(), 0);
    window.click("Constraints");
    EXPECT_EQ(window.find<QListWidget>("Forbidden and required arcs")->count(), 2);
    auto *tiers = window.find<QTableView>("Tiers");
    QTest::mouseClick(tiers->viewport(), Qt::LeftButton, {},
                      tiers->visualRect(tiers->model()->index(0, 1)).center());
    window.type("1\n2\n");
    EXPECT_EQ(window.network().nodes[0].tier, 1);
    EXPECT_EQ(window.network().nodes[1].tier, 2);
    window.screenshot("network-constraints");
}

TEST(NetworkWorkbench, ALargeNetworkOpensLegibly)
{
    if (corpusFolder().empty())
        GTEST_SKIP() << "HUNCH_CORPUS_DIR is not set";
    Notices notices;
    NetworkDriver window;
    window.openNetwork(valueOf(readNetwork(corpusFolder() / "networks/hepar2.bif", notices)));
    window.settle();
    EXPECT_GT(window.canvas().areaOfNode(0).width(), 60);
    window.screenshot("network-large");
    window.click("List");
    auto *list = window.find<QListWidget>("Nodes");
    const QListWidgetItem *item = list->findItems("Cirrhosis", Qt::MatchExactly).front();
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(item).center());
    EXPECT_EQ(window.canvas().contents().focus, window.indexOf("Cirrhosis"));
    window.screenshot("network-large-focus");
}

} // namespace hunch::test
