#include "core/knowledge/authors.h"
#include "tests/support/program.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/charts/chart_view.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/importance/slider_table.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTest>

namespace hunch::test {
namespace {

class ExpertsInWindow : public testing::Test
{
protected:
    void SetUp() override
    {
        std::string text = "age,pain,dx\n";
        for (int i = 0; i < 30; ++i)
            text += fmt::format("{},{},{}\n", 40.5 + i * 7 % 23 + 15 * (i % 2),
                                std::array{"sharp", "dull", "crushing"}[i % 3], i % 2 ? "cancer" : "benign");
        const Path project = driver.scratch() / "p.hunch";
        ASSERT_EQ(
            runHunch({"new", project, "--data", driver.scratch().write("c.csv", text), "--target", "dx"})
                .exitCode,
            0);
        driver.open(project);
        driver.goTo("importance");
    }

    void choose(int row) const
    {
        auto *table = driver.find<SliderTable>();
        table->setFocus();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {20, table->handleAt(row, 0).y()});
    }

    void fill(const QString &field, const QString &text) const
    {
        QTest::keyClick(driver.find<QLineEdit>(field), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(driver.find<QLineEdit>(field), text);
    }

    const Knowledge &knowledge() const { return driver.document().project().knowledge; }

    WindowDriver driver;
};

TEST_F(ExpertsInWindow, AnEffectIsPlayedBackAndSaved)
{
    choose(0);
    driver.click("Add an effect…");
    fill("Per", "10");
    fill("Odds ratio", "2");
    fill("Low", "2.5");
    EXPECT_FALSE(driver.find<QAbstractButton>("Save")->isEnabled());
    fill("Low", "1,3");
    fill("High", "3");
    EXPECT_TRUE(
        mentions(driver.visibleText(), {"Each 10 more of age doubles the odds", "1.3 to 3", "becomes 33%"}));
    EXPECT_EQ(driver.find<ChartView>()->figure().series.back().high, std::vector{3.0});
    driver.screenshot("effect-number");
    driver.click("Save");
    const Importance age = knowledge().edited<Importances>()->at("age");
    EXPECT_EQ(age.effects, (std::vector{StatedEffect{.size = 2, .per = 10, .low = 1.3, .high = 3}}));
    EXPECT_EQ(age.direction, Direction::Raises);

    choose(1);
    driver.press(Qt::Key_E);
    QTest::keyClick(driver.find<QComboBox>("Direction of dull"), Qt::Key_Down);
    QTest::keyClick(driver.find<QComboBox>("Direction of sharp"), Qt::Key_End);
    EXPECT_TRUE(mentions(driver.visibleText(), {"pain = dull raises", "pain = sharp lowers"}));
    driver.screenshot("effect-values");
    driver.click("Save");
    EXPECT_EQ(knowledge().edited<Importances>()->at("pain").effects.size(), 2);

    driver.click("Expected share…");
    fill("Percentage", "30");
    EXPECT_TRUE(mentions(driver.visibleText(), {"about 30 are expected to be “cancer”"}));
    driver.screenshot("effect-share");
    driver.click("Save");
    EXPECT_EQ(knowledge().edited<Importances>()->share, 0.3);
    choose(0);
    driver.settle();
    driver.screenshot("effect-page");
    driver.click("Edit the effect…");
    driver.click("Clear");
    driver.click("Save");
    EXPECT_FALSE(knowledge().edited<Importances>()->contains("age"));
}

TEST_F(ExpertsInWindow, AuthorsAreAddedComparedTrustedRenamedAndRemoved)
{
    choose(0);
    driver.press(Qt::Key_Plus);
    driver.chooseFromMenu("Author", "Add an author…");
    driver.typeInto(driver.find<QLineEdit>(), "Bo & <b>");
    choose(0);
    driver.press(Qt::Key_Minus);
    EXPECT_EQ(authorsOf(knowledge()), (std::vector<std::string>{"", "Bo & <b>"}));

    driver.chooseFromMenu("Author", "Where the authors differ…");
    driver.settle();
    driver.screenshot("authors-differences");
    EXPECT_EQ(driver.find<TableCard>()->table().rows.at(0).at(2).text, "higher lowers");
    driver.click("Close");

    driver.goTo("audit");
    driver.settle();
    driver.screenshot("authors-trust");
    const Table trust = driver.find<TableCard>()->table();
    EXPECT_GT(trust.rows.at(0).at(2).number, trust.rows.at(1).at(2).number);

    driver.goTo("rules");
    driver.chooseFromMenu("Author", "Rename…");
    driver.typeInto(driver.find<QLineEdit>(), "Cy");
    EXPECT_EQ(authorsOf(knowledge()).back(), "Cy");
    driver.chooseFromMenu("Author", "Remove…");
    driver.click("Remove");
    EXPECT_EQ(authorsOf(knowledge()), std::vector<std::string>{""});
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(knowledge().editedAuthor, "Cy");
}

TEST_F(ExpertsInWindow, LongNamesLeaveRoomForTheSliders)
{
    driver.window().resize(1280, 720);
    driver.document().edit("label", [](Project project) {
        project.shaping.labels["age"] = "Age of the patient on the day of the first visit";
        project.shaping.recodings["pain"]["dull"] = "dull, and hard to place exactly";
        return project;
    });
    driver.settle();
    const auto *table = driver.find<SliderTable>();
    EXPECT_GE(table->handleAt(0, 1).x() - table->handleAt(0, 0).x(), 110);
}

TEST_F(ExpertsInWindow, AFeatureThatIsLedToComesOutFromBehindTheFilter)
{
    driver.document().edit("label", [](Project project) {
        project.shaping.labels["age"] = "Years";
        return project;
    });
    driver.settle();
    fill("Filter features", "age");
    driver.document().lead("importance", "age");
    EXPECT_EQ(driver.find<SliderTable>()->currentRow(), 0);
}

TEST_F(ExpertsInWindow, TheCurveFollowsTheProjectsLearnerOrIann)
{
    const auto shown = [this] {
        driver.settle();
        return driver.find<FigureCard>()->figure().series.back().name;
    };
    EXPECT_EQ(shown(), "Blend's regression");
    driver.click("Show IANN");
    EXPECT_EQ(shown(), "IANN");
    driver.click("Show my learner");
    driver.document().edit("learner", [](Project project) {
        project.settings["train"]["learner"] = "knn";
        return project;
    });
    EXPECT_TRUE(mentions(shown(), {"eighbours"}));
}

} // namespace
} // namespace hunch::test
