#include "core/project/model_file.h"
#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <QUndoStack>

namespace hunch {
namespace {

using test::mentions;
using test::valueOf;

class ModelPages : public testing::Test
{
protected:
    void openWith(std::map<std::string, SettingValues> settings)
    {
        Project project{.data = {{{user.scratch().write("cases.csv", test::patientsCsv(160))}}},
                        .roles = {.outcome = "outcome", .positive = "cancer"},
                        .settings = std::move(settings)};
        project.knowledge.setEdited(Importances{{"marker", {1}}, {"smoker", {0.7}}});
        valueOf(writeProject(user.scratch() / "p.hunch", project));
        user.open(user.scratch() / "p.hunch");
    }

    const Figure &figure(int index = 0) const { return user.findAll<FigureCard>().at(index)->figure(); }

    void press(const QString &button)
    {
        user.click(button);
        user.settle();
    }

    void enter(const QString &field, const QString &text)
    {
        user.typeInto(user.find<QLineEdit>(field), text);
        user.settle();
    }

    test::WindowDriver user;
};

TEST_F(ModelPages, TrainingDrawsBothTwinsAndThenWhatWasLearned)
{
    openWith({{"train", {{"learner", "iann"}}}});
    user.goTo("train");
    user.screenshot("train-empty");
    press("Train");
    user.screenshot("train");
    EXPECT_TRUE(mentions(user.visibleText(), {"IANN has learned from 160 cases", "40 held-out cases"}));
    ASSERT_EQ(figure().series.size(), 4U);
    EXPECT_EQ(figure().series[0].x.back(), 100);

    press("Learned importance");
    user.screenshot("train-importance");
    EXPECT_EQ(figure(1).y.categories.front(), "marker");
}

TEST_F(ModelPages, AReplayWindsTheEpochsBackOnTheSameAxes)
{
    openWith({{"train", {{"learner", "iann"}, {"twin", "false"}}}, {"iann", {{"epochs", "12"}}}});
    user.goTo("train");
    press("Train");
    const Figure whole = figure();
    auto *slider = user.find<QSlider>("Step shown");
    QTest::keyClick(slider, Qt::Key_Home);
    QTest::keyClick(slider, Qt::Key_Right);
    EXPECT_TRUE(mentions(user.visibleText(), {"Epoch 2 of 12"}));
    EXPECT_EQ(figure().series[0].y, (std::vector{whole.series[0].y[0], whole.series[0].y[1]}));
    EXPECT_EQ(figure().x.maximum, 12);
    user.click("Replay");
    ASSERT_TRUE(user.waitUntil([&] { return slider->value() == slider->maximum(); }));
    EXPECT_EQ(figure().series[0].y, whole.series[0].y);
}

TEST_F(ModelPages, ALearnerWithoutStepsShowsWhatItLearnedAtOnce)
{
    openWith({{"train", {{"learner", "logistic"}}}});
    user.goTo("train");
    press("Train");
    EXPECT_EQ(figure(1).y.categories.front(), "marker");
    EXPECT_TRUE(user.findAll<QSlider>().empty());
}

TEST_F(ModelPages, StopKeepsTheModelSoFar)
{
    openWith({{"train", {{"learner", "iann"}}}});
    user.goTo("train");
    user.click("Settings");
    user.typeInto(user.find<QLineEdit>("Epochs"), "1000000");
    user.screenshot("train-settings");
    user.press(Qt::Key_Escape);
    user.click("Train");
    ASSERT_TRUE(user.waitUntil([&] { return !figure().series.empty(); }));
    press("Stop");
    EXPECT_TRUE(mentions(user.visibleText(), {"Stopped", "is kept"}));
    user.click("Save model");
    user.chooseFile(user.scratch() / "partial.csv");
    EXPECT_TRUE(mentions(user.visibleText(), {"Nothing was saved", ".hunch-model"}));
    user.click("Choose another name");
    user.chooseFile(user.scratch() / "partial");
    user.settle();
    EXPECT_EQ(valueOf(readModel(user.scratch() / "partial.hunch-model")).trainingCases, 120);
}

TEST_F(ModelPages, ASettingTakesADecimalCommaButNotOneThatMayMarkThousands)
{
    openWith({{"train", {{"learner", "iann"}}}});
    user.goTo("train");
    user.click("Settings");
    for (const char *typed : {"0,37", "1,095"}) {
        enter("Learning rate", typed);
        EXPECT_EQ(user.document().project().settingsOf("iann").at("rate"), "0.37");
    }
    user.press(Qt::Key_Escape);
}

TEST_F(ModelPages, SavingAModelThatIsItsCasesSaysSoFirst)
{
    openWith({{"train", {{"learner", "knn"}}}});
    user.goTo("train");
    press("Train");
    user.click("Save model");
    EXPECT_TRUE(mentions(user.visibleText(), {"holds your cases"}));
}

TEST_F(ModelPages, TheAnswerFollowsTheValuesThePrevalenceAndTheThreshold)
{
    openWith({});
    user.goTo("predict");
    user.settle();
    user.screenshot("predict-empty");
    enter("marker", "80");
    QTest::keyClick(user.find<QComboBox>("smoker"), Qt::Key_End);
    user.settle();
    user.screenshot("predict");
    EXPECT_TRUE(mentions(user.visibleText(), {"Most likely cancer", "95% interval"}));
    EXPECT_EQ(figure(1).y.categories.front(), "marker = 80");

    const auto odds = [&] { return figure().series[0].x[1] / figure().series[0].x[0]; };
    const double oddsInStudy = odds();
    enter("Prevalence", "0.02");
    EXPECT_NEAR(odds() / oddsInStudy, (0.02 / 0.98) / (0.4 / 0.6), 1e-9);
    EXPECT_TRUE(mentions(user.visibleText(), {"prevalence of cancer of 2%"}));
    enter("Least certainty", "0.9999");
    EXPECT_TRUE(mentions(user.visibleText(), {"Too uncertain to call"}));
    enter("age", "140");
    EXPECT_TRUE(mentions(user.visibleText(), {"age is outside the training range"}));
}

TEST_F(ModelPages, AFileIsScoredWithItsIdsAfterAskingAboutAbsentColumns)
{
    openWith({{"train", {{"learner", "logistic"}}}});
    user.goTo("predict");
    user.settle();
    user.click("Score a file");
    user.chooseFile(
        user.scratch().write("new.csv", "Smoker;marker;patient_id;age\nyes;90,5;A7;60\nno;35,5;B2;44\n"));
    user.settle();
    user.click("Score these cases");
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"lacks", "noise"}));
    user.click("Leave them empty");
    user.chooseFile(user.scratch() / "answers.csv");
    user.settle();
    EXPECT_TRUE(
        mentions(test::contentsOf(user.scratch() / "answers.csv"), {"p(cancer)", "A7,cancer", "B2,benign"}));
}

