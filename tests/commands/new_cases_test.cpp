#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch {
namespace {

using test::mentions;
using test::ProgramRun;
using test::runHunch;

struct Cohort {
    int cases = 60;
    Seed seed{2};
    double ageShift = 0;
    double creatinineTimes = 1;
    double weightTimes = 1;
    std::array<std::string, 2> sexes{"F", "M"};
    int firstSmokerCode = 0;
    std::string illness = "cancer";
    double blankShare = 0;
};

std::string cohortCsv(const Cohort &cohort)
{
    Random random(cohort.seed);
    std::string text = "id,age,sex,creatinine,weight,smoker,dx\n";
    for (int i = 0; i < cohort.cases; ++i) {
        const bool ill = i % 5 < 2;
        const int age = 30 + random.below(30) + int(cohort.ageShift);
        const double creatinine = cohort.creatinineTimes * std::exp(0.3 * random.normal() + 0.4 * ill);
        const double weight = cohort.weightTimes * (75 + 12 * random.normal());
        const bool isBlank = random.uniform() < cohort.blankShare;
        text += fmt::format("P{}-{},{},{},{},{:.1f},{},{}\n", cohort.seed.value, i, age, cohort.sexes[i % 2],
                            isBlank ? "" : fmt::format("{:.3f}", creatinine), weight,
                            cohort.firstSmokerCode + int(i % 3 == 0), ill ? cohort.illness : "benign");
    }
    return text;
}

class NewCases : public testing::Test
{
protected:
    void trainOn(const std::string &table, std::vector<std::string> more = {},
                 const std::string &learner = "logistic")
    {
        more.insert(more.begin(),
                    {"new", project, "--force", "--data", folder.write("d.csv", table), "--target", "dx"});
        const ProgramRun made = runHunch(more);
        ASSERT_EQ(made.exitCode, 0) << made.err;
        ASSERT_EQ(runHunch({"train", project, "--learner", learner, "--out", model}).exitCode, 0);
    }

    ProgramRun predict(const std::string &table, std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"predict", model, folder.write("new.csv", table), "--json"});
        return runHunch(more);
    }

    Json answers(const std::string &table) const { return Json::parse(predict(table).out).at("predictions"); }

    ProgramRun testOn(const std::string &table, std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"compare", project, "--learners", "logistic", "--json", "--test-file",
                                   folder.write("test.csv", table)});
        return runHunch(more);
    }

    const std::string training = cohortCsv({.cases = 120, .seed = {1}});
    const std::string header = "age,sex,creatinine,weight,smoker\n";
    test::ScratchFolder folder;
    Path project = folder / "p.hunch";
    Path model = folder / "m.hunch-model";
};

TEST_F(NewCases, APlaceholderIsABlankEvenWhereRareValuesArePooled)
{
    trainOn(training + "X1,44,other,1.0,70,0,cancer\n");
    const Json found = answers(header + "50,,1.1,80,0\n50,unknown,1.1,80,0\n50,F,1.1,80,0\n50,M,1.1,80,0\n");
    EXPECT_EQ(found.at(1).at("p(cancer)"), found.at(0).at("p(cancer)"));
}

TEST_F(NewCases, EachRowGetsARowAndOnlyUnreadableCellsAFlag)
{
    trainOn(training, {"--missing", "creatinine=9999"});
    const Json rows =
        answers("note,age,sex,creatinine,weight,smoker,dx\na,45,F,1.1,70,0,cancer\n,,,,,,\n"
                "c,45,F,haemolysed,70,0,\nd,45,F,9999,70,0,\ne,45,F,NA,70,0,\nf,45,X,1.2,70,0,\n"
                "g,45,M,1.3,70,1,\nh,45,M,1.4,70,1,\n");
    ASSERT_EQ(rows.size(), 8U);
    EXPECT_EQ(rows[0]["dx"], "cancer");
    EXPECT_EQ(rows[1]["flags"], "no value is given");
    EXPECT_EQ(rows[2]["note"], "c");
    EXPECT_TRUE(mentions(rows[2]["flags"].get<std::string>(), {"creatinine", "haemolysed"}));
    EXPECT_TRUE(mentions(rows[5]["flags"].get<std::string>(), {"sex", "X"}));
    for (const int row : {0, 3, 4})
        EXPECT_EQ(rows[row]["flags"], "") << row;
}

TEST_F(NewCases, AnEmptyLineOfASingleColumnIsACase)
{
    trainOn(training);
    const ProgramRun run = predict("age\n41\n\n52\n47\n", {"--allow-absent"});
    EXPECT_EQ(Json::parse(run.out).at("predictions").size(), 4U);
}

