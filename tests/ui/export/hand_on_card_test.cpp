#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"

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
        mentions(user.visibleText(), {"is not one equation", "Logistic regression", "Point score is"}));
    user.chooseFromMenu("Use an equation", "Point score");
    user.settle();
    user.screenshot("hand-on");
    EXPECT_EQ(user.find<FigureCard>()->figure().y.categories.back(), "Risk of cancer");
    EXPECT_EQ(user.find<TableCard>()->table().rows.back().front().text, "Risk of cancer");
    user.click("Save a calculator");
    user.chooseFile(user.scratch() / "c.html");
    user.settle();
    EXPECT_TRUE(mentions(test::contentsOf(user.scratch() / "c.html"), {"name=\"marker\"", "AUC"}));
}

} // namespace
} // namespace hunch
