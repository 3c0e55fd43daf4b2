#include "core/base/json.h"
#include "core/base/random.h"
#include "core/project/project_file.h"
#include "core/workflow/analyses.h"
#include "tests/support/clinic_table.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {
namespace {

class WhatIsValidated : public testing::Test
{
protected:
    void makeProject(const std::string &table, std::vector<std::string> more = {})
    {
        more.insert(more.begin(), {"new", project, "--data", folder.write("cases.csv", table), "--target",
                                   "state", "--positive", "ill"});
        const ProgramRun made = runHunch(more);
        ASSERT_EQ(made.exitCode, 0) << made.err;
    }

    Json jsonOf(const std::string &command, std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(), {command, project, "--json", "--set", "compare.repeats=1"});
        const ProgramRun ran = runHunch(arguments);
        EXPECT_EQ(ran.exitCode, 0) << ran.err;
        return Json::parse(ran.out);
    }

    ScratchFolder folder;
    std::string project = folder / "p.hunch";
};

TEST_F(WhatIsValidated, AProbabilityIsScoredAsItStandsAndOtherRowsSayWhatWasDone)
{
    Random random({4});
    std::string table = "marker,risk,risk %,health,state\n";
    double brier = 0;
    for (int i = 0; i < 600; ++i) {
        const double marker = 1.5 * random.normal();
        const bool ill = random.below(10'000) < 10'000 / (1 + std::exp(-marker));
        const double tooLow = std::round(1e4 / (1 + std::exp(1 - marker))) / 1e4;
        brier += (tooLow - ill) * (tooLow - ill) / 600;
        table += fmt::format("{:.3f},{},{:.2f},{:.3f},{}\n", marker, tooLow, 100 * tooLow, -marker,
                             ill ? "ill" : "well");
    }
    makeProject(table);
    const Json json = jsonOf("compare", {"--learners", "naive-bayes", "--scores", "risk,risk %,health",
                                         "--view", "calibration-table"});
    EXPECT_NEAR(json["baselines"]["score:risk"]["brier"], brier, 1e-6);
    EXPECT_NEAR(json["baselines"]["score:risk %"]["brier"], brier, 1e-6);
    std::map<std::string, double> intercepts;
    for (const Json &row : json["view"]["rows"])
        intercepts[row[0].get<std::string>()] = row[2];
    EXPECT_NEAR(intercepts.at("risk as it stands"), 1, 0.25);
    EXPECT_NEAR(intercepts.at("risk alone (refitted)"), 0, 0.05);
    EXPECT_EQ(json["baselines"]["score:health"]["title"], "health alone (turned round and refitted)");
}

TEST_F(WhatIsValidated, TheVerdictSeesARareClass)
{
    Random random({5});
    std::string table = "marker,state\n";
    for (int i = 0; i < 800; ++i)
        table += fmt::format("{:.3f},{}\n", random.normal() + 1.5 * (i % 40 == 0), i % 40 ? "well" : "ill");
    makeProject(table);
    EXPECT_TRUE(mentions(jsonOf("compare", {"--learners", "logistic"})["verdict"].get<std::string>(),
                         {"highest AUC", "beats always"}));
    const Json curve = jsonOf("curve", {"--learners", "logistic", "--sizes", "400"})["learners"]["logistic"];
    // Two normal distributions 1.5 apart.
    EXPECT_NEAR(curve["auc"][0], 0.856, 0.1);
    EXPECT_NEAR(curve["error"][0], 0.025, 0.01);
}

TEST_F(WhatIsValidated, ComparisonAuditAndReportGiveOneAnswer)
{
    makeProject(
        clinicTable(80),
        {"--importance", folder.write("wrong.csv", "feature,importance\nmarker,0\nold score,0\nage,1\n")});
    const std::string answer =
        jsonOf("compare", {"--learners", "c45,knn-plain,knn", "--set", "train.learner=knn"})["knowledge"];
    EXPECT_TRUE(mentions(answer, {"Your knowledge harms", "your 80 cases"}));
    const Json audit = jsonOf("audit", {"--sizes", "20", "--repeats", "2", "--learner", "knn"});
    EXPECT_EQ(audit["verdict"], answer);
    EXPECT_EQ(audit["answer"], "harms");
    jsonOf("report",
           {"--out", folder / "r.html", "--sections", "summary,audit", "--set", "train.learner=knn"});
    EXPECT_TRUE(mentions(contentsOf(folder / "r.html"),
                         {"The prior knowledge worsened",
                          answer.substr(answer.find("Its "), answer.find(" (") - answer.find("Its "))}));
}

TEST_F(WhatIsValidated, ViewsAgreeOnIntervalsCountWholeCasesAndNameThem)
{
    makeProject(clinicTable(90));
    const auto view = [&](const std::string &name, const std::string &option, const std::string &file) {
        const ProgramRun ran = runHunch(
            {"compare", project, "--learners", "logistic", "--json", "--view", name, option, folder / file});
        return Json::parse(ran.out);
    };
    const Json interval =
        view("threshold-table", "--table", "t.csv")["learners"]["logistic"]["intervals"]["sensitivity"];
    EXPECT_TRUE(mentions(contentsOf(folder / "t.csv"),
                         {interval[0].dump().substr(0, 8), interval[1].dump().substr(0, 8)}));

    const Json confusion = view("confusion", "--figure", "c.svg")["view"];
    double cases = 0;
    for (const Json &row : confusion["rows"]) {
        for (const double count : {row[1].get<double>(), row[2].get<double>()}) {
            EXPECT_EQ(count, std::round(count));
            cases += count;
        }
    }
    EXPECT_EQ(cases, 90);
    EXPECT_TRUE(mentions(confusion["title"].get<std::string>(), {"90 cases, cross-validated"}));
    const Json roc = jsonOf("compare", {"--learners", "logistic", "--view", "roc", "--test-file",
                                        folder.write("new.csv", clinicTable(40, {2}, 500))})["view"];
    EXPECT_TRUE(mentions(roc["title"].get<std::string>(), {"40 cases of the test file"}));
}

TEST_F(WhatIsValidated, AnAddedFigureKeepsItsLearnersAndLeavesTheLatestRunAlone)
{
    makeProject(clinicTable(40));
    const Study study = loadStudy(valueOf(readProject(project)).project);
    ResultStore results;
    for (const char *id : {"roc", "learning-curves"}) {
        const auto figure =
            std::get<Figure>(valueOf(makeExhibit({study, results, {}, {id, {{"learners", "naive-bayes"}}}})));
        EXPECT_TRUE(mentions(figure.series.back().name, {"Naive Bayes"}));
    }
    EXPECT_TRUE(results.record().summaries.empty());
}

TEST_F(WhatIsValidated, ANetworkHasNoIntervalUntilAConfidenceIsStated)
{
    const std::string bif =
        folder.write("rain.bif", "network n {}\nvariable Rain { type discrete [2] { dry, wet }; }\n"
                                 "probability (Rain) { table 0.5, 0.5; }\n");
    ASSERT_EQ(runHunch({"convert", bif, folder / "rain.net"}).exitCode, 0);
    for (const std::string &file : {bif, std::string(folder / "rain.net")}) {
        const ProgramRun bare = runHunch({"query", file, "--intervals", "--json"});
        EXPECT_FALSE(Json::parse(bare.out).contains("intervals"));
        EXPECT_TRUE(mentions(bare.err, {"--confidence"}));
    }
    // A count of 1 for each state makes the probability uniform.
    const Json stated =
        Json::parse(runHunch({"query", bif, "--intervals", "--confidence", "2", "--json"}).out);
    EXPECT_NEAR(stated["intervals"]["Rain"]["wet"][0], 0.025, 0.015);
}

} // namespace
} // namespace hunch::test
