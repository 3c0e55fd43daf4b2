#include "core/base/json.h"
#include "core/project/project_file.h"
#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparison_views.h"
#include "tests/support/clinic_table.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class CompareCommand : public testing::Test
{
protected:
    void makeProject(const std::string &table, const std::vector<std::string> &more = {})
    {
        std::vector<std::string> arguments{"new",      project, "--data", folder.write("clinic.csv", table),
                                           "--target", "state"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        const ProgramRun made = runHunch(arguments);
        ASSERT_EQ(made.exitCode, 0) << made.err;
    }

    ProgramRun run(const std::string &command, std::vector<std::string> arguments,
                   const std::string &learners = "logistic,naive-bayes")
    {
        arguments.insert(arguments.begin(), {command, project, "--learners", learners, "--repeats", "2"});
        return runHunch(arguments);
    }

    Json jsonOf(const std::string &command, std::vector<std::string> arguments,
                const std::string &learners = "logistic,naive-bayes")
    {
        arguments.emplace_back("--json");
        const ProgramRun ran = run(command, arguments, learners);
        EXPECT_EQ(ran.exitCode, 0) << ran.err;
        return Json::parse(ran.out);
    }

    ScratchFolder folder;
    std::string project = folder / "clinic.hunch";
};

TEST_F(CompareCommand, GivesScoresBaselinesAndAVerdict)
{
    makeProject(clinicTable(150));
    const std::string before = contentsOf(project);
    const Json json =
        jsonOf("compare", {"--scores", "old score", "--measure", "auc"}, "logistic,kbann,knn:k=3,knn:k=15");
    EXPECT_GT(json["learners"]["logistic"]["accuracy"], 0.8);
    EXPECT_GT(json["learners"]["logistic"]["auc"], json["baselines"]["score:old score"]["auc"]);
    EXPECT_LT(json["learners"]["logistic"]["logLoss"], json["baselines"]["majority"]["logLoss"]);
    EXPECT_LT(json["learners"]["logistic"]["pValues"]["majority"], 0.001);
    EXPECT_NE(json["learners"]["knn:k=3"]["auc"], json["learners"]["knn:k=15"]["auc"]);
    EXPECT_TRUE(mentions(json["problems"]["kbann"].get<std::string>(), {"rule"}));
    EXPECT_TRUE(mentions(json["verdict"].get<std::string>(), {"highest AUC", "cannot tell"}));
    EXPECT_EQ(json["positive"], "ill");
    EXPECT_TRUE(mentions(run("compare", {}).out, {"Always “well”", "Nadeau", "Positive class: ill"}));
    EXPECT_EQ(contentsOf(project), before);
}

TEST_F(CompareCommand, ClaimsNothingOnNoise)
{
    makeProject(clinicTable(90), {"--ignore", "marker", "--ignore", "old score"});
    EXPECT_TRUE(mentions(run("compare", {}).out, {"No learner is shown to beat always answering “well”"}));
}

TEST_F(CompareCommand, TheStatedPrevalenceMovesPredictiveValuesAndIsNamed)
{
    makeProject(clinicTable(150));
    const Json own = jsonOf("compare", {"--view", "threshold-table", "--threshold", "0.1"})["view"];
    const Json rare = jsonOf(
        "compare", {"--view", "threshold-table", "--threshold", "0.1", "--prevalence", "0.02"})["view"];
    const Json &chosen = rare["rows"][0];
    const double found = 0.02 * chosen[1].get<double>();
    EXPECT_NEAR(chosen[3].get<double>(), found / (found + 0.98 * (1 - chosen[2].get<double>())), 1e-9);
    EXPECT_LT(chosen[1], own["rows"][0][1]);
    EXPECT_TRUE(mentions(rare["caption"].get<std::string>(), {"prevalence of 2.0%"}));
}

TEST_F(CompareCommand, ViewsAreWrittenButNeverOverTheData)
{
    makeProject(clinicTable(80));
    const ProgramRun ran =
        run("compare", {"--subgroup", "age", "--table", folder / "ages.csv", "--figure", folder / "roc.svg"});
    EXPECT_TRUE(mentions(contentsOf(folder / "ages.csv"), {"up to", "above", "Sensitivity"})) << ran.err;
    EXPECT_TRUE(mentions(contentsOf(folder / "roc.svg"), {"positive class: ill"}));
    EXPECT_TRUE(mentions(run("compare", {"--view", "mistakes"}).out, {"clinic.csv, line", "patient_id"}));
    EXPECT_EQ(run("compare", {"--table", folder / "clinic.csv"}).exitCode, 2);
    EXPECT_EQ(contentsOf(folder / "clinic.csv"), clinicTable(80));
}

TEST_F(CompareCommand, ATestFileThatSharesCasesIsPointedOut)
{
    makeProject(clinicTable(100));
    const Json fresh = jsonOf("compare", {"--test-file", folder.write("new.csv", clinicTable(60, {2}, 500))});
    EXPECT_EQ(fresh["cases"], 60);
    EXPECT_GT(fresh["learners"]["logistic"]["auc"], 0.85);
    EXPECT_TRUE(mentions(run("compare", {"--test-file", folder.write("old.csv", clinicTable(20))}).err,
                         {"20 test cases have"}));
    const ProgramRun unlabelled =
        run("compare", {"--test-file", folder.write("bare.csv", "marker,old score,age,ward\n1,2,3,east\n")});
    EXPECT_EQ(unlabelled.exitCode, 1);
    EXPECT_TRUE(mentions(unlabelled.err, {"bare.csv", "state"}));
}

TEST_F(CompareCommand, SealedCasesAreScoredOnlyOnRequestAndOnRecord)
{
    makeProject(clinicTable(120), {"--seal"});
    EXPECT_EQ(jsonOf("compare", {})["cases"], 90);
    EXPECT_EQ(run("compare", {"--sealed", "--view", "mistakes"}).exitCode, 2);
    EXPECT_TRUE(mentions(run("compare", {"--test-file", folder / "clinic.csv"}).err, {"sealed cases"}));
    EXPECT_EQ(jsonOf("compare", {"--sealed"})["cases"], 30);
    EXPECT_TRUE(mentions(run("compare", {"--sealed"}).err, {"2 looks"}));
    const ProjectFile file = valueOf(readProject(project));
    EXPECT_EQ(file.record.sealedLooks.size(), 2);
    EXPECT_TRUE(file.project.settings.empty());
}

TEST_F(CompareCommand, CurvesCanBeKeptAndOverlaid)
{
    makeProject(clinicTable(150));
    const Json json = jsonOf("curve", {"--sizes", "6,80", "--keep", "first"});
    EXPECT_EQ(json["sizes"], Json({6, 80}));
    EXPECT_GT(json["learners"]["logistic"]["error"][0], json["learners"]["logistic"]["error"][1]);
    EXPECT_EQ(run("curve", {"--overlay", "first", "--figure", folder / "curves.svg"}, "c45").exitCode, 0);
    EXPECT_TRUE(mentions(contentsOf(folder / "curves.svg"), {"first: Naive Bayes"}));
    EXPECT_TRUE(mentions(run("curve", {"--overlay", "second"}).err, {"no run \"second\"", "first"}));
}

TEST_F(CompareCommand, BadRequestsGetTheirExitCodes)
{
    makeProject(clinicTable(30));
    EXPECT_EQ(run("compare", {"--folds", "1"}).exitCode, 2);
    EXPECT_EQ(run("compare", {}, "logistc").exitCode, 2);
    EXPECT_EQ(run("compare", {"--view", "pie"}).exitCode, 2);
    EXPECT_EQ(run("compare", {"--keep", "first "}).exitCode, 2);
    EXPECT_EQ(run("compare", {"--keep", "first", "--sealed"}).exitCode, 2);
    EXPECT_EQ(run("compare", {"--scores", "height"}).exitCode, 1);
    EXPECT_EQ(run("compare", {"--sealed"}).exitCode, 1);
    EXPECT_EQ(run("compare", {}, "kbann").exitCode, 1);
    EXPECT_EQ(run("curve", {"--sizes", "30"}).exitCode, 1);
}

TEST_F(CompareCommand, EveryViewOfThreeCasesIsMadeAndOnlyMistakesHaveNoRecipe)
{
    makeProject("marker,flat,empty,state\n1.5,7,,ill\n2.5,7,,well\n3.5,7,,well\n");
    Project edited = valueOf(readProject(project)).project;
    edited.settings["compare"] = {{"learners", "logistic"}, {"subgroup", "flat"}};
    const Study study = loadStudy(edited);
    ResultStore results;
    for (const std::string &id : viewIds(compareKind)) {
        const Result<Exhibit> exhibit = makeExhibit({study, results, {}, {id}});
        EXPECT_EQ(exhibit.has_value(),
                  study.schema().kind.offers(id) && id != "mistakes" && id != "sealed-scores")
            << id;
    }
    for (const std::string &id : viewIds(curveKind))
        EXPECT_TRUE(makeExhibit({study, results, {}, {id}})) << id;
    EXPECT_TRUE(results.record().sealedLooks.empty());
    const ProgramRun ran = run("compare", {"--view", "threshold-table"});
    EXPECT_TRUE(mentions(ran.out, {"undefined"}));
    EXPECT_FALSE(mentions(ran.out, {"nan"}));
}

} // namespace
} // namespace hunch::test
