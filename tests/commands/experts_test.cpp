#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {
namespace {

class ExpertsOnTheCommandLine : public testing::Test
{
protected:
    /// Older cases have more cancer, a higher pressure and an earlier event.
    ProgramRun make(int cases, std::vector<std::string> options) const
    {
        std::string text = "age,site,dx,pressure,months\n";
        Random random(Seed{3});
        for (int i = 0; i < cases; ++i) {
            const double z = random.normal() + (i % 2 ? 0.8 : -0.8);
            text += fmt::format("{:.1f},{},{},{:.1f},{:.1f}\n", 60 + 10 * z, i % 3 ? "arm" : "leg",
                                i % 2 ? "cancer" : "benign", 130 + 5 * z + 9 * random.normal(),
                                30 * std::exp(random.normal() - z / 2));
        }
        options.insert(options.begin(), {"new", project, "--force", "--data", folder.write("c.csv", text)});
        return runHunch(options);
    }

    /// The coefficient of ten years, on the model's own scale.
    double perDecade(const std::string &learner) const
    {
        const ProgramRun run = runHunch({"model", project, "--learner", learner, "--json"});
        const Json model = valueOf(parseJson(run.out));
        for (const Json &term : model.at("terms")) {
            if (term.at("feature") == "age")
                return 10 * term.at("coefficient").get<double>();
        }
        return 0;
    }

    const ScratchFolder folder;
    const Path project = folder / "p.hunch";
};

TEST_F(ExpertsOnTheCommandLine, ANarrowEffectIsTheCoefficientForEveryKindOfOutcome)
{
    const Path ratio = folder.write("r.csv", "feature,ratio,per,low,high\nage,2,10,1.9,2.1\n");
    const Path difference = folder.write("d.csv", "feature,difference,per,low,high\nage,4,10,3.8,4.2\n");
    ASSERT_EQ(
        make(20, {"--target", "dx", "--ignore", "pressure", "--ignore", "months", "--importance", ratio})
            .exitCode,
        0);
    EXPECT_NEAR(perDecade("logistic"), std::log(2), 0.25);
    ASSERT_EQ(make(20, {"--target", "dx", "--time", "months", "--ignore", "pressure", "--importance", ratio})
                  .exitCode,
              0);
    EXPECT_NEAR(perDecade("cox"), std::log(2), 0.25);
    std::vector<std::string> ofNumber{"--target", "pressure", "--outcome", "number",       "--ignore",
                                      "dx",       "--ignore", "months",    "--importance", difference};
    ASSERT_EQ(make(20, ofNumber).exitCode, 0);
    EXPECT_NEAR(perDecade("linear"), 4, 1);
    ofNumber.back() = ratio;
    EXPECT_TRUE(mentions(make(20, ofNumber).err, {"r.csv", "line 2", "as a difference"}));
}

TEST_F(ExpertsOnTheCommandLine, AnExpectedShareDrawsTheRisksTowardsIt)
{
    const Path model = folder / "m.hunch-model";
    const auto riskExpecting = [&](const std::string &share, std::vector<std::string> options,
                                   const std::string &column) {
        options.insert(options.end(), {"--target", "dx", "--ignore", "pressure", "--importance",
                                       folder.write("s.csv", "feature,share\ndx," + share + "\n")});
        EXPECT_EQ(make(20, options).exitCode, 0);
        EXPECT_EQ(runHunch({"train", project, "--out", model}).exitCode, 0);
        const auto lines =
            splitList(runHunch({"predict", model, folder.write("n.csv", "age,site\n60,arm\n")}).out, '\n');
        return parseNumber(splitList(lines.at(1)).at(findName(splitList(lines[0]), column).value())).value();
    };
    EXPECT_LT(riskExpecting("5%", {"--ignore", "months"}, "p(cancer)") + 0.05,
              riskExpecting("0.9", {"--ignore", "months"}, "p(cancer)"));
    EXPECT_LT(riskExpecting("5%", {"--time", "months"}, "risk") + 0.05,
              riskExpecting("0.9", {"--time", "months"}, "risk"));
}

TEST_F(ExpertsOnTheCommandLine, TheCasesTrustTheSoundAuthor)
{
    const std::string sound = folder.write("a.csv", "feature,value,ratio,per\nage,,3,10\nsite,head,2,\n");
    const std::string wrong = folder.write("b.csv", "feature,importance,direction\nage,1,lowers\n");
    const ProgramRun made =
        make(40, {"--target", "dx", "--ignore", "pressure", "--ignore", "months", "--importance",
                  "Ann=" + sound, "--importance", "Bo=" + wrong, "--rules",
                  "Cy=" + folder.write("c.rules", "cancer :- age > 60.").string()});
    ASSERT_EQ(made.exitCode, 0) << made.err;
    EXPECT_TRUE(mentions(runHunch({"importance", project, "--json"}).out, {"site = head, against the rest"}));
    EXPECT_TRUE(mentions(runHunch({"importance", project, "--author", "bo"}).out, {"age,1,lowers"}));
    EXPECT_TRUE(mentions(runHunch({"importance", project, "--author", "Di"}).err, {"Ann, Bo and Cy"}));
    EXPECT_EQ(runHunch({"rules", project}).exitCode, 0);

    const Json audit = valueOf(parseJson(runHunch({"audit", project, "--learner", "logistic", "--sizes", "20",
                                                   "--repeats", "2", "--set", "compare.repeats=1", "--json"})
                                             .out));
    EXPECT_EQ(audit.at("trust").at(1).at("author"), "Bo");
    EXPECT_GT(audit["trust"][0]["chance"], audit["trust"][1]["chance"]);
    EXPECT_EQ(audit.at("differences").at(0).at(0), "Direction of age");
    const std::string key = audit.at("disagreements").at(0).at("key");
    EXPECT_EQ(audit["disagreements"][0]["author"], "Bo") << key;
    EXPECT_EQ(runHunch({"audit", project, "--accept", "1"}).exitCode, 0);
    EXPECT_TRUE(mentions(runHunch({"importance", project, "--author", "Bo"}).out, {"age,1,raises,cases"}));

    EXPECT_TRUE(
        mentions(make(40, {"--target", "dx", "--importance", "A=" + sound, "--importance", "a=" + wrong}).err,
                 {"twice"}));
}

TEST_F(ExpertsOnTheCommandLine, RulesThatCannotBeUsedTogetherAreRefused)
{
    std::string text = "age,y\n";
    for (int i = 0; i < 40; ++i)
        text += fmt::format("{},{}\n", 40 + i * 7 % 31, i % 2 ? "yes" : "no");
    const auto newWith = [&](const char *rule) {
        return runHunch({"new", project, "--force", "--data", folder.write("c.csv", text), "--target", "y",
                         "--rules", "Ann=" + folder.write("a.rules", "cancer :- age > 60.").string(),
                         "--rules", "Bo=" + folder.write("b.rules", rule).string()});
    };
    EXPECT_EQ(newWith("cancer :- age > 50.").exitCode, 0);
    EXPECT_TRUE(mentions(newWith("ill :- age > 50.").err, {"All authors together", "names no class"}));
}

} // namespace
} // namespace hunch::test
