#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/controls/rule_editor.h"
#include "ui/export/table_card.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QListWidget>
#include <QTest>

namespace hunch::test {
namespace {

class RulesPageTest : public testing::Test
{
protected:
    void open(const std::string &sample)
    {
        driver.openSample(sample);
        driver.goTo("rules");
        driver.settle();
        editor = driver.find<RuleEditor>();
        editor->setFocus();
    }

    /// Keys go to the list of completions while it is open, as real ones do.
    QWidget *keyTarget() const
    {
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : editor;
    }

    void type(const QString &text)
    {
        for (const QChar letter : text) {
            if (letter == '\n')
                QTest::keyClick(keyTarget(), Qt::Key_Return);
            else
                QTest::keyClicks(keyTarget(), QString(letter));
        }
        driver.settle();
    }

    void import(const std::string &text)
    {
        driver.click("Import rules");
        driver.chooseFile(driver.scratch().write("mine.rules", text));
        driver.settle();
    }

    const std::string &rules() const { return *driver.document().project().knowledge.edited<RulesText>(); }

    WindowDriver driver;
    RuleEditor *editor = nullptr;
};

TEST_F(RulesPageTest, CompletesNamesAndValuesAndCountsWhatIsTyped)
{
    open("playing");
    driver.screenshot("rules-empty");
    type("no :- roa\n = j\n, Humidity > 60.");
    EXPECT_EQ(rules(), "no :- \"Road traffic\" = jammed, Humidity > 60.");

    const Cases &cases = driver.document().study().openCases();
    const int traffic = cases.schema().findFeature("Road traffic").value();
    int fires = 0;
    for (int i = 0; i < cases.size(); ++i)
        fires += cases.schema().features[traffic].values[int(cases.value(i, traffic))] == "jammed" &&
                 cases.value(i, 2) > 60;
    EXPECT_EQ(driver.find<TableCard>()->table().rows.at(0).at(3).number, fires);

    driver.click("Set importances from rules");
    EXPECT_EQ(driver.document().project().knowledge.edited<Importances>()->at("Road traffic").value, 0.9);
}

TEST_F(RulesPageTest, ShowsAnErrorAtItsLineAndUndoTakesItBack)
{
    open("playing");
    type("yes :- Wind < 10.\nno :- Humdity > 80.");
    driver.screenshot("rules-error");
    EXPECT_TRUE(mentions(driver.find<QListWidget>("Problems in the rules")->item(0)->text().toStdString(),
                         {"Line 2", "Did you mean \"Humidity\""}));
    ASSERT_EQ(editor->extraSelections().size(), 1);
    EXPECT_EQ(editor->extraSelections().front().cursor.selectedText(), "Humdity > 80");

    for (int step = 0; step < 40 && !rules().empty(); ++step)
        driver.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(rules(), "");
    EXPECT_EQ(editor->toPlainText(), "");
}

TEST_F(RulesPageTest, OffersTheShiftThatFitsBetter)
{
    open("splice");
    driver.screenshot("rules-splice");
    EXPECT_TRUE(mentions(driver.visibleText(), {"5 rules are ready."}));
    import("EI :- @5 `MAGGTRAGT'.\r\n");
    EXPECT_TRUE(mentions(driver.visibleText(), {"7 positions earlier"}));
    applyTheme(true);
    driver.screenshot("rules-shift-dark");
    applyTheme(false);
    driver.click("Shift the rules");
    EXPECT_EQ(rules(), "EI :- @-3 `MAGGTRAGT'.\r\n");
}

TEST_F(RulesPageTest, AFileWithAMistakeLeavesTheProjectUntouched)
{
    open("promoters");
    const Project before = driver.document().project();
    import("% mine\npromoter :- colour = red.");
    EXPECT_TRUE(mentions(driver.visibleText(), {"mine.rules", "line 2", "colour"}));
    driver.click("Cancel");
    EXPECT_EQ(driver.document().project(), before);
}

} // namespace
} // namespace hunch::test
