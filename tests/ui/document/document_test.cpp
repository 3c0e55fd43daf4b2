#include "tests/support/patients.h"
#include "tests/support/places.h"
#include "tests/support/results.h"
#include "ui/document/document.h"

#include <QTest>
#include <QUndoStack>

namespace hunch {
namespace {

class DocumentTest : public testing::Test
{
protected:
    DocumentTest()
    {
        QObject::connect(&document, &Document::complained,
                         [this](const QString &text) { complaint = text.toStdString(); });
    }

    void edit(const std::function<void(Project &)> &change, const QString &mergeKey = {})
    {
        document.edit(
            "edit",
            [&](Project project) {
                change(project);
                return project;
            },
            mergeKey);
    }

    void settle()
    {
        ASSERT_TRUE(QTest::qWaitFor([this] { return document.jobs().isIdle(); }, 60000));
    }

    test::ScratchFolder folder;
    Document document{loadStudy(
        {.data = {{{folder.write("cases.csv", test::patientsCsv(120))}}}, .roles = {.outcome = "outcome"}})};
    std::string complaint;
};

TEST_F(DocumentTest, TheStepsOfADragAreOneUndo)
{
    for (const char *title : {"a", "ab", "abc"})
        edit([&](Project &project) { project.title = title; }, "drag");
    document.endMerge();
    edit([](Project &project) { project.title = "abcd"; }, "drag");
    EXPECT_EQ(document.undoStack().count(), 2);
    document.undoStack().undo();
    EXPECT_EQ(document.project().title, "abc");
    EXPECT_TRUE(document.isModified());
    document.undoStack().undo();
    EXPECT_FALSE(document.isModified());
}

TEST_F(DocumentTest, UndoMakesAResultCurrentAgain)
{
    document.results()->put<int>({document.study().fingerprint(), std::make_shared<int>(5)});
    edit([](Project &project) { project.knowledge.setEdited(RulesText("cancer :- marker > 60.")); });
    EXPECT_FALSE(document.results()->find<int>(document.study().fingerprint()));
    document.undoStack().undo();
    EXPECT_EQ(*document.results()->find<int>(document.study().fingerprint()), 5);
}

TEST_F(DocumentTest, EditsThatOverlapTheRemakingOfCasesAreAllKept)
{
    edit([](Project &project) { project.roles.columns["noise"] = Role::Ignored; });
    edit([](Project &project) { project.roles.columns["age"] = Role::Ignored; });
    edit([](Project &project) { project.seal = Seed{3}; });
    edit([](Project &project) { project.title = "Meanwhile"; });
    settle();
    EXPECT_EQ(document.study().schema().featureNames(), (std::vector<std::string>{"marker", "smoker"}));
    EXPECT_EQ(document.study().openCases().size(), 90);
    EXPECT_EQ(document.study().data->sealed.classCounts(), (std::vector{18, 12}));
    EXPECT_EQ(document.project().title, "Meanwhile");
    document.undoStack().setIndex(0);
    EXPECT_EQ(document.study().openCases().size(), 120);
    EXPECT_FALSE(document.isModified());
}

TEST_F(DocumentTest, AnEditThatCannotBeLearnedFromChangesNothing)
{
    edit([](Project &project) { project.roles.outcome = "survival"; });
    settle();
    EXPECT_TRUE(test::mentions(complaint, {"survival"}));
    edit([this](Project &project) { project.data.files[0].path = folder / "absent.csv"; });
    settle();
    EXPECT_TRUE(test::mentions(complaint, {"absent.csv"}));
    EXPECT_EQ(document.undoStack().count(), 0);
    EXPECT_EQ(document.study().openCases().size(), 120);
}

TEST_F(DocumentTest, ChangedDataIsNoticedAndCanBeAccepted)
{
    folder.write("cases.csv", test::patientsCsv(150));
    EXPECT_TRUE(loadStudy(document.project()).data->changedOnDisk);
    document.reloadData();
    settle();
    EXPECT_EQ(document.study().openCases().size(), 150);
    EXPECT_FALSE(loadStudy(document.project()).data->changedOnDisk);
}

} // namespace
} // namespace hunch
