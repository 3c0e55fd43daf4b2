#include "core/base/random.h"
#include "tests/commands/printed_json.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {
namespace {

class EquationCommands : public testing::Test
{
protected:
    void make(const std::string &equation, std::vector<std::string> options)
    {
        options.insert(options.begin(),
                       {"new", project, "--force", "--equation", folder.write("paper.equation", equation)});
        printedJson(options);
    }

    Json predicted(const std::string &table, const std::string &learner = "published")
    {
        printedJson({"train", project, "--learner", learner, "--out", folder / "m.hunch-model"});
        return printedJson(
            {"predict", folder / "m.hunch-model", folder.write("new.csv", table)})["predictions"];
    }

    /// Of 100 with each sign, 20 and 60 are ill. A level is 3 + 2 × dose, give or take 1.
    std::string cohort() const
    {
        std::string table = "sign,dose,age,state,level,days\n";
        Random random(Seed{});
        for (int i = 0; i < 200; ++i) {
            const int dose = i / 2 % 10;
            table += fmt::format("{},{},{:.1f},{},{},{}\n", i < 100 ? "no" : "yes", dose,
                                 40 + 30 * random.uniform(), i % 5 < (i < 100 ? 1 : 3) ? "ill" : "well",
                                 3 + 2 * dose + (i % 2 ? 1 : -1), 1 + random.below(900));
        }
        return folder.write("cohort.csv", table);
    }

    ScratchFolder folder;
    const std::string project = folder / "p.hunch";
};

TEST_F(EquationCommands, PredictWithNoCase)
{
    const std::string equation = "logit = -3 + 0.05 * age + 0.8 * (smoking = current) + ln(marker)";
    const std::string table = "age,smoking,marker\n60,current,1\n40,never,2\n,never,1\n50,never,0\n";
    for (const bool hasHeader : {false, true}) {
        std::vector<std::string> options{"--target", "state", "--positive", "ill"};
        if (hasHeader)
            options.insert(options.end(),
                           {"--data", folder.write("header.csv", "age,smoking,marker,state\n")});
        make(equation, options);
        EXPECT_EQ(printedJson({"train", project, "--out", folder / "m.hunch-model"})["learner"], "published");
        const Json rows = predicted(table);
        EXPECT_NEAR(rows[0]["p(ill)"], 1 / (1 + std::exp(-0.8)), 1e-6);
        EXPECT_NEAR(rows[1]["p(ill)"], 1 / (1 + std::exp(1) / 2), 1e-6);
        EXPECT_FALSE(rows[2]["p(ill)"].is_number() || rows[3]["p(ill)"].is_number());
        EXPECT_TRUE(mentions(rows[2]["flags"].dump() + rows[3]["flags"].dump(), {"age", "logarithm"}));
    }
    make("log-hazard = 0.1 * age\nsurvival(365) = 0.9", {});
    EXPECT_NEAR(predicted("age\n5\n")[0]["risk"], 1 - std::pow(0.9, std::exp(0.5)), 1e-6);
    make("mean = 2 + age / 4", {});
    EXPECT_NEAR(predicted("age\n10\n")[0]["prediction"], 4.5, 1e-6);
}

TEST_F(EquationCommands, AnswerAsStatedHoweverFewTheCases)
{
    make("logit = 2 * dose - 1",
         {"--data", folder.write("few.csv", "dose,state\n0.1,no\n0.5,yes\n0.7,no\n1.9,yes\n"), "--target",
          "state"});
    EXPECT_NEAR(predicted("dose\n3\n")[0]["p(yes)"], 1 / (1 + std::exp(-5)), 1e-6);
}

TEST_F(EquationCommands, RecalibrateByMaximumLikelihood)
{
    make("logit = 1 + 4 * sign", {"--data", cohort(), "--target", "state", "--positive", "ill"});
    const Json risks =
        predicted("sign,dose,age,level,days\nno,1,50,5,400\nyes,1,50,5,400\n,1,50,5,400\n", "recalibrated");
    EXPECT_NEAR(risks[0]["p(ill)"], 0.2, 1e-3);
    EXPECT_NEAR(risks[1]["p(ill)"], 0.6, 1e-3);
    EXPECT_NEAR(risks[2]["p(ill)"], 0.4, 0.1);
    const Json review = printedJson({"equations", project})["equations"][0];
    EXPECT_NEAR(review["auc"], 0.5 + (60.0 / 80 - 40.0 / 120) / 2, 1e-9);
    EXPECT_NEAR(review["calibrationSlope"], std::log(6) / 4, 1e-4);

    make("mean = 50 + 7 * dose", {"--data", cohort(), "--target", "level", "--outcome", "number"});
    EXPECT_NEAR(predicted("sign,dose,age,state,days\nno,4,50,ill,400\n", "recalibrated")[0]["prediction"], 11,
                1e-3);
}

TEST_F(EquationCommands, TakeTheHorizonAndTheBaselineOfACoxModel)
{
    make("log-hazard = 0.7 * sign\nsurvival(400) = 0.8",
         {"--data", cohort(), "--target", "state", "--positive", "ill", "--time", "days"});
    EXPECT_NEAR(predicted("sign,dose,age,level\nyes,1,50,5\n")[0]["risk"], 1 - std::pow(0.8, std::exp(0.7)),
                1e-6);
    EXPECT_GT(printedJson({"equations", project})["equations"][0]["concordance"], 0.6);
}

TEST_F(EquationCommands, NeedOnlyTheColumnsThatTheyRead)
{
    make("logit = -1 + sign + dose / 4", {"--data", cohort(), "--target", "state", "--positive", "ill"});
    EXPECT_NEAR(predicted("sign,dose\nyes,4\n")[0]["p(ill)"], 1 / (1 + std::exp(-1)), 1e-6);
    EXPECT_TRUE(
        mentions(runHunch({"predict", folder / "m.hunch-model", folder.write("less.csv", "sign\nyes\n")}).err,
                 {"lacks", "dose"}));
}

TEST_F(EquationCommands, DrawANomogramWithEarlierYears)
{
    make("log-hazard = 0.7 * sign + dose / 4\nsurvival(731) = 0.8",
         {"--data", cohort(), "--target", "state", "--positive", "ill", "--time", "days", "--unit",
          "days=days"});
    printedJson({"train", project, "--learner", "published", "--out", folder / "m.hunch-model"});
    printedJson({"export", folder / "m.hunch-model", "--figure", folder / "n.svg"});
    EXPECT_TRUE(mentions(contentsOf(folder / "n.svg"), {"365 days", "2 years"}));
}

TEST_F(EquationCommands, KeepSeveralAndPointToAWrongUnit)
{
    make("logit = -1 + sign + 2 * age + (dose > 100)",
         {"--data", cohort(), "--target", "state", "--positive", "ill", "--equation",
          folder.write("other.equation", "score = sign")});
    const Json reviews = printedJson({"equations", project})["equations"];
    ASSERT_EQ(reviews.size(), 2);
    EXPECT_EQ(reviews[0]["terms"][0]["doubt"], "");
    EXPECT_TRUE(mentions(reviews[0]["warnings"].dump(), {"2 * age", "far too wide", "dose > 100"}));
    EXPECT_TRUE(reviews[1]["warnings"].empty());
    EXPECT_TRUE(mentions(runHunch({"new", folder / "q.hunch", "--data", cohort(), "--target", "state",
                                   "--equation", folder.write("e.equation", "logit = age + weight")})
                             .err,
                         {"Line 1", "weight"}));
}

} // namespace
} // namespace hunch::test
