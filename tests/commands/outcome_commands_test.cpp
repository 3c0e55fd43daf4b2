#include "core/base/text.h"
#include "tests/commands/printed_json.h"
#include "tests/support/followed_patients.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class OutcomeCommands : public testing::Test
{
protected:
    Json compared(const std::string &learner, const std::string &view) const
    {
        return printedJson(
            {"compare", project, "--learners", learner, "--folds", "3", "--repeats", "1", "--view", view});
    }

    ScratchFolder folder;
    std::string text = followedPatientsCsv(300);
    Path cases = folder.write("cases.csv", text);
    Path project = folder / "p.hunch";
    Path model = folder / "m.hunch-model";
};

TEST_F(OutcomeCommands, SurvivalIsComparedAndPredictedAtAnyHorizon)
{
    EXPECT_TRUE(
        mentions(runHunch({"new", project, "--data", cases, "--target", "died"}).err, {"days", "--time"}));
    EXPECT_EQ(printedJson({"new", project, "--force", "--data", cases, "--target", "died", "--time", "days",
                           "--ignore", "weight"})
                  .at("horizon"),
              365);
    for (const char *view : {"outcome", "outcome-table", "roc", "calibration", "calibration-table",
                             "decision-curve", "risk-groups", "risk-group-table", "proportional-hazards"})
        EXPECT_FALSE(compared("cox", view).at("view").at("rows").empty()) << view;
    const Json scores = compared("cox", "pairs");
    EXPECT_NEAR(scores.at("learners").at("cox").at("concordance"), 0.73, 0.05);
    EXPECT_LT(scores.at("learners").at("cox").at("brier"), scores.at("baselines").at("majority").at("brier"));
    EXPECT_TRUE(mentions(
        runHunch({"compare", project, "--learners", "cox", "--folds", "2", "--view", "confusion"}).err,
        {"does not apply"}));

    printedJson({"train", project, "--learner", "cox", "--out", model});
    const Path one = folder.write("new.csv", "marker,noise\n0,0\n");
    for (const int days : {100, 700}) {
        const Json answer =
            printedJson({"predict", model, one, "--horizon", std::to_string(days)}).at("predictions").at(0);
        EXPECT_NEAR(answer.at("risk"), 1 - std::exp(-days / 500.0), 0.08);
        EXPECT_LT(answer.at("low"), answer.at("risk"));
        EXPECT_GT(answer.at("high"), answer.at("risk"));
    }
    EXPECT_TRUE(mentions(runHunch({"predict", model, one, "--horizon", "2000"}).err, {"past the follow-up"}));

    const std::string saved = contentsOf(model) + contentsOf(project);
    for (const std::string &line : splitList(text.substr(text.find('\n')), '\n'))
        EXPECT_EQ(saved.find(" " + splitList(line)[3]), std::string::npos) << line;
}

TEST_F(OutcomeCommands, AMeasurementIsANumberWhoseIntervalsCoverNewCases)
{
    EXPECT_EQ(printedJson({"new", project, "--data", cases, "--target", "weight", "--ignore", "days",
                           "--ignore", "died"})
                  .at("outcome"),
              "number");
    for (const char *view : {"outcome", "outcome-table", "calibration", "observed", "residuals"})
        EXPECT_FALSE(compared("linear", view).at("view").at("rows").empty()) << view;
    const Json scores = compared("linear", "all-scores").at("learners").at("linear");
    EXPECT_NEAR(scores.at("rmse"), 4, 0.5);
    EXPECT_NEAR(scores.at("r2"), 0.8, 0.06);

    printedJson({"train", project, "--learner", "linear", "--out", model});
    const std::string unseen = followedPatientsCsv(1000, {2});
    std::string unmarked = "weight,noise\n";
    for (const std::string &line : splitList(unseen.substr(unseen.find('\n')), '\n'))
        unmarked += splitList(line)[2] + "," + splitList(line)[1] + "\n";
    for (const std::string &table : {unseen, unmarked}) {
        int covered = 0;
        const Json answers =
            printedJson({"predict", model, folder.write("new.csv", table), "--allow-absent"});
        for (const Json &row : answers.at("predictions")) {
            const double weight = std::stod(row.at("weight").get<std::string>());
            covered += row.at("low") <= weight && weight <= row.at("high");
        }
        EXPECT_NEAR(covered, 950, 30);
    }
}

TEST_F(OutcomeCommands, ADerivedTimeIsDerivedInATestFileToo)
{
    printedJson({"new", project, "--data", cases, "--derive", "years = days / 365.25", "--target", "died",
                 "--time", "years"});
    const Json scores = printedJson({"compare", project, "--learners", "cox", "--test-file",
                                     folder.write("other.csv", followedPatientsCsv(200, {2}))});
    EXPECT_NEAR(scores.at("learners").at("cox").at("concordance"), 0.73, 0.06);
}

TEST_F(OutcomeCommands, AnEventThatCannotBeToldMustBeNamed)
{
    const Path coded = folder.write("coded.csv", "x,days,status\n1,30,1\n2,45,2\n3,60,2\n");
    EXPECT_TRUE(
        mentions(runHunch({"new", project, "--data", coded, "--target", "status", "--time", "days"}).err,
                 {"--positive"}));
    EXPECT_TRUE(mentions(
        runHunch({"new", project, "--data", cases, "--target", "died", "--horizon", "5"}).err, {"--time"}));
    EXPECT_TRUE(mentions(
        runHunch({"new", project, "--data", cases, "--target", "died", "--time", "days", "--input", "days"})
            .err,
        {"no other role"}));
    EXPECT_TRUE(mentions(runHunch({"new", project, "--data", cases, "--target", "died", "--time", "days",
                                   "--outcome", "classes"})
                             .err,
                         {"not classes"}));
}

} // namespace
} // namespace hunch::test
