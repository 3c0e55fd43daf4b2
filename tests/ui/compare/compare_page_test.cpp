#include "core/project/project_file.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/new_project.h"
#include "tests/support/clinic_table.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/compare/compare_tabs.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QSlider>
#include <QTest>

namespace hunch::test {
namespace {

class ComparePageTest : public testing::Test
{
protected:
    void SetUp() override
    {
        Project project{.data = {{{app.scratch().write("clinic.csv", clinicTable(160))}}},
                        .roles = {"state", "ill"}};
        project.settings["compare"] = {{"learners", "logistic,naive-bayes"}, {"repeats", "2"}};
        project.settings["curve"] = {{"repeats", "3"}};
        project.experiments = {{"Few cases", "curve", {{"curve", {{"sizes", "4,8"}, {"learners", "c45"}}}}}};
        Notices notices;
        valueOf(writeProject(file, valueOf(newStudy(project, nullptr, {}, Sealing::Yes, notices)).project));
        app.open(file);
        app.goTo("compare");
    }

    void clickAndSettle(const QString &button)
    {
        app.click(button);
        app.settle();
    }

    void closePanel() { QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape); }
    const Table &scores() const { return app.find<TableCard>("Scores")->table(); }
    const Figure &curves() const
    {
        return app.find<FigureCard>("Learning curves (draws from 120 cases)")->figure();
    }

