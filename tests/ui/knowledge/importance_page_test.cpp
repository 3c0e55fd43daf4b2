#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/pages/importance/importance_rows.h"
#include "ui/pages/importance/sequence_strip.h"
#include "ui/pages/importance/slider_table.h"
#include "ui/theme/theme.h"

#include <QAbstractProxyModel>
#include <QApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QTest>
#include <QUndoStack>

namespace hunch::test {
namespace {

class ImportancePageTest : public testing::Test
{
protected:
    /// Every edit costs the live curve hundreds of fits, so most tests take the cheapest learner.
    void open(const std::string &sample, const std::string &learner = "naive-bayes")
    {
        driver.openSample(sample);
        driver.document().edit("learner", [&](Project project) {
            project.settings["train"]["learner"] = learner;
            return project;
        });
        driver.document().undoStack().clear();
        driver.goTo("importance");
        driver.settle();
        table = driver.find<SliderTable>();
    }

    int rowOf(const std::string &name) const
    {
        return driver.document().study().schema().findFeature(name).value();
    }

    Importance stated(const std::string &name) const
    {
        const Study &study = driver.document().study();
        return importancesByFeature(*study.project.knowledge.edited<Importances>(),
                                    study.schema())[rowOf(name)];
    }

    void clickName(const std::string &name, Qt::KeyboardModifiers modifiers = {}) const
    {
        table->setFocus();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                          {20, table->handleAt(rowOf(name), 0).y()});
    }

    std::vector<double> curve(const std::string &name) const
    {
        const std::vector<Series> &lines = driver.find<FigureCard>()->figure().series;
        const auto found = std::ranges::find(lines, name, &Series::name);
        return found == lines.end() ? std::vector<double>() : found->y;
    }

