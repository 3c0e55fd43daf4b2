#include "tests/support/followed_patients.h"
#include "tests/ui/data/data_window.h"
#include "ui/export/figure_card.h"

namespace hunch::test {
namespace {

class OutcomeWindow : public DataWindow
{
protected:
    void openFollowed(const std::string &learner)
    {
        openOnDataPage({.data = {{{driver.scratch().write("followed.csv", followedPatientsCsv(150))}}},
                        .roles = {.outcome = "died"},
                        .settings = {{"compare", {{"learners", learner}, {"folds", "3"}, {"repeats", "1"}}},
                                     {"curve", {{"repeats", "2"}}},
                                     {"train", {{"learner", learner}}}}});
    }

    /// Each tab of the Compare page, with words that it must show.
    void compare(const std::string &name, const std::vector<std::pair<std::string, std::string>> &tabs)
    {
        driver.goTo("compare");
        click("Compare");
        for (const auto &[tab, words] : tabs) {
            if (tab == "Every score" || tab == "Hazards") {
                driver.chooseFromMenu("More views", QString::fromStdString(tab));
                driver.settle();
            } else {
                click(QString::fromStdString(tab));
            }
            EXPECT_TRUE(shows(words)) << tab;
            driver.screenshot(fmt::format("{}-{}", name, tab));
        }
        EXPECT_ANY_THROW(driver.chooseFromMenu("More views", "Confusion"));
        driver.press(Qt::Key_Escape);
    }

    void predict(const std::string &marker)
    {
        driver.goTo("predict");
        driver.settle();
        type("marker", QString::fromStdString(marker));
    }
};

TEST_F(OutcomeWindow, SurvivalIsOfferedAndLeadsToAPatientsCurve)
{
    openFollowed("cox");
    driver.screenshot("survival-offered");
    click("Predict the time to the event");
    EXPECT_EQ(project().roles.time, "days");
    EXPECT_EQ(driver.find<QLineEdit>("Horizon")->text(), "365");
    type("Horizon", "180");
    click("Outcome");
    EXPECT_TRUE(shows("Numbers at risk"));
    driver.screenshot("survival-data");
    compare("survival", {{"Overview", "ROC at 180 days"},
                         {"Every score", "Every score"},
                         {"Calibration", "weighted for censoring"},
                         {"Risk groups", "Numbers at risk"},
                         {"Hazards", "Schoenfeld"},
                         {"Decision curve", "average risk"}});
    predict("1.5");
    type("Horizon", "500");
    EXPECT_TRUE(shows("by 500 days"));
    const Series &curve = driver.find<FigureCard>()->figure().series.at(0);
    EXPECT_TRUE(std::ranges::is_sorted(curve.y, std::greater()));
    EXPECT_EQ(curve.low.size(), curve.y.size());
    driver.screenshot("survival-predict");
}

TEST_F(OutcomeWindow, ANarrowerTableReplacesTheOneWhoseHistogramShows)
{
    openFollowed("linear");
    choose("Outcome", "weight");
    driver.document().lead("data", "died");
    click("Outcome");
    std::string text = "marker,died\n";
    for (int i = 0; i < 40; ++i)
        text += fmt::format("{}.5,{}\n", i * 7 % 23, i % 2);
    const Path narrow = driver.scratch().write("narrow.csv", text);
    driver.document().edit("change data", [&](Project project) {
        project.data = {{{narrow}}};
        project.roles = {.outcome = "died"};
        return project;
    });
    driver.settle();
    EXPECT_TRUE(mentions(driver.visibleText(), {"Column marker"}));
}

TEST_F(OutcomeWindow, AMeasurementBecomesANumber)
{
    openFollowed("linear");
    choose("Outcome", "weight");
    EXPECT_EQ(project().roles.kind, "number");
    click("Outcome");
    EXPECT_TRUE(shows("Histogram of weight"));
    driver.screenshot("number-data");
    compare("number", {{"Overview", "highest R²"}, {"Errors", "Residuals"}});
    driver.goTo("train");
    click("Train");
    EXPECT_TRUE(shows("its RMSE is"));
    predict("1.5");
    EXPECT_TRUE(shows("Predicted weight: 8"));
    driver.screenshot("number-predict");
}

} // namespace
} // namespace hunch::test
