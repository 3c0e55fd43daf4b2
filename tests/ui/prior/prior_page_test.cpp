#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/prior/prior_cards.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

#include <set>

namespace hunch::test {
namespace {

class PriorPageTest : public testing::Test
{
protected:
    void openSymmetry()
    {
        driver.openSample("symmetry");
        driver.settle();
    }
    const Figure &space() const { return driver.find<WeightSpaceCard>()->figure(); }
    const Figure &answers() const { return driver.find<PriorAnswersCard>()->figure(); }
    bool spaceHas(const std::string &name) const
    {
        return std::ranges::count(space().series, name, &Series::name) == 1;
    }

    WindowDriver driver;
};

TEST_F(PriorPageTest, TheSymmetrySampleOpensOnFigureThree)
{
    openSymmetry();
    EXPECT_TRUE(mentions(driver.visibleText(),
                         {"The prior says what your network says", "Naive", "Matching", "Error 0.0"}));
    EXPECT_EQ(answers().x.label, "X");
    EXPECT_EQ(answers().series.size(), 1 + alignmentNames.size());
    driver.screenshot("prior-symmetry");
}

TEST_F(PriorPageTest, AClickShowsWhatADotComputesAndAxesCanBeWeights)
{
    openSymmetry();
    auto *chart = driver.find<WeightSpaceCard>()->findChild<ChartView *>();
    const auto &x = space().series.front().x;
    const int furthest = int(std::ranges::max_element(x) - x.begin());
    QTest::mouseClick(chart, Qt::LeftButton, {},
                      chart->chartLayout().placeOf(space(), 0, furthest).toPoint());
    EXPECT_TRUE(mentions(answers().title, {"What network"}));
    driver.chooseFromMenu("Show", "Cluster 1");
    EXPECT_EQ(answers().title, "What cluster 1 computes");

    driver.click("Axes");
    QTest::keyClick(driver.find<QComboBox>("Upwards"), Qt::Key_Down);
    EXPECT_EQ(space().x.label, "X → unit 1");
    EXPECT_EQ(space().y.label, "Bias → unit 1");
    driver.press(Qt::Key_Escape);
}

TEST_F(PriorPageTest, ASliderReplaysArrivalAndAlignment)
{
    openSymmetry();
    auto *slider = driver.find<QSlider>();
    const auto dots = [&](int series) { return space().series.at(series).x; };
    const auto width = [&](int series) {
        return std::ranges::max(dots(series)) - std::ranges::min(dots(series));
    };
    QTest::keyClick(slider, Qt::Key_Home);
    QTest::keyClick(slider, Qt::Key_Right);
    EXPECT_EQ(dots(0).size(), 2);
    EXPECT_TRUE(mentions(driver.visibleText(), {"Trained 2 of 1000"}));
    slider->setValue(999);
    const double asTrained = width(0);
    QTest::keyClick(slider, Qt::Key_End);
    QTest::keyClick(slider, Qt::Key_Left);
    EXPECT_TRUE(dots(0).empty());
    EXPECT_EQ(dots(1).size(), 1000);
    EXPECT_LT(width(1), asTrained);
    QTest::keyClick(slider, Qt::Key_Right);
    EXPECT_TRUE(space().series.front().name.starts_with("Cluster 1"));
}

TEST_F(PriorPageTest, NothingOverlapsOnASmallScreen)
{
    // 1366 × 768 at scale 1.5, from the page's first showing.
    driver.window().resize(910, 490);
    driver.open(sourceFolder() / "sample_projects/symmetry.hunch");
    driver.settle();
    const auto *cloud = driver.find<WeightSpaceCard>();
    const auto *row = driver.find<AlignmentRow>();
    EXPECT_TRUE(
        driver.waitUntil([&] { return row->width() < 800 && cloud->geometry().bottom() < row->y(); }));
    for (const FigureCard *card : row->findChildren<FigureCard *>())
        EXPECT_GT(card->width(), 200);
}

TEST_F(PriorPageTest, AnEditMakesItOutOfDateUntilUndone)
{
    openSymmetry();
    driver.typeInto(driver.find<QLineEdit>("Networks"), "50");
    EXPECT_TRUE(mentions(driver.visibleText(), {"have changed"}));
    driver.document().undoStack().undo();
    EXPECT_TRUE(mentions(driver.visibleText(), {"The prior says what your network says"}));
}

TEST_F(PriorPageTest, DotsArriveWhileItRunsAndItCanBeStopped)
{
    driver.openSample("ovarian");
    driver.goTo("prior");
    driver.screenshot("prior-before");
    driver.typeInto(driver.find<QLineEdit>("Networks"), "20000");
    driver.click("Build prior");
    std::set<std::size_t> counts;
    EXPECT_TRUE(driver.waitUntil([&] {
        if (!space().series.empty())
            counts.insert(space().series.front().x.size());
        return counts.size() >= 5;
    }));
    driver.screenshot("prior-live");
    driver.click("Stop");
    driver.settle();
    EXPECT_FALSE(driver.document().results()->latest<StudyPrior>().result);
    EXPECT_TRUE(mentions(driver.visibleText(), {"Build the prior to look inside it"}));
}

TEST_F(PriorPageTest, ShowsThePosteriorAfterTraining)
{
    driver.openSample("ovarian");
    driver.goTo("prior");
    driver.typeInto(driver.find<QLineEdit>("Networks"), "400");
    driver.click("Build prior");
    driver.settle();
    EXPECT_FALSE(spaceHas("After training"));
    driver.screenshot("prior-ovarian");

    driver.document().edit("choose learner", [](Project project) {
        project.settings["train"]["learner"] = priorLearnerId;
        return project;
    });
    driver.goTo("train");
    driver.chooseFromMenu("Run", "Run this page");
    driver.settle();
    driver.screenshot("prior-train");
    driver.goTo("prior");
    EXPECT_TRUE(spaceHas("After training"));
    driver.chooseFromMenu("Show", "The prior's uncertainty");
    EXPECT_EQ(answers().title, "Is it as unsure as the network?");
    applyTheme(true);
    driver.screenshot("prior-posterior-dark");
    applyTheme(false);
}

TEST_F(PriorPageTest, SaysWhatToDoWithoutANetwork)
{
    driver.openSample("promoters");
    driver.goTo("prior");
    EXPECT_TRUE(mentions(driver.visibleText(), {"There is no network yet"}));
}

} // namespace
} // namespace hunch::test
