#include "core/base/random.h"
#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"

#include <QTableView>

namespace hunch {
namespace {

using test::mentions;

class HandingOn : public testing::Test
{
protected:
    void openWith(const std::string &table, const std::string &learner)
    {
        const Project project{
            .data = {{{user.scratch().write("cases.csv", table)}}},
            .roles = {.outcome = "outcome", .positive = "cancer"},
            .settings = {{"train", {{"learner", learner}}}, {"compare", {{"folds", "3"}, {"repeats", "1"}}}}};
        test::valueOf(writeProject(user.scratch() / "p.hunch", project));
        user.open(user.scratch() / "p.hunch");
    }

    void pressAndWait(const QString &button)
    {
        user.click(button);
        user.settle();
    }

    test::WindowDriver user;
};

TEST_F(HandingOn, TheCostOfAnEquationIsToldAndThenItsCalculatorIsSaved)
{
    openWith(test::patientsCsv(160), "knn");
    user.goTo("model");
    pressAndWait("Hand it on");
    user.screenshot("hand-on-cost");
    EXPECT_TRUE(
        mentions(user.visibleText(), {"is not one equation", "Logistic regression is", "Point score is"}));
    user.chooseFromMenu("Use an equation", "Point score");
    user.settle();
    user.screenshot("hand-on");
    EXPECT_EQ(user.find<FigureCard>()->figure().y.categories.back(), "Risk of cancer");
    EXPECT_EQ(user.find<TableCard>()->table().rows.back().front().text, "Total");
    user.click("Save a calculator");
    user.chooseFile(user.scratch() / "c.html");
    user.settle();
    EXPECT_TRUE(mentions(test::contentsOf(user.scratch() / "c.html"), {"name=\"marker\"", "AUC"}));
}

TEST_F(HandingOn, PredictScansASequenceAndShowsAScoredFile)
{
    Random random(Seed{});
    const auto letters = [&](int count) {
        std::string text(count, ' ');
        std::ranges::generate(text, [&] { return "ACGT"[random.below(4)]; });
        return text;
    };
    std::string table = "sequence,outcome\n";
    for (int i = 0; i < 100; ++i)
        table += i % 2 ? "TTGACAGCAT" + letters(10) + ",cancer\n" : letters(20) + ",benign\n";
    openWith(table, "naive-bayes");
    user.goTo("predict");
    user.settle();
    user.click("Scan a sequence");
    user.chooseFile(user.scratch().write("long.fa", ">gene\nTTGACAGCAT" + letters(3000)));
    user.settle();
    user.screenshot("scan");
    EXPECT_TRUE(mentions(user.visibleText(), {"3,010 letters on both strands"}));
    const QAbstractItemModel *rows = user.find<QTableView>("Answers")->model();
    EXPECT_EQ(rows->index(0, 1).data().toString(), "1");
    EXPECT_GT(user.find<FigureCard>()->figure().series[0].y[0], 0.9);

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
