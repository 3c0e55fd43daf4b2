#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/clinic_table.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch {
namespace {

using test::mentions;
using test::runHunch;

Json ownJsonOf(std::vector<std::string> arguments)
{
    arguments.emplace_back("--json");
    const test::ProgramRun run = runHunch(arguments);
    EXPECT_EQ(run.exitCode, 0) << run.err;
    return Json::parse(run.out);
}

class OwnModel : public testing::Test
{
protected:
    void create(const std::string &table, std::vector<std::string> options) const
    {
        options.insert(options.begin(), {"new", project, "--data", folder.write("cases.csv", table), "--set",
                                         "compare.repeats=1"});
        ownJsonOf(options);
    }

    static void expectTerm(const Json &term, double coefficient, double reach)
    {
        EXPECT_NEAR(term.at("coefficient"), coefficient, 1e-3);
        EXPECT_NEAR(term.at("low"), coefficient - reach, 2e-3);
        EXPECT_NEAR(term.at("high"), coefficient + reach, 2e-3);
    }

    test::ScratchFolder folder;
    Path project = folder / "p.hunch";
    Path model = folder / "m.hunch-model";
};

TEST(SampleSizeCommand, GivesRileysExamples)
{
    const auto expectCriteria = [](const std::string &options, const std::vector<int> &criteria) {
        const Json json = ownJsonOf(splitList("sample-size " + options, ' '));
        EXPECT_EQ(json.at("cases"), std::ranges::max(criteria));
        for (std::size_t i = 0; i < criteria.size(); ++i)
            EXPECT_EQ(json.at("criteria").at(i).at("cases"), criteria[i]) << options;
    };
    expectCriteria("--outcome classes --r2 0.288 --parameters 24 --prevalence 0.174", {623, 662, 221});
    expectCriteria("--outcome survival --r2 0.051 --parameters 25 --rate 0.065 --follow-up 2.07 --horizon 2",
                   {4286, 866});
    expectCriteria("--outcome number --r2 0.2 --parameters 25 --mean 1.9 --sd 0.6", {918, 401, 259});
    EXPECT_TRUE(mentions(runHunch({"sample-size", "--parameters", "5"}).err, {"prevalence"}));
    EXPECT_TRUE(
        mentions(runHunch(splitList("sample-size --parameters 5 --prevalence 0.05 --r2 0.5", ' ')).err,
                 {"below 0.328"}));
}

TEST_F(OwnModel, TheUnpenalisedFitOfATableGivesWoolfsOddsRatios)
{
    std::string table = "ward,state\n";
    const std::vector<std::pair<std::string, int>> cells{{"east,ill", 10},  {"east,well", 30},
                                                         {"north,ill", 15}, {"north,well", 20},
                                                         {"west,ill", 24},  {"west,well", 12}};
    for (int row = 0; row < 30; ++row) {
        for (const auto &[cell, count] : cells)
            table += row < count ? cell + "\n" : "";
    }
    create(table, {"--target", "state", "--positive", "ill", "--learner", "logistic", "--set",
                   "logistic.penalty=0"});
    const Json fit = ownJsonOf({"model", project});
    EXPECT_NEAR(fit.at("intercept"), std::log(10. / 30), 1e-3);
    EXPECT_EQ(fit.at("terms").at(1).at("against"), "east");
    expectTerm(fit.at("terms").at(1), std::log(6.), 1.96 * std::sqrt(1. / 10 + 1. / 30 + 1. / 24 + 1. / 12));

    const Json other = ownJsonOf({"model", project, "--reference", "ward=north"});
    EXPECT_NEAR(other.at("intercept"), std::log(15. / 20), 1e-3);
    const double error = std::sqrt(1. / 15 + 1. / 20 + 1. / 24 + 1. / 12);
    expectTerm(other.at("terms").at(1), std::log(2 / 0.75), 1.96 * error);
    EXPECT_NEAR(other.at("terms").at(1).at("pValue"), std::erfc(std::log(2 / 0.75) / error / std::sqrt(2.)),
                1e-3);
    EXPECT_TRUE(mentions(runHunch({"model", project, "--reference", "ward=south"}).err, {"south", "north"}));
}

TEST_F(OwnModel, EffectsStandBesideTheEquationsAndARunawayOneIsNotEstimable)
{
    std::string table = "ward,smokes,state\n";
    for (int i = 0; i < 90; ++i)
        table += fmt::format("{},{},{}\n", splitList("east,north,west")[i % 3], i % 2,
                             i % 3 < 2 && i % 5 < 2 ? "ill" : "well");
    create(table, {"--target", "state", "--positive", "ill", "--learner", "logistic", "--equation",
                   folder.write("paper.equation", "logit = -1 + ln(2.5) * smokes")});
    EXPECT_NEAR(ownJsonOf({"model", project}).at("terms").at(2).at("stated"), std::log(2.5), 1e-6);
    const std::string shown = runHunch({"model", project, "--unpenalised"}).out;
    EXPECT_TRUE(mentions(shown, {"not estimable", "smokes: 1 vs 0", "2.50"}));
    EXPECT_FALSE(mentions(shown, {"inf"}));
}

TEST_F(OwnModel, TheRivalIsNeverTheSameFit)
{
    create(test::clinicTable(60), {"--target", "state", "--positive", "ill", "--learner", "logistic"});
    EXPECT_GT(ownJsonOf({"validate", project}).at("internal").at("rival").at("difference"), 0.1);
}

TEST_F(OwnModel, TheUnpenalisedLineIsThatOfAnscombesFirstSet)
{
    create(
        "x,y\n10,8.04\n8,6.95\n13,7.58\n9,8.81\n11,8.33\n14,9.96\n6,7.24\n4,4.26\n12,10.84\n7,4.82\n5,5.68\n",
        {"--target", "y", "--outcome", "number", "--input", "x", "--learner", "linear"});
    const Json fit = ownJsonOf({"model", project, "--unpenalised"});
    EXPECT_NEAR(fit.at("intercept"), 3.0001, 1e-3);
    expectTerm(fit.at("terms").at(0), 0.5001, 2.262 * 0.1179);
    EXPECT_TRUE(mentions(runHunch({"validate", project, "--threshold", "0.1"}).err, {"does not apply"}));
}

TEST_F(OwnModel, TheUnpenalisedCoxFitIsThatOfFreireichsTrial)
{
    std::string table = "arm,weeks,ending\n";
    for (const int weeks :
         {6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35})
        table += fmt::format("drug,{},{}\n", std::abs(weeks), weeks > 0 ? "relapse" : "none");
    for (const int weeks : {1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23})
        table += fmt::format("placebo,{},relapse\n", weeks);
    create(table, {"--target", "ending", "--positive", "relapse", "--time", "weeks", "--horizon", "10",
                   "--learner", "cox"});
    expectTerm(ownJsonOf({"model", project, "--unpenalised"}).at("terms").at(0), 1.5721, 1.96 * 0.4124);
    const Json internal = ownJsonOf({"validate", project}).at("internal");
    EXPECT_EQ(internal.at("events"), 30);
    EXPECT_GT(internal.at("concordance"), 0.55);
}

TEST_F(OwnModel, TheSavedModelKeepsItsThresholdAndItsValidation)
{
    create(test::clinicTable(120),
           {"--target", "state", "--positive", "ill", "--learner", "logistic", "--threshold", "0.1"});
    ownJsonOf({"train", project, "--out", model});
    EXPECT_TRUE(mentions(test::contentsOf(model), {"cross-validation on 120 cases", "threshold of 10%"}));
    const Path cases = folder.write("new.csv", test::clinicTable(80, {7}, 500));
    const auto expectCalls = [&](std::vector<std::string> options, double threshold) {
        options.insert(options.begin(), {"predict", model, cases});
        const Json rows = ownJsonOf(options).at("predictions");
        EXPECT_EQ(rows.size(), 80);
        for (const Json &row : rows)
            EXPECT_EQ(row.at("prediction"), row.at("p(ill)") >= threshold ? "ill" : "well");
    };
    expectCalls({}, 0.1);
    expectCalls({"--threshold", "0.9"}, 0.9);
    expectCalls({"--threshold", "auto"}, 0.5);
}

TEST_F(OwnModel, ValidationAgreesWithCompareAndWithTheScoredFile)
{
    create(test::clinicTable(120),
           {"--target", "state", "--positive", "ill", "--learner", "naive-bayes", "--threshold", "0.2"});
    const Path cohort = folder.write("cohort.csv", test::clinicTable(90, {7}, 500));
    const Json validated = ownJsonOf({"validate", project, "--test-file", cohort});
    const Json compared =
        ownJsonOf({"compare", project, "--learners", "naive-bayes,logistic"}).at("learners");
    const Json &internal = validated.at("internal");
    EXPECT_EQ(internal.at("auc"), compared.at("naive-bayes").at("auc"));
    EXPECT_NEAR(internal.at("rival").at("difference"),
                internal.at("auc").get<double>() - compared.at("logistic").at("auc").get<double>(), 1e-5);

    ownJsonOf({"train", project, "--out", model});
    std::map<std::string, double> counts;
    const Json rows = ownJsonOf({"predict", model, cohort}).at("predictions");
    for (const Json &row : rows)
        ++counts[row.at("state").get<std::string>() + " called " + row.at("prediction").get<std::string>()];
    const double found = counts["ill called ill"];
    const Json &external = validated.at("external");
    EXPECT_EQ(external.at("cases"), 90);
    EXPECT_NEAR(external.at("atThreshold").at("sensitivity"), found / (found + counts["ill called well"]),
                1e-5);
    EXPECT_NEAR(external.at("atThreshold").at("positivePredictiveValue"),
                found / (found + counts["well called ill"]), 1e-5);
}

TEST_F(OwnModel, DroppingInputsFindsTheNeededAndTheRepeated)
{
    Random random({3});
    std::string table = "dose,height,span,noise,yield\n";
    for (int i = 0; i < 100; ++i) {
        const double dose = random.normal();
        const double height = random.normal();
        const double span = height + 0.1 * random.normal();
        const double noise = random.normal();
        table += fmt::format("{:.2f},{:.2f},{:.2f},{:.2f},{:.2f}\n", dose, height, span, noise,
                             2 * dose + height + random.normal());
    }
    create(table, {"--target", "yield", "--outcome", "number", "--learner", "linear"});
    const Json losses = ownJsonOf({"model", project, "--view", "input-losses"});
    EXPECT_TRUE(mentions(losses.at("verdict").get<std::string>(), {"Clearly needed: dose."}));
    std::map<std::string, std::string> repeats;
    for (const Json &row : losses.at("view").at("rows"))
        repeats[row.at(0)] = row.at(2);
    EXPECT_EQ(repeats,
              (decltype(repeats){{"dose", ""}, {"height", "span"}, {"span", "height"}, {"noise", ""}}));
}

} // namespace
} // namespace hunch
