#include "tests/ui/data/data_window.h"
#include "ui/export/figure_card.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QUndoStack>

namespace hunch::test {
namespace {

class DataPageWindow : public DataWindow
{
protected:
    void openPatients(std::optional<Seed> seal = {})
    {
        openOnDataPage({.data = {{{driver.scratch().write("patients.csv", patients(120))}}},
                        .roles = {.outcome = "TYPE"},
                        .seal = seal});
    }

    void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {})
    {
        auto *table = driver.find<QTableView>("Columns");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                          table->visualRect(table->model()->index(row, column)).center());
    }

    std::vector<std::string> inputs() const { return studyData().all.schema().featureNames(); }
};

TEST_F(DataPageWindow, ColumnsAreCorrectedAndEachCorrectionIsUndone)
{
    openPatients();
    const Project start = project();
    EXPECT_EQ(cellText("Columns", 0, 1), "id ▾");
    clickCell(2, 0);
    type("Missing codes", "9999");
    EXPECT_EQ(cellText("Columns", 2, 3), "12 (10%)");
    click("A blank here is meaningful");
    EXPECT_EQ(inputs(), (std::vector<std::string>{"age", "CA125", "CA125 is blank", "smoker"}));

    clickCell(1, 1);
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Return})
        QTest::keyClick(driver.find<QMenu>(), key);
    driver.settle();
    EXPECT_TRUE(studyData().all.schema().features[0].isCategory());

    clickCell(2, 0, Qt::ControlModifier);
    choose("Role", "left out");
    EXPECT_EQ(inputs(), std::vector<std::string>{"smoker"});
    choose("Keep together", "same age");
    EXPECT_FALSE(studyData().all.groups().empty());
    type("1 means", "cancer");
    EXPECT_EQ(studyData().all.schema().classLabels[1], "cancer");

    EXPECT_EQ(driver.document().undoStack().count(), 6);
    driver.document().undoStack().setIndex(0);
    driver.settle();
    EXPECT_EQ(project(), start);
    EXPECT_EQ(driver.find<QLineEdit>("1 means")->text(), "");
}

TEST_F(DataPageWindow, AnOutcomeThatCannotBeLearnedIsRefused)
{
    openPatients();
    clickCell(0, 0);
    choose("Role", "outcome");
    EXPECT_TRUE(shows("too many different values"));
    EXPECT_EQ(project().roles.outcome, "TYPE");
    EXPECT_EQ(driver.find<QComboBox>("Role")->currentText(), "left out");
}

TEST_F(DataPageWindow, WhatGivesAwayAChosenOutcomeIsLeftOutUntilTakenIn)
{
    std::string text = "status,size,sex,died\n";
    for (int i = 0; i < 90; ++i)
        text +=
            fmt::format("{},{}.5,{},{}\n", 1 + i % 3, i * i % 97, i % 2 ? "M" : "F", i % 3 ? "no" : "yes");
    openOnDataPage({.data = {{{driver.scratch().write("melanoma.csv", text)}}}, .roles = {.outcome = "sex"}});
    clickCell(3, 0);
    choose("Role", "outcome");
    EXPECT_EQ(inputs(), (std::vector<std::string>{"size", "sex"}));
    clickCell(0, 0);
    EXPECT_TRUE(shows("It is no input, as it is the outcome coded again"));
    driver.screenshot("data-left-out");
    click("Take it in");
    EXPECT_EQ(inputs(), (std::vector<std::string>{"status", "size", "sex"}));
}

TEST_F(DataPageWindow, CasesThatWereUsedCannotBeSealed)
{
    openPatients();
    driver.document().results()->changeRecord([](Record &record) { record.previewsSeen = 1; });
    click("Seal a quarter of the cases");
    EXPECT_TRUE(shows("have been used"));
    EXPECT_FALSE(project().seal);
}

TEST_F(DataPageWindow, SealedCasesAreShownNowhereUntilOpened)
{
    openPatients(Seed{4});
    const std::vector<int> sealed = studyData().sealed.sourceRows();
    const auto expectNoneSealed = [&](int rows) {
        ASSERT_EQ(driver.find<QTableView>("Cases")->model()->rowCount(), rows);
        for (int row = 0; row < rows; ++row)
            EXPECT_EQ(std::ranges::count(sealed, std::stoi(cellText("Cases", row, 0).substr(1))), 0);
    };
    click("Cases");
    expectNoneSealed(90);
    driver.screenshot("data-cases");
    click("Reading options…");
    ASSERT_TRUE(shows("120 rows"));
    expectNoneSealed(50);
    click("Cancel");

    click("Seal a quarter of the cases");
    EXPECT_TRUE(project().seal);
    click("Open them");
    EXPECT_EQ(driver.document().results()->record().sealedLooks.size(), 1);
    EXPECT_EQ(driver.find<QTableView>("Cases")->model()->rowCount(), 120);
}

