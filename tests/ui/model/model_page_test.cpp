#include "core/learners/catalogue.h"
#include "core/project/model_file.h"
#include "core/project/project_file.h"
#include "core/workflow/new_project.h"
#include "tests/support/clinic_table.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTest>

namespace hunch::test {
namespace {

class ModelPageTest : public testing::Test
{
protected:
    void open(const Project &project, const QString &page)
    {
        valueOf(writeProject(app.scratch() / "clinic.hunch", project));
        app.open(app.scratch() / "clinic.hunch");
        app.goTo(page);
        app.settle();
    }

    Project clinic(const std::string &learner, Sealing sealing = Sealing::No) const
    {
        Project project{.data = {{{app.scratch().write("clinic.csv", clinicTable(120))}}},
                        .roles = {"state", "ill"}};
        project.settings["compare"] = {{"learners", "logistic,naive-bayes"}, {"repeats", "1"}};
        project.settings["curve"] = {{"repeats", "2"}};
        project.settings["train"] = {{"learner", learner}};
        Notices notices;
        return valueOf(newStudy(project, nullptr, {}, sealing, notices)).project;
    }

    void press(const QString &button)
    {
        app.click(button);
        app.settle();
    }

    void type(const QString &field, const QString &text)
    {
        app.typeInto(app.find<QLineEdit>(field), text);
        app.settle();
    }

    const Table &table() const { return app.find<TableCard>()->table(); }

    WindowDriver app;
};

TEST_F(ModelPageTest, UseThisOneLeadsToItsEffects)
{
    open(clinic("naive-bayes", Sealing::Yes), "compare");
    press("Compare");
    app.screenshot("model-use");
    app.chooseFromMenu("Use this one", toQt(valueOf(chooseLearner("logistic")).title));
    app.settle();
    EXPECT_TRUE(mentions(app.visibleText(), {"rests most on marker", "from 90 cases", "30 sealed"}));
    app.screenshot("model-effects");

    press("Unpenalised fit");
    EXPECT_EQ(table().header.back(), "Test");
    const double westAgainstEast = table().rows.back()[1].number.value_or(0);
    QTest::keyClicks(app.find<QComboBox>("Input to change"), "ward");
    app.chooseFromMenu("Against or per", "Against west");
    app.settle();
    EXPECT_EQ(table().rows.back()[0].text, "ward: east vs west");
    EXPECT_NEAR(table().rows.back()[1].number.value_or(0) * westAgainstEast, 1, 1e-6);
}

TEST_F(ModelPageTest, BlendHasIntervalsAndTheSealedCasesAColumnOnceRevealed)
{
    Project project = clinic("blend", Sealing::Yes);
    project.settings["compare"]["learners"] = "blend,logistic";
    open(project, "model");
    EXPECT_TRUE(mentions(table().rows.at(0)[1].text, {" to "}));
    app.screenshot("model-blend");
    press("How good it is");
    EXPECT_EQ(table().header.back(), "Internal");
    press("Go to Compare");
    press("Reveal score on sealed cases");
    press("Reveal");
    app.goTo("model");
    app.settle();
    EXPECT_EQ(table().header.back(), "Hold-out (sealed)");
    EXPECT_EQ(table().rows.at(0).back().text, "30");
    EXPECT_EQ(app.document().results()->record().sealedLooks.size(), 1);
    app.screenshot("model-sealed");
    press("What it is");
    EXPECT_TRUE(mentions(app.visibleText(), {"from 120 cases"}));
}

TEST_F(ModelPageTest, EveryPartAnswersForALearnerThatIsNoEquation)
{
    open(clinic("naive-bayes"), "model");
    EXPECT_TRUE(mentions(app.visibleText(), {"rests most on marker", "no equation"}));
    press("Effect curves");
    const std::vector<double> risks = app.find<FigureCard>()->figure().series.at(0).y;
    EXPECT_GT(risks.back(), risks.front() + 0.5);
    press("What can go");
    EXPECT_EQ(table().rows.at(0)[0].text, "marker");
    press("How good it is");
    EXPECT_TRUE(mentions(app.visibleText(), {"Cross-validated on 120 cases"}));

    app.chooseFromMenu("External cohort", "Choose a test file");
    app.chooseFile(app.scratch().write("cohort.csv", clinicTable(70, {7}, 500)));
    app.settle();
    press("Test on it");
    EXPECT_EQ(table().header.back(), "External");
    EXPECT_EQ(table().rows.at(0).back().text, "70");
    app.screenshot("model-validation");
    press("Enough cases?");
    EXPECT_TRUE(mentions(app.visibleText(), {"4 parameters", "there are 120", "learning curve"}));
}

TEST_F(ModelPageTest, TheThresholdReachesTheSavedModelAndPredict)
{
    open(clinic("logistic"), "model");
    press("At the threshold");
    const double sensitivity = table().rows.at(0)[1].number.value_or(1);
    const std::vector<double> curve = app.find<FigureCard>()->figure().series.at(0).y;
    EXPECT_EQ(curve.at(curve.size() / 2), sensitivity);
    type("Threshold", "0.05");
    EXPECT_GT(table().rows.at(0)[1].number.value_or(0), sensitivity);
    type("Intended use", "Triage");
    press("Save the model…");
    app.chooseFile(app.scratch() / "m.hunch-model");
    app.settle();
    const ModelCard card = valueOf(readModel(app.scratch() / "m.hunch-model")).card;
    EXPECT_EQ(card.threshold, 0.05);
    EXPECT_EQ(card.intendedUse, "Triage");
    EXPECT_EQ(card.validation.size(), 1);

    app.goTo("predict");
    app.settle();
    type("marker", "1");
    EXPECT_TRUE(mentions(app.visibleText(), {"Called ill, at the threshold of 5%"}));
}

TEST_F(ModelPageTest, AnEquationIsOfferedWithItsKnowledgeAndSavedAsACalculator)
{
    open(clinic("naive-bayes"), "model");
    press("Hand it on");
    EXPECT_EQ(table().header.back(), "Difference from Naive Bayes");
    app.chooseFromMenu("Use an equation", "Logistic regression");
    app.settle();
    EXPECT_EQ(app.document().project().settingsOf("train").at("learner"), "logistic");
    press("Save a calculator…");
    app.chooseFile(app.scratch() / "c.html");
    app.settle();
    EXPECT_TRUE(
        mentions(contentsOf(app.scratch() / "c.html"), {"name=\"marker\"", "cross-validation on 120 cases"}));
}

TEST_F(ModelPageTest, CopiedCasesInTheCohortAreNoted)
{
    Project project = clinic("logistic");
    app.scratch().write("cohort.csv", clinicTable(60));
    project.settings["compare"]["test-file"] = "cohort.csv";
    open(project, "model");
    press("How good it is");
    press("Notes");
    EXPECT_TRUE(mentions(app.visibleText(), {"the very inputs of a training case"}));
}

TEST_F(ModelPageTest, TheSampleSizeNeedsNoData)
{
    open({}, "model");
    type("Parameters", "24");
    type("Share with the outcome", "0.174");
    type("Expected R²", "0.288");
    EXPECT_TRUE(mentions(app.visibleText(), {"needs at least 662 cases"}));
    app.screenshot("model-planning");
}

} // namespace
} // namespace hunch::test