    WindowDriver app;
    Path file = app.scratch() / "clinic.hunch";
};

TEST_F(ComparePageTest, OnePressFillsEveryTab)
{
    EXPECT_TRUE(mentions(app.visibleText(), {"Nothing compared yet"}));
    app.screenshot("compare-empty");
    clickAndSettle("Compare");
    EXPECT_TRUE(mentions(app.visibleText(), {"has the highest AUC", "120 cases"}));
    EXPECT_EQ(scores().rows.size(), 3);

    for (const CompareTab &tab : compareTabs()) {
        if (!tab.suits(app.document().study().schema().kind) || tab.needs(ViewNeeds::SealedScores))
            continue;
        if (tab.place == CompareTab::Always)
            app.click(tab.title);
        else
            app.chooseFromMenu("More views", tab.title);
        app.settle();
        if (tab.title == "Subgroups") {
            QTest::keyClicks(app.find<QComboBox>("Subgroup column"), "w");
            app.settle();
            EXPECT_EQ(app.find<TableCard>("Scores by ward")->table().rows.size(), 6);
        }
        for (const FigureCard *card : app.findAll<FigureCard>())
            EXPECT_TRUE(card->figure().heatMap || !card->figure().series.empty()) << tab.title.toStdString();
        for (const TableCard *card : app.findAll<TableCard>())
            EXPECT_FALSE(card->table().rows.empty()) << tab.title.toStdString();
        app.screenshot("compare-" + tab.title.toStdString());
    }
    clickAndSettle("Overview");
    applyTheme(true);
    app.screenshot("compare-dark");
    applyTheme(false);
}

TEST_F(ComparePageTest, AnEditPutsResultsOutOfDateAndUndoBringsThemBack)
{
    clickAndSettle("Compare");
    app.click("Learners");
    app.click("Naive Bayes");
    app.screenshot("compare-learners");
    closePanel();
    app.settle();
    EXPECT_TRUE(mentions(app.visibleText(), {"Out of date"}));
    app.screenshot("compare-stale");
    app.chooseFromMenu("Edit", "Undo");
    app.settle();
    EXPECT_FALSE(mentions(app.visibleText(), {"Out of date"}));
}

TEST_F(ComparePageTest, SeveralValuesOfASettingAndAnExistingScoreJoin)
{
    app.click("Learners");
    auto *learners = app.find<QComboBox>("Learner to vary");
    learners->setCurrentIndex(learners->findData("knn"));
    app.typeInto(app.find<QLineEdit>("Values to compare"), "1, 9");
    closePanel();
    app.click("Scores to beat");
    QTest::keyClicks(app.find<QComboBox>("Add a score to beat"), "o");
    app.screenshot("compare-protocol");
    closePanel();
    clickAndSettle("Compare");
    std::string titles;
    for (const std::vector<Cell> &row : scores().rows)
        titles += row.front().text;
    EXPECT_TRUE(mentions(titles, {"(k=1)", "(k=9)", "old score alone"}));
}

TEST_F(ComparePageTest, UseThisOneNamesTheModelAndLeadsToIt)
{
    clickAndSettle("Compare");
    app.chooseFromMenu("Use this one", "Naive Bayes");
    EXPECT_EQ(app.document().project().settingsOf("train").at("learner"), "naive-bayes");
    EXPECT_TRUE(app.find<QAbstractButton>("Model page")->isChecked());
}

TEST_F(ComparePageTest, ManyCasesGetAFirstLookThatIsNeverKept)
{
    const Project project{.data = {{{app.scratch().write("many.csv", clinicTable(400))}}},
                          .roles = {"state", "ill"},
                          .settings = app.document().project().settings};
    Notices notices;
    const Study study = valueOf(newStudy(project, nullptr, {}, Sealing::Yes, notices));
    ResultStore results;
    std::vector<ComparisonPointer> shown;
    const ComparisonPointer result = valueOf(compareAnalysis.run(
        {study, results, {}, [&](const ComparisonPointer &soFar) { shown.push_back(soFar); }}));
    EXPECT_TRUE(mentions(verdictOf(shown.at(0)->scores, measureOf(project)).sentence(),
                         {"a first look at 120 cases", "too early"}));
    EXPECT_EQ(shown[0]->scores.caseCount, 300) << "the sealed cases have no part in it";
    EXPECT_EQ(result->scores.foldsDone, 20);
}

TEST_F(ComparePageTest, TheSliderMovesTheThresholdWithoutANewRun)
{
    clickAndSettle("Compare");
    app.chooseFromMenu("More views", "Threshold");
    app.settle();
    const double sensitivity = app.find<TableCard>()->table().rows[0][1].number.value();
    for (int step = 0; step < 4; ++step)
        QTest::keyClick(app.find<QSlider>("Threshold slider"), Qt::Key_PageDown);
    app.settle();
    EXPECT_EQ(app.find<TableCard>()->table().rows[0][0].text, "10% (chosen)");
    EXPECT_GT(app.find<TableCard>()->table().rows[0][1].number.value(), sensitivity);
    EXPECT_FALSE(mentions(app.visibleText(), {"Out of date"}));
}

TEST_F(ComparePageTest, AKeptRunAndTheScoresOutliveReopening)
{
    clickAndSettle("Compare");
    const std::string best = scores().rows[0][1].text;
    clickAndSettle("Learning curves");
    app.chooseFromMenu("Kept runs", "Keep this run");
    app.typeInto(app.find<QLineEdit>(), "Before");
    app.chooseFromMenu("File", "Save");
    app.settle();
    app.open(file);
    app.goTo("compare");
    app.settle();
    EXPECT_EQ(scores().rows[0][1].text, best);
    EXPECT_FALSE(mentions(app.visibleText(), {"Out of date"}));

    app.chooseFromMenu("Experiments", "Few cases");
    app.settle();
    ASSERT_EQ(curves().series.size(), 1);
    EXPECT_EQ(curves().series[0].x, (std::vector<double>{4, 8}));
    app.chooseFromMenu("Kept runs", "Before");
    app.settle();
    ASSERT_EQ(curves().series.size(), 3);
    EXPECT_TRUE(curves().series[1].name.starts_with("Before: "));
    app.screenshot("compare-overlay");
}

TEST_F(ComparePageTest, TheSealedScoreIsShownOnlyOnRequest)
{
    clickAndSettle("Compare");
    EXPECT_FALSE(mentions(app.visibleText(), {"40 sealed cases"}));
    app.click("Reveal score on sealed cases");
    clickAndSettle("Reveal");
    EXPECT_TRUE(mentions(app.visibleText(), {"40 sealed cases", "Asked for 1 time."}));
    EXPECT_EQ(app.document().results()->record().sealedLooks.size(), 1);
    app.screenshot("compare-sealed");
}

TEST_F(ComparePageTest, ResultsFillInLiveAndAStopKeepsThem)
{
    app.click("Protocol");
    app.typeInto(app.find<QLineEdit>("Repeats"), "1000");
    closePanel();
    app.click("Compare");
    ASSERT_TRUE(app.waitUntil([&] { return bool(mentions(app.visibleText(), {"of 10000 folds"})); }));
    app.screenshot("compare-busy");
    clickAndSettle("Stop");
    EXPECT_TRUE(mentions(app.visibleText(), {"too early to judge"}));
    EXPECT_TRUE(scores().rows[0][1].number.has_value());
    EXPECT_TRUE(app.document().results()->record().summaries.empty());
}

} // namespace
} // namespace hunch::test
