#include "tests/support/results.h"
#include "tests/window_support/network_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/importance/sequence_strip.h"

#include <QApplication>
#include <QComboBox>
#include <QGraphicsView>
#include <QTableView>
#include <QTest>

namespace hunch::test {
namespace {

/// Both papers from the samples, with the keyboard alone, as docs/first-project.md tells it.
class Lecture : public testing::Test
{
protected:
    template <typename Widget = QWidget>
    void tabTo(const QString &name = {})
    {
        const QWidget *wanted = user.find<Widget>(name);
        for (int presses = 0; presses < 80 && !wanted->hasFocus(); ++presses)
            user.press(Qt::Key_Tab);
        ASSERT_TRUE(wanted->hasFocus()) << "Tab does not reach " << name.toStdString();
    }

    void enter(const QString &button)
    {
        tabTo(button);
        user.press(Qt::Key_Return);
    }

    void open(const QString &sample)
    {
        enter("Sample " + sample);
        user.settle();
    }

    void run()
    {
        user.press(Qt::Key_R, Qt::ControlModifier);
        user.settle();
    }

    const Figure &figure(int index = 0) const { return user.findAll<FigureCard>().at(index)->figure(); }

    NetworkDriver user;
};

TEST_F(Lecture, PlayingShowsWhatImportancesDoToIann)
{
    open("playing");
    enter("Show IANN");
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"IANN", "with these importances"}));
    const std::vector<double> before = figure().series.back().y;
    tabTo<QTableView>();
    user.press(Qt::Key_I);
    user.settle();
    EXPECT_NE(figure().series.back().y, before);

    user.press(Qt::Key_3, Qt::AltModifier);
    tabTo<QComboBox>("Learner");
    QTest::keyClicks(QApplication::focusWidget(), "IANN");
    run();
    tabTo("Step shown");
    user.press(Qt::Key_Home);
    EXPECT_TRUE(mentions(user.visibleText(), {"Epoch 1 of 100"}));
}

TEST_F(Lecture, SpliceShowsImportancesAlongASequence)
{
    user.window().resize(1366, 768);
    open("splice");
    user.screenshot("importance-splice");
    const Project before = user.document().project();
    tabTo<SequenceStrip>();
    user.press(Qt::Key_Right);
    user.press(Qt::Key_Up);
    EXPECT_FALSE(user.document().project() == before);
}

TEST_F(Lecture, PromotersShowsItsRulesAndTableThree)
{
    open("promoters");
    user.press(Qt::Key_3, Qt::ControlModifier);
    user.settle();
    user.screenshot("rules");
    EXPECT_FALSE(user.find<TableCard>()->table().rows.empty());

    user.press(Qt::Key_1, Qt::AltModifier);
    enter("IANN paper, Table 3");
    user.settle();
    EXPECT_EQ(user.find<TableCard>("Scores")->table().rows.size(), 8);
    EXPECT_TRUE(mentions(user.visibleText(), {"accuracy"}));
}

TEST_F(Lecture, OvarianShowsWhatAFindingImplies)
{
    open("ovarian");
    const double before = user.belief("Pathology", 1);
    tabTo<QGraphicsView>();
    for (int steps = 0; steps < 12 && !mentions(user.visibleText(), {"\nCA125\n"}); ++steps)
        user.press(Qt::Key_PageDown);
    user.press(Qt::Key_3);
    user.settle();
    EXPECT_GT(user.belief("Pathology", 1), before + 0.3);
}

TEST_F(Lecture, SymmetryShowsAFaithfulPriorAndTheSamplerAtWork)
{
    open("symmetry");
    EXPECT_TRUE(mentions(user.visibleText(), {"The prior says what your network says"}));

    user.press(Qt::Key_3, Qt::AltModifier);
    run();
    user.screenshot("train");
    EXPECT_TRUE(figure().title.starts_with("Held-out loss"));
    const std::vector<double> losses = figure().series.at(0).y;
    const auto [least, most] = std::ranges::minmax(std::span(losses).last(losses.size() / 10));
    EXPECT_LT(most - least, 0.01);
    EXPECT_EQ(figure(1).series.at(0).x.size(), losses.size());
    tabTo("Step shown");
    user.press(Qt::Key_Home);
    user.press(Qt::Key_Right);
    EXPECT_EQ(figure(1).series.at(0).x.size(), 2);
}

} // namespace
} // namespace hunch::test