TEST_F(ModelPages, AFileToScoreHasReadingOptionsAndItsUnitsAreChecked)
{
    openWith({{"train", {{"learner", "logistic"}}}});
    user.goTo("predict");
    user.settle();
    user.click("Score a file");
    user.chooseFile(user.scratch().write(
        "new.csv",
        "name,smoker,marker,age,noise\nM\xfcller,yes,9000,60,0\nB,no,3500,44,1\nC,no,4100,51,1\n"));
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"cannot be read like this"}));
    QTest::keyClick(user.find<QComboBox>("Encoding"), Qt::Key_Down);
    user.settle();
    user.screenshot("score-reading");
    press("Score these cases");
    EXPECT_TRUE(mentions(user.visibleText(), {"marker", "other units"}));
    user.click("The units are the same");
    user.chooseFile(user.scratch() / "answers.csv");
    user.settle();
    EXPECT_TRUE(mentions(test::contentsOf(user.scratch() / "answers.csv"), {"Müller,cancer"}));
}

TEST_F(ModelPages, ATestFileKeepsItsReadingOptionsAndRulesAskForAnEncoding)
{
    openWith({{"compare", {{"learners", "logistic"}}}});
    user.goTo("rules");
    user.click("Import rules");
    user.chooseFile(user.scratch().write("r.rules", "% \xe4lter\ncancer :- age > 50.\n"));
    QTest::keyClick(user.find<QComboBox>("Encoding"), Qt::Key_Down);
    user.screenshot("rules-encoding");
    press("Read it");
    EXPECT_TRUE(mentions(*user.document().project().knowledge.edited<RulesText>(), {"älter"}));

    user.goTo("compare");
    user.chooseFromMenu("Test file", "Choose a test file");
    user.chooseFile(user.scratch().write("test.csv", test::patientsCsv(30, 2) + "M\xfc,60,50,no,0,benign\n"));
    user.settle();
    QTest::keyClick(user.find<QComboBox>("Encoding"), Qt::Key_Down);
    user.settle();
    press("Test on it");
    const std::string saved = projectText(user.document().project(), {}, {});
    EXPECT_EQ(valueOf(parseProject(saved, {})).project.testFileReading.encoding, "windows-1252");
    user.chooseFromMenu("Test file", "Test on test.csv");
    EXPECT_EQ(user.find<QAbstractButton>("Protocol")->text(), "10 folds × 5 repeats");
}

TEST_F(ModelPages, NoAnswerComesFromTheModelOfAnotherState)
{
    openWith({{"train", {{"learner", "logistic"}}}});
    user.goTo("predict");
    user.settle();
    enter("marker", "80");
    const auto answers = [&] {
        user.settle();
        return bool(mentions(user.visibleText(), {"Most likely"}));
    };
    EXPECT_TRUE(answers());
    user.document().edit("choose a learner that lacks its network", [](Project project) {
        project.settings["train"]["learner"] = "network";
        return project;
    });
    EXPECT_FALSE(answers());
    user.document().undoStack().undo();
    EXPECT_TRUE(answers());
    user.document().undoStack().redo();
    EXPECT_FALSE(answers());
    EXPECT_TRUE(mentions(user.visibleText(), {"There is no model yet"}));
}

} // namespace
} // namespace hunch
