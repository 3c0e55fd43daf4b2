#include "core/workflow/knowledge/knowledge_check.h"
#include "tests/support/program.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/controls/rule_editor.h"
#include "ui/pages/data/column_table.h"
#include "ui/pages/importance/slider_table.h"

#include <QListWidget>
#include <QTest>

namespace hunch::test {
namespace {

class MeaningInWindow : public testing::Test
{
protected:
    void SetUp() override
    {
        std::string text = "pain,sex,ecg,kind\n";
        for (int i = 0; i < 30; ++i)
            text += fmt::format("{},{},{},{}\n", std::array{"sharp", "dull", "crushing"}[i % 3],
                                i % 2 ? "F" : "M", i % 4 ? "normal" : "abnormal", i % 5 < 2 ? "A" : "B");
        const Path project = driver.scratch() / "p.hunch";
        ASSERT_EQ(
            runHunch({"new", project, "--data", driver.scratch().write("c.csv", text), "--target", "kind"})
                .exitCode,
            0);
        driver.open(project);
    }

    static void clickRow(QAbstractItemView *view, int row)
    {
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                          view->visualRect(view->model()->index(row, 0)).center());
    }

    const Study &study() const { return driver.document().study(); }

    WindowDriver driver;
};

TEST_F(MeaningInWindow, ADirectionAsksForItsValueAndThenForThePositiveClass)
{
    driver.goTo("importance");
    auto *table = driver.find<SliderTable>();
    const auto shown = [&](int row) {
        return table->model()->index(row, ImportanceRows::Effect).data().toString();
    };
    clickRow(table, 2);
    driver.press(Qt::Key_Plus);
    EXPECT_EQ(shown(2), "↑ abnormal raises");
    clickRow(table, 1);
    driver.press(Qt::Key_Plus);
    driver.click("F");
    EXPECT_EQ(shown(1), "↑ F raises");
    driver.settle();
    driver.screenshot("meaning-importance");
    EXPECT_TRUE(failsWith(checkKnowledge(study()), {"positive class"}));
    driver.click("Choose the class…");
    driver.click("B");
    driver.settle();
    EXPECT_TRUE(checkKnowledge(study()).has_value());
    EXPECT_EQ(study().schema().positive, 1);
}

TEST_F(MeaningInWindow, ValuesAreDraggedIntoOrder)
{
    driver.goTo("data");
    driver.settle();
    clickRow(driver.find<ColumnTable>(), 0);
    driver.click("Put in order…");
    driver.settle();
    auto *list = driver.find<QListWidget>("Values, lowest first");
    driver.drag(list->viewport(), list->visualItemRect(list->item(0)).center(),
                list->visualItemRect(list->item(2)).center());
    driver.screenshot("meaning-order");
    driver.click("Use this order");
    driver.settle();
    driver.screenshot("meaning-ordered");
    EXPECT_TRUE(study().schema().features[0].ordered);
    EXPECT_EQ(study().schema().features[0].values, (std::vector<std::string>{"dull", "sharp", "crushing"}));
}

TEST_F(MeaningInWindow, ATypedRuleMakesItsValueKnown)
{
    driver.goTo("rules");
    QTest::keyClicks(driver.find<RuleEditor>(), "A :- pain = burning.");
    driver.settle();
    EXPECT_EQ(study().schema().features[0].values,
              (std::vector<std::string>{"burning", "crushing", "dull", "sharp"}));
    EXPECT_TRUE(mentions(driver.visibleText(), {"1 rule is ready"}));
}

} // namespace
} // namespace hunch::test
