#include "core/knowledge/equations/published_equation.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/controls/rule_editor.h"
#include "ui/export/table_card.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QTest>
#include <QUndoStack>

namespace hunch::test {
namespace {

void typeEquation(WindowDriver &user, const QString &text)
{
    auto *editor = user.find<RuleEditor>("Equation");
    editor->setFocus();
    for (const QChar letter : text)
        QTest::keyClicks(QApplication::activePopupWidget() ? QApplication::activePopupWidget() : editor,
                         QString(letter));
    user.settle();
}

TEST(EquationsPage, ScoresWhatIsTypedAndTellsItsMistakes)
{
    WindowDriver user;
    user.openSample("playing");
    user.goTo("equations");
    user.settle();
    user.screenshot("equations-empty");
    typeEquation(user, "logit = 0.3 * Temp");
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_TRUE(mentions(user.visibleText(), {"Line 1", "Temp"}));
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    typeEquation(user, " - 14 * Humidity + 4");
    EXPECT_TRUE(mentions(user.visibleText(), {"AUC", "14 * Humidity", "far too wide"}));
    EXPECT_EQ(user.find<TableCard>()->table().rows.size(), 2);
    user.screenshot("equations-wrong-unit");
    while (user.document().undoStack().canUndo())
        user.document().undoStack().undo();
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"No equation yet"}));
}

TEST(EquationsPage, AddsAPapersTableBesideTheSamplesEquation)
{
    WindowDriver user;
    user.openSample("nodules");
    user.goTo("equations");
    user.settle();
    user.screenshot("equations");
    EXPECT_TRUE(mentions(user.visibleText(), {"AUC", "Calibration slope"}));
    QApplication::clipboard()->setText(
        "Predictor\tOR (95% CI)\nAge, per 10 years\t1.5 (1.2-1.8)\nSpiculation\t2.8 (1.5-5.2)\nSize, per "
        "mm\t1.14 (1.1-1.2)\n");
    user.click("Paste a paper's table…");
    EXPECT_TRUE(mentions(user.visibleText(), {"1 row has no column"}));
    QTest::keyClicks(user.find<QComboBox>("Term of Size, per mm")->lineEdit(), "diameter");
    user.screenshot("equations-table");
    user.click("Make the equation");
    user.settle();
    const std::vector<KnowledgeSource> sources = equationSources(user.document().project().knowledge);
    ASSERT_EQ(sources.size(), 2);
    EXPECT_TRUE(mentions(sources[1].content<PublishedEquation>()->text,
                         {"ln(1.5) * (age / 10)", "ln(1.14) * diameter"}));
    EXPECT_TRUE(mentions(user.visibleText(), {"AUC"}));
    user.screenshot("equations-from-table");
}

TEST(EquationsPage, LeadsToAnAnswerWithoutAnyCase)
{
    WindowDriver user;
    user.click("Draw a network first");
    user.awaitProject();
    user.goTo("equations");
    typeEquation(user, "logit = -3 + 0.05 * years");
    EXPECT_TRUE(mentions(user.visibleText(), {"without any case", "years"}));
    user.goTo("predict");
    user.settle();
    user.typeInto(user.find<QLineEdit>("years"), "80");
    user.settle();
    user.screenshot("equations-predict");
    EXPECT_TRUE(mentions(user.visibleText(), {"73.1%"}));
    user.goTo("model");
    user.click("Hand it on");
    user.settle();
    user.click("Save a calculator…");
    user.chooseFile(user.scratch() / "c.html");
    user.settle();
    EXPECT_TRUE(mentions(contentsOf(user.scratch() / "c.html"), {"name=\"years\"", "No validation"}));
}

} // namespace
} // namespace hunch::test