TEST_F(DataPageWindow, RareValuesArePooledUntilTheUserShowsSmallGroups)
{
    std::string text = "Job,Ill\npilot,yes\n";
    for (int i = 0; i < 20; ++i)
        text += fmt::format("{},{}\n", i % 2 ? "clerk" : "nurse", i % 3 ? "no" : "yes");
    openOnDataPage({.data = {{{driver.scratch().write("jobs.csv", text)}}}, .roles = {.outcome = "Ill"}});
    const auto lastJob = [&] { return driver.document().study().schema().features[0].values.back(); };
    EXPECT_EQ(lastJob(), "(other)");
    driver.screenshot("small-groups");
    click("Hide groups of under five");
    EXPECT_EQ(lastJob(), "pilot");
}

TEST_F(DataPageWindow, SequencesAreNumberedBesideALogoForEachClass)
{
    std::string text = "class,sequence\n";
    for (int i = 0; i < 40; ++i)
        text +=
            i % 2 ? "+,ACTATAAT\n" : fmt::format("-,{0}{0}\n", std::string("ACGTACG").substr(i / 2 % 4, 4));
    openOnDataPage({.data = {{{driver.scratch().write("dna.csv", text)}}}, .roles = {.outcome = "class"}});
    click("Sequences");
    type("First position", "-1");
    EXPECT_EQ(inputs()[1], "p+1");
    const std::vector<FigureCard *> logos = driver.findAll<FigureCard>();
    ASSERT_EQ(logos.size(), 2);
    const Series &adenine = logos[0]->figure().series[0];
    EXPECT_EQ(adenine.x, (std::vector<double>{-1, 3, 5, 6}));
    // Two bits, less 3 / (2 ln 2 × 20) for the small sample.
    EXPECT_NEAR(adenine.high[0], 1.8918, 1e-4);
    EXPECT_TRUE(logos[1]->figure().series[0].x.empty());
}

TEST_F(DataPageWindow, AMovedFileIsFoundAndAChangedOneAccepted)
{
    openPatients();
    driver.mainWindow().closeProject();
    driver.scratch().write("patients.csv", patients(60));
    reopen();
    EXPECT_TRUE(shows("patients.csv has changed"));
    driver.screenshot("data-changed");
    click("Accept it");
    EXPECT_FALSE(studyData().changedOnDisk);

    std::filesystem::rename(driver.scratch() / "patients.csv", driver.scratch() / "moved.csv");
    driver.document().markSaved(project(), {});
    reopen();
    driver.screenshot("data-moved");
    click("Find the file…");
    driver.chooseFile(driver.scratch() / "moved.csv");
    driver.settle();
    EXPECT_EQ(studyData().all.size(), 60);
}

TEST_F(DataPageWindow, DataAreAddedToAProjectWithout)
{
    openOnDataPage({});
    click("Add data…");
    driver.chooseFile(driver.scratch().write("patients.csv", patients(30)));
    ASSERT_TRUE(shows("30 rows"));
    click("Import");
    EXPECT_TRUE(shows("30 cases with 3 inputs"));
}

TEST_F(DataPageWindow, AWideTableIsFiltered)
{
    std::string text;
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 5000; ++column)
            text += row == 0 ? fmt::format("gene{},", column) : fmt::format("{}.5,", row * column % 7);
        text += row == 0 ? "class\n" : row % 2 ? "a\n" : "b\n";
    }
    openOnDataPage({.data = {{{driver.scratch().write("wide.csv", text)}}}, .roles = {.outcome = "class"}});
    type("Filter columns", "GENE499");
    EXPECT_EQ(driver.find<QTableView>("Columns")->model()->rowCount(), 11);
    driver.document().lead("data", "gene4000");
    EXPECT_TRUE(shows("Column gene4000"));
}

TEST_F(DataPageWindow, ShowsTheCorpusInLightAndDark)
{
    SKIP_WITHOUT_CORPUS();
    openOnDataPage({.data = {{{corpusFolder() / "clinical/ovarian-soochow.xlsx"}}},
                    .roles = {.outcome = "TYPE", .classLabels = {{"0", "cancer"}, {"1", "benign"}}},
                    .seal = Seed{1}});
    EXPECT_TRUE(shows("349 cases with 49 inputs"));
    driver.screenshot("data");
    applyTheme(true);
    driver.screenshot("data-dark");
    applyTheme(false);
    openOnDataPage({.data = {{{corpusFolder() / "dna/splice.data"}}},
                    .roles = {.outcome = "column1", .firstPosition = -30}});
    click("Sequences");
    EXPECT_EQ(driver.findAll<FigureCard>().size(), 3);
    driver.screenshot("data-sequences");
    click("Notices (4)");
    driver.screenshot("data-notices");
}

} // namespace
} // namespace hunch::test
