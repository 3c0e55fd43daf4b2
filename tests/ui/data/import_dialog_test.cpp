#include "tests/ui/data/data_window.h"
#include "ui/pages/data/notice_list.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>
#include <QUndoStack>

namespace hunch::test {
namespace {

class ImportWindow : public DataWindow
{
protected:
    void finishImport()
    {
        driver.click("Import");
        driver.awaitProject();
    }
};

TEST_F(ImportWindow, TheUserConfirmsTheOutcomeAndLabelsItsCodes)
{
    driver.chooseFromMenu("File", "New from data…");
    driver.chooseFile(driver.scratch().write("patients.csv", "Ward 3\n\n" + patients(120)));
    ASSERT_TRUE(shows("120 rows and 5 columns"));
    EXPECT_EQ(driver.find<QComboBox>("Outcome")->currentText(), "TYPE");
    EXPECT_EQ(driver.find<QComboBox>("Separator")->currentText(), "comma (found)");
    choose("Positive class", "0");
    type("0 means", "cancer");
    type("Missing codes", "9999");
    driver.screenshot("import");
    finishImport();
    const Schema &schema = studyData().all.schema();
    EXPECT_EQ(schema.classLabels[schema.positive], "cancer");
    EXPECT_EQ(studyData().dataset->columns[2].missingCount(), 12);
    EXPECT_EQ(studyData().sealed.size(), 30);
}

TEST_F(ImportWindow, AClickOverrulesAGuessOrPlacesAStrayClass)
{
    driver.mainWindow().openFiles(
        {driver.scratch().write("patients.csv", patients(120) + "P999,50,20,no,2\n")});
    ASSERT_TRUE(shows("in only 1 case"));
    EXPECT_FALSE(driver.find<QAbstractButton>("Import")->isEnabled());
    driver.screenshot("import-guesses");
    click("It is missing");
    ASSERT_TRUE(shows("then import"));
    click("Keep 9999");
    ASSERT_TRUE(shows("you have said to keep 9999"));
    finishImport();
    EXPECT_EQ(studyData().all.size(), 120);
    EXPECT_EQ(studyData().dataset->columns[2].missingCount(), 0);

    driver.goTo("data");
    driver.settle();
    click(QString("Notices (%1)").arg(studyData().notices.size()));
    click("Take it back");
    EXPECT_EQ(studyData().dataset->columns[2].missingCount(), 12);
    ASSERT_TRUE(shows("far from all other values"));
    driver.screenshot("data-guesses");
    driver.document().undoStack().undo();
    driver.settle();
    EXPECT_EQ(studyData().dataset->columns[2].missingCount(), 0);
}

TEST_F(ImportWindow, AClickMergesAStrayClass)
{
    driver.mainWindow().openFiles(
        {driver.scratch().write("patients.csv", patients(120) + "P999,50,20,no,2\n")});
    ASSERT_TRUE(shows("in only 1 case"));
    click("It is \"1\"");
    ASSERT_TRUE(shows("then import"));
    finishImport();
    EXPECT_EQ(studyData().all.size(), 121);
    EXPECT_EQ(studyData().all.schema().classes[studyData().all.outcomes().back()], "1");
}

TEST(NoticeList, AButtonShowsAnAmpersandOnce)
{
    NoticeList list([](const Overruling &) {}, [](const StrayMerge &) {});
    list.setNotices({"A stray class."}, {}, {{.notice = "A stray class.", .into = "R&D"}});
    EXPECT_EQ(list.findChild<QPushButton *>()->text(), "It is \"R&&D\"");
}

TEST_F(ImportWindow, SamplesInColumnsAreTurnedIntoCases)
{
    driver.mainWindow().openFiles({driver.scratch().write(
        "genes.csv", "gene,S1,S2,S3,S4,S5,S6\ngroup,ill,ill,ill,well,well,well\nG1,1.5,2,7,4,1,3\n"
                     "G2,3.5,1,8,2,2,9\nG3,4.5,6,1,1,7,2\n")});
    ASSERT_TRUE(shows("3 rows and 7 columns"));
    click("Each column is a case");
    ASSERT_TRUE(shows("6 rows and 5 columns"));
    driver.screenshot("import-transposed");
    finishImport();
    EXPECT_TRUE(project().data.options.isTransposed);
}

TEST_F(ImportWindow, AnOldCodePageIsChosenWithAPreview)
{
    driver.mainWindow().openFiles({driver.scratch().write("old.csv", "x;y\n1,5;gro\xdf\n2,5;klein\n")});
    ASSERT_TRUE(shows("older code page"));
    EXPECT_FALSE(driver.find<QAbstractButton>("Import")->isEnabled());
    driver.screenshot("import-failed");
    choose("Encoding", "Western European");
    ASSERT_TRUE(shows("2 rows"));
    EXPECT_EQ(cellText("Cases", 0, 1), "groß");
    finishImport();
    EXPECT_EQ(project().data.options.encoding, "windows-1252");
}

TEST_F(ImportWindow, FastaFilesAreAClassEachAndNeedAnEndToLineUp)
{
    driver.mainWindow().openFiles({driver.scratch().write("a.fa", ">1\nACGTAC\n>2\nACGTA\n"),
                                   driver.scratch().write("b.fa", ">3\nTTGTAC\n")});
    ASSERT_TRUE(shows("differ in length"));
    type("a.fa", "promoter");
    ASSERT_TRUE(shows("differ in length"));
    driver.screenshot("import-fasta");
    choose("Line up at", "the last");
    ASSERT_TRUE(shows("then import"));
    finishImport();
    EXPECT_EQ(studyData().all.schema().classes, (std::vector<std::string>{"b", "promoter"}));
    EXPECT_TRUE(isBlank(studyData().all.value(1, 0)));
}

TEST_F(ImportWindow, APastedTableIsSavedForTheProjectToReferTo)
{
    QGuiApplication::clipboard()->setText("größe\tclass\r\n1,5\ta\r\n2,5\tb\r\n");
    driver.chooseFromMenu("File", "New from a pasted table");
    ASSERT_TRUE(shows("2 rows"));
    driver.click("Import");
    driver.chooseFile(driver.scratch() / "pasted.txt");
    driver.awaitProject();
    EXPECT_EQ(project().data.files.at(0).path, driver.scratch() / "pasted.txt");
    EXPECT_EQ(studyData().all.value(1, 0), 2.5F);
}

TEST_F(ImportWindow, ABadTableLeavesTheOpenProjectUntouched)
{
    openOnDataPage(
        {.data = {{{driver.scratch().write("good.csv", patients(20))}}}, .roles = {.outcome = "TYPE"}});
    const Project before = project();
    driver.mainWindow().openFiles({driver.scratch().write("ragged.csv", patients(5) + "P9,40\n")});
    EXPECT_TRUE(shows("ragged.csv: The row on line 7 has 2 cells"));
    click("Cancel");
    EXPECT_EQ(project(), before);
}

} // namespace
} // namespace hunch::test