TEST_F(NewCases, OtherUnitsAndCodesAreRefusedByName)
{
    trainOn(training);
    for (const auto &[cohort, column] :
         std::vector<std::pair<Cohort, std::string>>{{{.creatinineTimes = 88.4}, "creatinine"},
                                                     {{.cases = 4, .creatinineTimes = 0.01}, "creatinine"},
                                                     {{.weightTimes = 2.2}, "weight"},
                                                     {{.sexes = {"2", "1"}}, "sex"},
                                                     {{.sexes = {"W", "M"}}, "sex"},
                                                     {{.firstSmokerCode = 1}, "smoker"}}) {
        for (const ProgramRun &run : {predict(cohortCsv(cohort)), testOn(cohortCsv(cohort))}) {
            EXPECT_EQ(run.exitCode, 1) << column;
            EXPECT_TRUE(mentions(run.err, {"The column \"" + column}));
        }
    }
    EXPECT_EQ(predict(cohortCsv({.weightTimes = 2.2}), {"--units", "same"}).exitCode, 0);
    EXPECT_EQ(testOn(cohortCsv({.weightTimes = 2.2}), {"--units", "same"}).exitCode, 0);
}

TEST_F(NewCases, OtherPatientsAndOddRowsAreScored)
{
    trainOn(training);
    for (const std::string &table : {cohortCsv({.ageShift = 45}), cohortCsv({.creatinineTimes = 2.5}),
                                     cohortCsv({.weightTimes = 1.7}), cohortCsv({.sexes = {"F", "F"}}),
                                     cohortCsv({}) + "Q,50,9,97,70,1,cancer\n", header + "50,9,97,70,1\n"}) {
        const ProgramRun run = predict(table);
        EXPECT_EQ(run.exitCode, 0) << run.err;
    }
}

TEST_F(NewCases, ATestFileWithAnotherClassIsRefused)
{
    trainOn(training);
    const ProgramRun run = testOn(cohortCsv({.illness = "malignant"}));
    EXPECT_EQ(run.exitCode, 1);
    EXPECT_TRUE(mentions(run.err, {"malignant", "line 2", "cancer"}));
}

TEST_F(NewCases, ATestFileJudgesTheModelThatTrainSaves)
{
    trainOn(training, {"--seal"}, "iann");
    const std::string table = cohortCsv({.blankShare = 0.3});
    double brier = 0;
    for (const Json &row : answers(table))
        brier += std::pow(row["p(cancer)"].get<double>() - double(row["dx"] == "cancer"), 2) / 60;
    const ProgramRun run = runHunch(
        {"compare", project, "--learners", "iann", "--json", "--test-file", folder.write("test.csv", table)});
    EXPECT_NEAR(Json::parse(run.out)["learners"]["iann"]["brier"].get<double>(), brier, 1e-6);
}

TEST_F(NewCases, TheModelRemembersADecimalComma)
{
    std::string table = "marker,dx\n";
    for (int i = 0; i < 40; ++i)
        table += fmt::format("\"1,{}\",{}\n", 101 + 20 * i, i % 8 < i / 5 ? "cancer" : "benign");
    trainOn(table, {"--decimal", "comma"});
    EXPECT_EQ(answers("marker,n\n\"1,122\",1\n\"1,777\",2\n"), answers("marker,n\n1.122,1\n1.777,2\n"));
}

TEST_F(NewCases, FiveCasesGiveCautiousAnswers)
{
    for (const char *learner : {"blend", "logistic", "naive-bayes", "svm"}) {
        trainOn("a,b,c,dx\n0.1,1.5,-0.3,no\n0.4,1.1,0.2,no\n0.2,1.9,0.6,no\n2.1,-1.2,0.1,yes\n2.6,-0.7,-0.4,"
                "yes\n",
                {}, learner);
        for (const Json &row : answers("a,b,c\n0.1,1.9,0.3\n2.6,-1.2,0.1\n"))
            EXPECT_NEAR(row["p(yes)"].get<double>(), 0.5, 0.1) << learner;
    }
}

TEST_F(NewCases, EveryFileHasReadingOptionsOfItsOwn)
{
    const Path list = folder.write("i.csv", "feature,importance,note\nage,1,\xe4lter\nsex,0.5,\n");
    const Path rules = folder.write("r.rules", "% \xe4lter\ncancer :- age > 50.\n");
    trainOn(training, {"--importance", list, "--importance-encoding", "windows-1252", "--rules", rules,
                       "--rules-encoding", "windows-1252"});
    EXPECT_TRUE(mentions(runHunch({"importance", project}).out, {"älter"}));
    const std::string table = cohortCsv({}) + "M\xfcller,50,F,1.1,70,0,benign\n";
    EXPECT_EQ(testOn(table).exitCode, 1);
    EXPECT_EQ(Json::parse(testOn(table, {"--test-file-encoding", "windows-1252"}).out)["cases"], 61);
}

} // namespace
} // namespace hunch
