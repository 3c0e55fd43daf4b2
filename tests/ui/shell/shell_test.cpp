#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/document/recovery.h"
#include "ui/shell/main_window.h"

#include <QDir>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QStandardPaths>
#include <QTextBrowser>

namespace hunch {
namespace {

using test::mentions;
using test::valueOf;

class Shell : public testing::Test
{
protected:
    Shell()
    {
        valueOf(writeProject(file, {.title = "Study", .data = {{{cases}}}, .roles = {.outcome = "outcome"}}));
    }

    void retitle(const QString &title)
    {
        user.chooseFromMenu("Edit", "Project title");
        user.typeInto(user.find<QLineEdit>(), title);
    }

    std::string savedTitle() const { return valueOf(readProject(file)).project.title; }

    test::WindowDriver user;
    Path cases = user.scratch().write("cases.csv", test::patientsCsv(120));
    Path file = user.scratch() / "study.hunch";
};

TEST_F(Shell, SavesAndListsTheProjectAsRecent)
{
    user.click("Open a project");
    user.chooseFile(file);
    user.settle();
    retitle("Größe & 年齢");
    EXPECT_TRUE(user.window().isWindowModified());
    user.press(Qt::Key_S, Qt::ControlModifier);
    user.settle();
    EXPECT_FALSE(user.window().isWindowModified());
    user.chooseFromMenu("File", "Close project");
    user.screenshot("start");
    user.click("study");
    user.settle();
    EXPECT_EQ(user.document().project().title, "Größe & 年齢");
}

TEST_F(Shell, ClosingAsksAboutUnsavedWork)
{
    user.open(file);
    retitle("Changed");
    user.window().close();
    user.click("Cancel");
    EXPECT_TRUE(user.window().isVisible());
    EXPECT_EQ(savedTitle(), "Study");
    user.window().close();
    user.click("Save");
    EXPECT_TRUE(user.waitUntil([&] { return !user.window().isVisible(); }));
    EXPECT_EQ(savedTitle(), "Changed");
}

TEST_F(Shell, AFileChangedByAnotherProgramIsNotReplacedUnasked)
{
    user.open(file);
    retitle("Mine");
    valueOf(writeProject(file, {.title = "Theirs"}));
    user.chooseFromMenu("File", "Save");
    user.settle();
    EXPECT_EQ(savedTitle(), "Theirs");
    user.click("Replace it");
    user.settle();
    EXPECT_EQ(savedTitle(), "Mine");
}

TEST_F(Shell, AProjectThatCannotBeOpenedLeavesTheOpenOneAlone)
{
    user.open(file);
    user.open(user.scratch() / "absent.hunch");
    EXPECT_TRUE(mentions(user.visibleText(), {"absent.hunch", "No such file"}));
    user.open(user.scratch().write("newer.hunch", R"({"format": "Hunch project", "version": 99})"));
    EXPECT_TRUE(mentions(user.visibleText(), {"newer.hunch", "version 99"}));
    EXPECT_EQ(user.document().project().title, "Study");
}

TEST_F(Shell, AProjectOpensWithItsKnowledgeWhenItsDataIsGone)
{
    Project project = valueOf(readProject(file)).project;
    project.knowledge.setEdited(RulesText("cancer :- marker > 60."));
    valueOf(writeProject(file, project));
    std::filesystem::remove(cases);
    user.open(file);
    EXPECT_TRUE(mentions(user.visibleText(), {"cases.csv"}));
    EXPECT_EQ(*user.document().project().knowledge.edited<RulesText>(),
              *project.knowledge.edited<RulesText>());
}

TEST_F(Shell, UnsavedWorkIsOfferedAfterACrash)
{
    const Path copies =
        toPath(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "recovery";
    const auto hasCopy = [&] { return !QDir(pathToQt(copies)).entryList({"*.hunch"}).isEmpty(); };
    user.open(file);
    retitle("Hours of work");
    ASSERT_TRUE(user.waitUntil(hasCopy));
    user.settle();
    EXPECT_TRUE(recoverableWork().empty()) << "the work of a running program is not for recovery";

    // A crash leaves the copy behind, and no living holder of its lock.
    std::filesystem::copy(copies, user.scratch() / "left");
    user.chooseFromMenu("File", "Close project");
    user.click("Don't save");
    user.settle();
    EXPECT_FALSE(hasCopy());
    for (const auto &left : std::filesystem::directory_iterator(user.scratch() / "left")) {
        if (left.path().extension() != ".lock")
            std::filesystem::copy(left, copies);
    }

    test::WindowDriver nextDay;
    nextDay.click("Recover");
    nextDay.settle();
    EXPECT_EQ(nextDay.document().project().title, "Hours of work");
    EXPECT_EQ(nextDay.document().study().openCases().size(), 120);
    nextDay.chooseFromMenu("File", "Save");
    nextDay.settle();
    EXPECT_EQ(savedTitle(), "Hours of work");
    EXPECT_FALSE(hasCopy());
}

TEST_F(Shell, DroppedDataBecomesAProjectWithAQuarterSealed)
{
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(pathToQt(cases))});
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QDropEvent drop({300, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&user.window(), &enter);
    QCoreApplication::sendEvent(&user.window(), &drop);
    user.click("Import");
    user.awaitProject();
    EXPECT_EQ(user.document().project().roles.outcome, "outcome");
    EXPECT_EQ(user.document().study().data->sealed.size(), 30);
}

TEST_F(Shell, ThePagesThatLookCloserShowOnlyOnAsking)
{
    user.open(file);
    EXPECT_NO_THROW(user.find<QAbstractButton>("Model page"));
    EXPECT_ANY_THROW(user.find<QAbstractButton>("Audit page"));
    user.press(Qt::Key_1, Qt::AltModifier);
    EXPECT_TRUE(user.find<QAbstractButton>("Compare page")->isChecked());
    user.press(Qt::Key_1, Qt::ControlModifier);
    user.click("Look closer");
    EXPECT_ANY_THROW(user.find<QAbstractButton>("Audit page"));
}

TEST_F(Shell, TheWindowFitsALaptopAtScaleOneAndAHalf)
{
    const QSize room(1366 * 2 / 3, 700 * 2 / 3);
    user.window().resize(room);
    user.open(file);
    for (const char *page : {"importance", "network", "compare", "data"})
        user.goTo(page);
    EXPECT_EQ(user.window().size(), room);
}

TEST_F(Shell, TheManualsFirstPageFitsItsWindow)
{
    user.press(Qt::Key_F1);
    const QTextBrowser *page = user.find<QTextBrowser>();
    EXPECT_TRUE(mentions(page->toPlainText().toStdString(), {"A first project", "Write it up"}));
    EXPECT_LE(page->document()->size().width(), page->viewport()->width());
}

TEST_F(Shell, TheThemeSwitchesFromTheKeyboard)
{
    user.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_LT(user.window().grab().toImage().pixelColor(5, 200).lightness(), 60);
    user.screenshot("start-dark");
    user.press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_GT(user.window().grab().toImage().pixelColor(5, 200).lightness(), 200);
}

} // namespace
} // namespace hunch
