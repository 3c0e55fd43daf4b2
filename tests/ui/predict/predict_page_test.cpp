#include "core/base/random.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"

#include <QLineEdit>
#include <QTableView>

namespace hunch {
namespace {

using test::mentions;

class PredictPageTest : public testing::Test
{
protected:
    void open(const std::string &table, Project project, const std::string &learner)
    {
        project.data = {{{user.scratch().write("cases.csv", table)}}};
        project.settings["train"]["learner"] = learner;
        test::valueOf(writeProject(user.scratch() / "p.hunch", project));
        user.open(user.scratch() / "p.hunch");
        user.goTo("predict");
        user.settle();
    }

    void pressAndWait(const QString &button)
    {
        user.click(button);
        user.settle();
    }

    void type(const QString &field, const QString &text)
    {
        user.typeInto(user.find<QLineEdit>(field), text);
        user.settle();
    }

    test::WindowDriver user;
};

TEST_F(PredictPageTest, CallsByTheThresholdAndTheLabelsBesideThePublishedEquation)
{
    Project project{.roles = {.outcome = "outcome", .positive = "cancer"}};
    project.roles.classLabels = {{"cancer", "malignant"}};
    project.knowledge.put(KnowledgeSource(PublishedEquation{"logit = (age - 50) / 100"}, "Lee"));
    open(test::patientsCsv(120), project, "logistic");
    type("age", "50");
    type("Threshold", "0.02");
    EXPECT_TRUE(mentions(user.visibleText(),
                         {"Called malignant, at the threshold of 2%", "The published equation gives 50.0%"}));
    EXPECT_EQ(user.find<FigureCard>()->figure().series.back().x.front(), 0.02);
    type("Threshold", "0.98");
    EXPECT_TRUE(mentions(user.visibleText(), {"Called benign, at the threshold of 98%"}));
}

TEST_F(PredictPageTest, AWarningLeavesTheFormWhereItIs)
{
    open(test::patientsCsv(60), {.roles = {.outcome = "outcome", .positive = "cancer"}}, "logistic");
    type("age", "50");
    const auto place = [&] { return user.find<QLineEdit>("age")->mapToGlobal(QPoint()); };
    const QPoint before = place();
    type("age", "5000");
    EXPECT_TRUE(mentions(user.visibleText(), {"age is outside the training range"}));
    EXPECT_EQ(place(), before);
}

TEST_F(PredictPageTest, ScansASequenceAndShowsAScoredFile)
{
    Random random(Seed{});
    const auto letters = [&](int count) {
        std::string text(count, ' ');
        std::ranges::generate(text, [&] { return "ACGT"[random.below(4)]; });
        return text;
    };
    std::string table = "sequence,outcome\n";
    for (int i = 0; i < 100; ++i)
        table += i % 2 ? "CACACACACA" + letters(10) + ",cancer\n" : letters(20) + ",benign\n";
    open(table, {.roles = {.outcome = "outcome", .positive = "cancer"}}, "naive-bayes");
    user.click("Scan a sequence");
    user.chooseFile(user.scratch().write("long.fa", ">gene\nCACACACACACACA" + letters(2996)));
    user.settle();
    user.screenshot("scan");
    EXPECT_TRUE(mentions(user.visibleText(), {"3,010 letters on both strands"}));
    const QAbstractItemModel *rows = user.find<QTableView>("Answers")->model();
    const int sites = rows->rowCount();
    for (int row = 1; row < sites; ++row)
        EXPECT_GE(rows->index(row - 1, 5).data().toDouble(), rows->index(row, 5).data().toDouble());
    user.click("Every hit");
    const int hits = rows->rowCount();
    EXPECT_GT(hits, sites);
    EXPECT_EQ(rows->index(0, 1).data().toString(), "1");
    EXPECT_GT(user.find<FigureCard>()->figure().series[0].y[0], 0.9);
    type("Prevalence", "0.001");
    EXPECT_LT(rows->rowCount(), hits);

    pressAndWait("Back to one case");
    user.click("Score a file");
    user.chooseFile(user.scratch() / "cases.csv");
    user.settle();
    pressAndWait("Score these cases");
    user.chooseFile(user.scratch() / "answers.csv");
    user.settle();
    user.screenshot("scored-file");
    EXPECT_EQ(user.find<QTableView>("Answers")->model()->rowCount(), 100);
}

} // namespace
} // namespace hunch
