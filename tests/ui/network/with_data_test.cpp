#include "tests/window_support/network_driver.h"

#include "core/bayesnet/network_files.h"
#include "core/workflow/analyses.h"
#include "tests/core/bayesnet/edited_networks.h"
#include "ui/charts/chart_view.h"
#include "ui/export/figure_card.h"
#include "ui/graph/network_canvas.h"
#include "ui/pages/network/node_table_view.h"
#include "ui/theme/theme.h"

#include <QLineEdit>
#include <QListWidget>
#include <QTest>

namespace hunch::test {

TEST(NetworkWithData, TheSampleFitsItsDataAndAnswers)
{
    NetworkDriver window;
    window.openOvarian();
    window.screenshot("network-opened");
    window.click("Dismiss");
    const double before = window.belief("Pathology", 1);
    window.clickState("Menopause", 1);
    window.clickState("CA125", 2);
    window.clickCell(5, 4);
    EXPECT_GT(window.belief("Pathology", 1), before + 0.4);
    EXPECT_TRUE(mentions(window.visibleText(),
                         {"Pathology = malignant", "2 findings", "about 70% have CA125 ≥ 200"}));
    window.screenshot("network");
    applyTheme(true);
    window.screenshot("network-dark");
    applyTheme(false);

    window.click("Show cases");
    window.settle();
    EXPECT_EQ(window.find<FigureCard>()->figure().series.size(), 3);
    window.screenshot("network-row-cases");
    window.click("Node");
    window.screenshot("network-node");
    window.click("Columns");
    EXPECT_TRUE(mentions(window.visibleText(), {"fits the columns", "9 inputs"}));
    window.screenshot("network-columns");
}

TEST(NetworkWithData, TheTornadoLeadsToItsRowAndIntoTheReport)
{
    NetworkDriver window;
    window.openOvarian();
    window.clickState("CA125", 2);
    window.click("Next finding");
    window.settle();
    EXPECT_THAT(window.find<FigureCard>()->figure().y.categories,
                testing::AllOf(testing::Contains("Solid part"), testing::Not(testing::Contains("Spread"))));
    window.screenshot("network-next-finding");

    window.click("Sensitivity");
    window.settle();
    window.screenshot("network-tornado");
    const Figure tornado = window.find<FigureCard>()->figure();
    ASSERT_TRUE(mentions(tornado.y.categories.at(0), {"CA125 ≥ 200"}));
    window.canvas().setFocus();
    auto *chart = window.find<ChartView>();
    const QPointF bar =
        (chart->chartLayout().placeOf(tornado, 0, 0) + chart->chartLayout().placeOf(tornado, 1, 0)) / 2;
    QTest::mouseClick(chart, Qt::LeftButton, {}, bar.toPoint());
    EXPECT_TRUE(window.table().hasFocus());
    EXPECT_TRUE(mentions(window.visibleText(), {"What row 1 says", "have CA125 < 35"}));

    window.chooseFromMenu("Export", "Add to report");
    const Study &study = window.document().study();
    const Exhibit picture =
        valueOf(makeExhibit({study, *window.document().results(), {}, study.project.report.figures.at(0)}));
    EXPECT_EQ(std::get<Figure>(picture).diagram->boxes[window.indexOf("CA125")].subtitle, "observed");
}

TEST(NetworkWithData, NodesComeFromColumnsAndKeepThemWhenRenamed)
{
    NetworkDriver window;
    window.openOvarian();
    window.click("Add from columns…");
    auto *columns = window.find<QListWidget>("Columns");
    ASSERT_EQ(columns->count(), 3);
    for (const int row : {1, 2})
        QTest::mouseClick(columns->viewport(), Qt::LeftButton, {},
                          columns->visualItemRect(columns->item(row)).center());
    window.click("Draw arcs");
    window.screenshot("network-from-columns");
    window.click("Add nodes");
    window.settle();
    EXPECT_THAT(window.node("Bilateral").states, testing::UnorderedElementsAre("no", "yes"));
    EXPECT_EQ(window.node("Platelets").bounds.size(), 4);
    EXPECT_TRUE(window.node("Platelets").boundsFromCases);
    EXPECT_EQ(window.node("Platelets").parents, std::vector{window.indexOf("Pathology")});

    window.clickNode("Platelets");
    window.click("Node");
    window.typeInto(window.find<QLineEdit>("Name"), "Thrombocytes");
    EXPECT_EQ(window.node("Thrombocytes").column, "Platelets");
    window.typeInto(window.find<QLineEdit>("Cut points"), "350");
    EXPECT_FALSE(window.node("Thrombocytes").boundsFromCases);
    window.typeInto(window.find<QLineEdit>("Cut points"), "");
    window.click("Add state");
    window.type("odd\n");
    window.settle();
    EXPECT_TRUE(mentions(window.visibleText(), {"no cut points"}));
    window.screenshot("network-mismatch");
}

TEST(NetworkWithData, TheWrongRowIsMarkedAndItsHintAccepted)
{
    NetworkDriver window;
    window.openOvarian();
    window.click("Dismiss");
    ASSERT_TRUE(window.canvas().contents().nodeWarnings.contains(window.indexOf("CA125")));
    window.clickNode("CA125");
    EXPECT_TRUE(window.table().model()->index(0, 5).data(NodeTableModel::HasWarningRole).toBool());
    window.screenshot("network-hint");
    const double stated = window.node("CA125").row(0)[1];
    window.click("Accept");
    window.settle();
    EXPECT_GT(window.node("CA125").row(0)[1], stated + 0.1);
    EXPECT_TRUE(window.node("CA125").asStated);
    EXPECT_FALSE(window.canvas().contents().nodeWarnings.contains(window.indexOf("CA125")));
}

TEST(NetworkWithData, AMissingArcIsSuggested)
{
    NetworkDriver window;
    window.openOvarian();
    window.click("Dismiss");
    const QPoint between = (window.canvas().areaOfNode(window.indexOf("Age")).center() +
                            window.canvas().areaOfNode(window.indexOf("Menopause")).center()) /
                           2;
    QTest::mouseClick(window.canvas().viewport(), Qt::LeftButton, {}, between);
    const int arcs = window.network().arcCount();
    window.press(Qt::Key_Delete);
    window.settle();
    ASSERT_EQ(window.network().arcCount(), arcs - 1);
    const auto &suggested = window.canvas().contents().arcWarnings;
    const Arc arc{window.indexOf("Age"), window.indexOf("Menopause")};
    EXPECT_TRUE(suggested.contains(arc) || suggested.contains({arc.child, arc.parent}));
    window.screenshot("network-suggested-arc");

    for (const auto &[first, second] : {std::pair{arc.parent, arc.child}, {arc.child, arc.parent}}) {
        Network tiered = window.network();
        tiered.nodes[first].tier = 1;
        tiered.nodes[second].tier = 2;
        window.document().edit("set tiers", [&](Project project) {
            project.knowledge.setEdited(tiered);
            return project;
        });
        window.settle();
        EXPECT_TRUE(suggested.contains({first, second}));
        EXPECT_FALSE(suggested.contains({second, first}));
    }
}

TEST(NetworkWithData, TheNetworkSetsImportances)
{
    NetworkDriver window;
    window.openOvarian();
    window.click("Columns");
    window.click("Set importances from the network");
    window.settle();
    const Importances &importances = *window.document().project().knowledge.edited<Importances>();
    EXPECT_EQ(importances.at("CA125").source, ImportanceSource::Network);
    EXPECT_GT(importances.at("CA125").value, importances.at("Family history").value);
}

TEST(NetworkExchange, ANetworkGoesOutAndComesBack)
{
    NetworkDriver window;
    window.openNetwork(illnessAndTest());
    window.chooseFromMenu("Export", "BIF");
    window.chooseFile(window.scratch() / "out.bif");
    window.settle();
    EXPECT_TRUE(mentions(window.visibleText(), {"counts"}));
    window.chooseFromMenu("Export", "Hugin");
    window.chooseFile(window.scratch() / "out.net");
    window.settle();
    window.chooseFromMenu("Export", "Sampled cases");
    window.typeInto(window.find<QLineEdit>(), "25");
    window.chooseFile(window.scratch() / "cases.csv");
    window.settle();
    EXPECT_EQ(std::ranges::count(contentsOf(window.scratch() / "cases.csv"), '\n'), 26);

    window.clickNode("Illness");
    window.press(Qt::Key_Delete);
    window.click("Import…");
    window.chooseFile(window.scratch().write("broken.net", "net { } node A { states = ("));
    window.settle();
    EXPECT_TRUE(mentions(window.visibleText(), {"broken.net"}));
    EXPECT_EQ(window.network().nodeCount(), 1);
    window.click("Import…");
    window.chooseFile(window.scratch() / "out.net");
    window.settle();
    EXPECT_THAT(countsOf(window.node("Test")), nearEach({72, 8, 5, 15}));
}

TEST(NetworkExchange, OtherToolsFilesOpenWithNoNodeOnAnother)
{
    SKIP_WITHOUT_CORPUS();
    NetworkDriver window;
    window.openNetwork({});
    for (const std::string file :
         {"Asia.xdsl", "LandUseChange.dne", "alarm.bif", "pathfinder.bif", "pigs.bif"}) {
        window.click("Import…");
        window.chooseFile(corpusFolder() / "networks" / file);
        window.settle();
        window.screenshot("network-" + file);
        const NetworkCanvas &canvas = window.canvas();
        for (int node = 0; node < window.network().nodeCount(); ++node) {
            EXPECT_TRUE(canvas.viewport()->rect().contains(canvas.areaOfNode(node))) << file;
            for (int other = 0; other < node; ++other)
                ASSERT_FALSE(canvas.areaOfNode(node).contains(canvas.areaOfNode(other).center())) << file;
        }
        EXPECT_EQ(canvas.contents().beliefs.size(), window.network().nodes.size());
    }
}

} // namespace hunch::test
