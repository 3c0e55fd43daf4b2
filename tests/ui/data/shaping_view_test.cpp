#include "tests/ui/data/data_window.h"

#include <QPlainTextEdit>
#include <QUndoStack>

namespace hunch::test {
namespace {

class ShapingWindow : public DataWindow
{
protected:
    void openPatients(const Shaping &shaping = {}, const Roles &roles = {.outcome = "TYPE"})
    {
        Project project{.data = {{{driver.scratch().write("patients.csv", patients(120))}}},
                        .roles = roles,
                        .shaping = shaping};
        project.settings["train"]["learner"] = "logistic";
        openOnDataPage(project);
    }

    void write(const QString &editor, const QString &text)
    {
        driver.find<QPlainTextEdit>(editor)->setFocus();
        QTest::keyClicks(driver.find<QPlainTextEdit>(editor), text);
        driver.settle();
    }

    void selectRow(int row)
    {
        auto *table = driver.find<QTableView>("Columns");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(row, 0)).center());
    }
};

TEST_F(ShapingWindow, FormulasAreCompletedPreviewedAppliedAndUndone)
{
    openPatients();
    click("Shape");
    write("Derived columns", "months = 12 * ag");
    EXPECT_TRUE(shows("Line 1, column 15"));
    EXPECT_FALSE(driver.find<QAbstractButton>("Apply")->isEnabled());
    QTest::keyClick(driver.find<QAbstractItemView>("Completions"), Qt::Key_Return);
    driver.settle();
    EXPECT_EQ(cellText("Preview", 0, 0), "360");
    write("Keep only the rows where", "smoker = no");
    EXPECT_TRUE(shows("Would keep 80 of 120 rows"));
    driver.screenshot("shaping");
    click("Apply");
    EXPECT_EQ(studyData().all.size(), 80);
    EXPECT_TRUE(studyData().all.schema().findFeature("months"));

    driver.document().undoStack().undo();
    driver.settle();
    EXPECT_EQ(studyData().all.size(), 120);
    EXPECT_EQ(driver.find<QPlainTextEdit>("Derived columns")->toPlainText(), "");
}

TEST_F(ShapingWindow, RenamedClassesKeepThePositiveOne)
{
    openPatients({}, {.outcome = "TYPE", .positive = "0"});
    selectRow(4);
    click("Merge or rename values…");
    auto *values = driver.find<QTableView>("Values");
    QTest::keyClick(values, Qt::Key_F2);
    QTest::keyClicks(values->findChild<QLineEdit *>(), "cancer");
    driver.screenshot("recoding");
    click("Rename");
    const Schema &schema = studyData().all.schema();
    EXPECT_EQ(schema.classes[schema.positive], "cancer");
}

TEST_F(ShapingWindow, ThePredictFormAsksForSourcesByTheirLabels)
{
    openPatients({.formulas = "months = 12 * age\nhigh = CA125 > 200"},
                 {.outcome = "high", .columns = {{"age", Role::Ignored}}});
    selectRow(1);
    type("Label", "Age at entry");
    type("Unit", "years");
    EXPECT_EQ(cellText("Columns", 1, 0), "age: Age at entry (years)");
    driver.screenshot("labels");
    click("Reading options…");
    click("Import");
    EXPECT_EQ(project().roles.outcome, "high");

    driver.goTo("predict");
    driver.settle();
    EXPECT_TRUE(shows("Age at entry (years)"));
    EXPECT_ANY_THROW(driver.find<QLineEdit>("months"));
    EXPECT_ANY_THROW(driver.find<QLineEdit>("CA125"));
    type("age", "200");
    EXPECT_TRUE(shows("months is outside"));
}

} // namespace
} // namespace hunch::test
