#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/patients.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <regex>

namespace hunch {
namespace {

using test::mentions;
using test::runHunch;

class ModelCommands : public testing::Test
{
protected:
    test::ProgramRun runNew(std::vector<std::string> more = {}) const
    {
        more.insert(more.begin(), {"new", project, "--data", cases, "--target", "outcome"});
        return runHunch(more);
    }

    test::ScratchFolder folder;
    Path cases = folder.write("cases.csv", test::patientsCsv(100));
    Path project = folder / "p.hunch";
    Path model = folder / "m.hunch-model";
};

TEST_F(ModelCommands, GoFromDataToPredictionsInInputOrder)
{
    const auto made = runNew({"--seal", "--rules", folder.write("r.rules", "cancer :- marker > 62.")});
    ASSERT_EQ(made.exitCode, 0) << made.err;
    EXPECT_TRUE(mentions(made.err, {"cancer", "positive"}));
    const auto trained =
        runHunch({"train", project, "--learner", "iann", "--set", "iann.hidden=5", "--out", model, "--json"});
    ASSERT_EQ(trained.exitCode, 0) << trained.err;
    EXPECT_EQ(Json::parse(trained.out).at("cases"), 100);

    const auto scored = runHunch({"predict", model,
                                  folder.write("new.csv", "noise,smoker,age,marker,patient_id\n"
                                                          "0,yes,60,85,Z9\n0,never,50,40,A1\n")});
    const std::vector<std::string> lines = splitList(scored.out, '\n');
    ASSERT_EQ(lines.size(), 3U) << scored.err;
    EXPECT_TRUE(lines[0].starts_with("patient_id,prediction,p(benign),p(cancer)"));
    EXPECT_TRUE(lines[1].starts_with("Z9,cancer,"));
    EXPECT_TRUE(mentions(lines[2], {"A1,benign,", "never", "new to the model"}));
    for (const Path &file : {project, model})
        EXPECT_EQ(test::contentsOf(file).find("P1000"), std::string::npos) << file;
}

TEST_F(ModelCommands, SayWhatAModelRestsOnInWords)
{
    ASSERT_EQ(
        runNew({"--importance", folder.write("i.csv", "feature,importance\nmarker,1\nnoise,0.1\n")}).exitCode,
        0);
    const std::string said = runHunch({"train", project, "--out", model}).out;
    EXPECT_TRUE(mentions(said, {"It rests on", "the importances ("}));
    EXPECT_FALSE(mentions(said, {"share."}));
}

TEST(Manual, ListsEveryCommand)
{
    const std::string help = runHunch({"--help"}).out;
    const std::string manual = test::contentsOf(test::sourceFolder() / "docs/command-line.md");
    std::string manPage = test::contentsOf(test::sourceFolder() / "resources/desktop/hunch.1");
    std::erase(manPage, '\\');
    // Lines that are indented further carry on a description.
    const std::regex command("\n  ([a-z-]+)");
    const std::vector<std::string> names{
        std::sregex_token_iterator(help.begin() + long(help.find("\n  describe")), help.end(), command, 1),
        {}};
    ASSERT_GT(names.size(), 20);
    for (const std::string &name : names) {
        EXPECT_TRUE(mentions(manual, {"`" + name}));
        EXPECT_TRUE(mentions(manPage, {"fB" + name + "fR"}));
    }
}

TEST_F(ModelCommands, GiveTheSameModelOnAnyThreadsAndInAnyLocale)
{
    ASSERT_EQ(runNew().exitCode, 0);
    const auto modelWith = [&](const std::string &threads, const std::string &seed,
                               const std::string &locale) {
        EXPECT_EQ(runHunch({"train", project, "--out", model, "--threads", threads, "--seed", seed},
                           {"LC_ALL=" + locale})
                      .exitCode,
                  0);
        return test::contentsOf(model);
    };
    const std::string first = modelWith("1", "5", "C");
    EXPECT_TRUE(first == modelWith("2", "5", "de_DE.UTF-8"));
    EXPECT_FALSE(first == modelWith("2", "6", "C"));
}

TEST_F(ModelCommands, NameThePlaceAndTheCauseAndLeaveTheProjectAlone)
{
    ASSERT_EQ(runNew().exitCode, 0);
    const std::string before = test::contentsOf(project);
    const auto refused = [&](const test::ProgramRun &run, std::initializer_list<std::string_view> parts) {
        EXPECT_EQ(run.exitCode, 1);
        EXPECT_TRUE(mentions(run.err, parts));
    };
    refused(runNew(), {"p.hunch", "--force"});
    refused(runNew({"--force", "--rules", folder.write("r.rules", "% a rule\ncancer :- markr > 1.")}),
            {"r.rules", "line 2", "markr"});
    cases = folder / "absent.csv";
    refused(runNew({"--force"}), {"absent.csv"});
    cases = folder.write("ragged.csv", "a,b,outcome\n1,2,x\n3,4,y\n5,6,7,y\n8,9,x\n");
    refused(runNew({"--force"}), {"ragged.csv", "line 4"});
    cases = folder.write("same.csv", "a,outcome\n1,x\n2,x\n3,x\n");
    refused(runNew({"--force"}), {"outcome", "class"});
    EXPECT_EQ(runHunch({"train", project, "--out", project}).exitCode, 2);
    EXPECT_EQ(test::contentsOf(project), before);
}

TEST_F(ModelCommands, BadUsageExitsWithTwo)
{
    ASSERT_EQ(runNew().exitCode, 0);
    for (const std::vector<std::string> &wrong :
         std::vector<std::vector<std::string>>{{"--learner", "oracle"},
                                               {"--set", "iann.depth=3"},
                                               {"--set", "iann.epochs=many"},
                                               {"--threads", "0"},
                                               {"--fast"}}) {
        const auto run = runHunch({"train", project, "--out", model, wrong.front(), wrong.back()});
        EXPECT_EQ(run.exitCode, 2) << wrong.back();
        EXPECT_FALSE(run.err.empty());
    }
    EXPECT_TRUE(mentions(runHunch({"trian"}).err, {"train"}));
    EXPECT_TRUE(mentions(runHunch({}).err, {"display"}));
}

TEST_F(ModelCommands, InterruptionExitsWith130AndWritesNoModel)
{
    ASSERT_EQ(runNew().exitCode, 0);
    const auto run = runHunch({"train", project, "--learner", "iann", "--set", "iann.epochs=100000", "--set",
                               "iann.hidden=500,500", "--out", model},
                              {"timeout", "--preserve-status", "--signal=INT", "2"});
    EXPECT_EQ(run.exitCode, 130) << run.err;
    EXPECT_FALSE(std::filesystem::exists(model));
}

TEST(LearnersCommand, ListsEveryLearnerWithItsSettings)
{
    const Json learners = Json::parse(runHunch({"learners", "--json"}).out).at("learners");
    for (const char *id : {"blend", "iann", "backprop", "kbann", "c45", "knn", "svm", "logistic",
                           "naive-bayes", "boosted-trees", "network", "pooled-mlp", "prior-sample-mlp",
                           "prior-cost-mlp", "bayes-mlp", "bayes-mlp-plain"})
        EXPECT_TRUE(learners.contains(id)) << id;
    EXPECT_EQ(learners.at("iann").at("settings").at("epochs").at("default"), "100");
}

} // namespace
} // namespace hunch