    WindowDriver driver;
    SliderTable *table = nullptr;
};

TEST_F(ImportancePageTest, WhatTheCasesSuggestIsHiddenUntilAskedFor)
{
    open("playing");
    const auto &rows = dynamic_cast<const ImportanceRows &>(
        *dynamic_cast<QAbstractProxyModel &>(*table->model()).sourceModel());
    EXPECT_FALSE(rows.suggestion(0));
    EXPECT_FALSE(driver.document().results()->record().suggestionsSeen);
    driver.click("Show what the cases suggest");
    driver.settle();
    EXPECT_TRUE(rows.suggestion(0));
    driver.click("Hide what the cases suggest");
    EXPECT_FALSE(rows.suggestion(0));
    EXPECT_TRUE(driver.document().results()->record().suggestionsSeen);
}

TEST_F(ImportancePageTest, ADragChangesTheCurveAndIsOneStepOfUndo)
{
    open("playing", "blend");
    EXPECT_TRUE(mentions(driver.visibleText(), {"AUC of Blend's regression"}));
    const std::vector<double> first = curve("Blend's regression");
    const std::vector<double> plain = curve("No knowledge");
    ASSERT_FALSE(first.empty());

    const int humidity = rowOf("Humidity");
    driver.drag(table->viewport(), table->handleAt(humidity, 1), table->handleAt(humidity, 0));
    driver.settle();
    driver.screenshot("importance-playing");
    EXPECT_EQ(stated("Humidity").value, 0);
    EXPECT_EQ(stated("Humidity").sourceText(), "you");
    EXPECT_LT(curve("Blend's regression").back(), first.back() - 0.03);
    EXPECT_EQ(curve("Before this edit"), first);
    EXPECT_EQ(curve("No knowledge"), plain);
    EXPECT_GE(driver.document().results()->record().previewsSeen, 1);

    ASSERT_EQ(driver.document().undoStack().count(), 1);
    driver.press(Qt::Key_Z, Qt::ControlModifier);
    driver.settle();
    EXPECT_EQ(stated("Humidity").value, 1);
    EXPECT_EQ(curve("Blend's regression"), first);
}

TEST_F(ImportancePageTest, AnAcceptedHintDoesNotFlatterTheCurve)
{
    open("playing", "blend");
    clickName("Temperature");
    driver.press(Qt::Key_I);
    clickName("Sky");
    driver.settle();
    const std::vector<double> without = curve("Blend's regression");
    driver.click("1 hint");
    EXPECT_TRUE(mentions(driver.visibleText(), {"Temperature matters more"}));
    driver.screenshot("importance-hint");
    driver.click("Set it to 0.9");
    driver.settle();
    EXPECT_EQ(stated("Temperature").value, 0.9);
    EXPECT_EQ(stated("Temperature").sourceText(), "cases");
    EXPECT_EQ(curve("Blend's regression"), without);
}

TEST_F(ImportancePageTest, EverythingCanBeSetByKeyboard)
{
    open("playing");
    clickName("Wind");
    driver.press(Qt::Key_Right);
    driver.press(Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_EQ(stated("Wind").value, 0.76);
    driver.press(Qt::Key_L);
    EXPECT_EQ(stated("Wind").value, 0.3);
    driver.press(Qt::Key_Plus);
    EXPECT_EQ(stated("Wind").direction, Direction::Raises);

    for (const Qt::Key key :
         {Qt::Key_0, Qt::Key_Comma, Qt::Key_4, Qt::Key_2, Qt::Key_Return, Qt::Key_7, Qt::Key_Return})
        driver.press(key);
    EXPECT_EQ(stated("Wind").value, 0.42);

    driver.press(Qt::Key_N);
    driver.typeInto(driver.find<QLineEdit>(), "<b>gusts</b> matter");
    EXPECT_EQ(stated("Wind").note, "<b>gusts</b> matter");
    driver.press(Qt::Key_Delete);
    EXPECT_EQ(stated("Wind").source, ImportanceSource::Default);
}

TEST_F(ImportancePageTest, SeveralAreSetAtOnceThroughAFilterAndASort)
{
    open("playing");
    clickName("Sky");
    clickName("Season", Qt::ControlModifier);
    driver.chooseFromMenu("Set selected to", "High");
    EXPECT_EQ(stated("Sky").value, 1);
    EXPECT_EQ(stated("Season").value, 1);

    QHeaderView *header = table->horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {20, 8});
    EXPECT_EQ(table->model()->index(0, 0).data().toString(), "Date");
    driver.typeInto(driver.find<QLineEdit>("Filter features"), "AT");
    ASSERT_EQ(table->model()->rowCount(), 2);
    table->setFocus();
    driver.press(Qt::Key_A, Qt::ControlModifier);
    driver.chooseFromMenu("Set selected to", "Medium");
    EXPECT_EQ(stated("Date").value, 0.7);
    EXPECT_EQ(stated("Temperature").value, 0.7);
    EXPECT_EQ(stated("Sky").value, 1);
}

TEST_F(ImportancePageTest, AStrokePaintsEveryPositionThatItPasses)
{
    open("splice");
    driver.screenshot("importance-splice");
    auto *strip = driver.find<SequenceStrip>();
    driver.drag(strip, strip->topOfBar(rowOf("p+5"), 0.1), strip->topOfBar(rowOf("p+30"), 0.1));
    for (int position = 5; position <= 30; ++position)
        EXPECT_EQ(stated(fmt::format("p+{}", position)).value, 0.1) << position;
    EXPECT_EQ(stated("p+4").source, ImportanceSource::Rules);
    EXPECT_EQ(driver.document().undoStack().count(), 1);

    driver.click("Import from rules");
    driver.settle();
    EXPECT_EQ(stated("p+5").sourceText(), "1 rule");
    EXPECT_EQ(stated("p+30").value, 0.1);
    applyTheme(true);
    driver.screenshot("importance-splice-dark");
    applyTheme(false);
}

TEST_F(ImportancePageTest, AListGoesOutAndComesBackAndABadOneChangesNothing)
{
    open("playing");
    driver.click("Export list");
    driver.chooseFile(driver.scratch() / "list.csv");
    driver.settle();
    clickName("Sky");
    driver.press(Qt::Key_I);
    driver.click("Import list");
    driver.chooseFile(driver.scratch() / "list.csv");
    driver.settle();
    driver.click("Use this list");
    driver.settle();
    EXPECT_EQ(stated("Sky").value, 0.7);
    driver.chooseFromMenu("Author", "You");
    EXPECT_EQ(stated("Sky").value, 0);

    const Project before = driver.document().project();
    driver.click("Import list");
    driver.chooseFile(driver.scratch().write("bad.csv", "feature,importance\nSky,1\nWind,lots\n"));
    driver.settle();
    driver.click("Use this list");
    driver.settle();
    EXPECT_TRUE(mentions(driver.visibleText(), {"bad.csv, line 3", "lots"}));
    EXPECT_EQ(driver.document().project(), before);
}

TEST_F(ImportancePageTest, ThePreviewLeavesOutTheSealedCases)
{
    open("playing");
    const std::vector<double> ofAll = curve("No knowledge");
    driver.document().edit("seal", [](Project project) {
        project.seal = Seed{5};
        return project;
    });
    driver.settle();
    EXPECT_TRUE(mentions(driver.visibleText(), {"100 sealed cases are not used"}));
    // 300 open cases are too few to train on 320.
    EXPECT_EQ(curve("No knowledge").size(), ofAll.size() - 1);
}

} // namespace
} // namespace hunch::test
