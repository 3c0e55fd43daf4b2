#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <array>

namespace hunch::test {
namespace {

class KnowledgeMeaning : public testing::Test
{
protected:
    /// No column but `stage` is related to the outcome, and that only if `byStage`. The first class is rarer.
    void writeCases(const std::array<std::string, 2> &classes, bool byStage = false)
    {
        std::string text = "ecg,sex,smoker,rash,stage,pain,dx\n";
        for (int i = 0; i < 120; ++i) {
            const int stage = i % 4;
            text += fmt::format("{},{},{},{},{},{},{}\n", i % 2 ? "normal" : "abnormal",
                                i / 2 % 2 ? "F" : "M", i / 4 % 2 ? "no" : "yes", i / 60 ? "none" : "mild",
                                std::array{"I", "II", "III", "IV"}[byStage ? stage : i / 5 % 4],
                                std::array{"sharp", "dull", "crushing"}[i % 3],
                                classes[byStage ? stage >= 2 : i % 5 >= 2]);
        }
        folder.write("cases.csv", text);
    }

    ProgramRun make(std::vector<std::string> options)
    {
        options.insert(options.begin(),
                       {"new", project, "--data", folder / "cases.csv", "--target", "dx", "--force"});
        return runHunch(options);
    }

    ProgramRun makeWith(const std::string &option, const std::string &file, const std::string &text)
    {
        return make({option, folder.write(file, text)});
    }

    static testing::AssertionResult refuses(const ProgramRun &run,
                                            std::initializer_list<std::string_view> parts)
    {
        return run.exitCode == 0 ? testing::AssertionFailure() << "it succeeded" : mentions(run.err, parts);
    }

    /// The chance of "cancer" for each row of `ecg,sex,smoker,rash,stage,pain`.
    std::vector<double> risks(const std::string &learner, const std::string &rows)
    {
        const Path model = folder / (learner + ".model");
        const ProgramRun trained = runHunch({"train", project, "--learner", learner, "--out", model});
        EXPECT_EQ(trained.exitCode, 0) << trained.err;
        const ProgramRun run =
            runHunch({"predict", model, folder.write("new.csv", "ecg,sex,smoker,rash,stage,pain\n" + rows)});
        const std::vector<std::string> lines = splitList(run.out, '\n');
        const std::vector<std::string> header = splitList(lines.at(0));
        const auto column = std::ranges::find(header, "p(cancer)") - header.begin();
        std::vector<double> found;
        for (std::size_t line = 1; line < lines.size(); ++line)
            found.push_back(parseNumber(splitList(lines[line]).at(column)).value());
        return found;
    }

    const ScratchFolder folder;
    const Path project = folder / "p.hunch";
};

TEST_F(KnowledgeMeaning, ADirectionSpeaksOfTheValueThatWasMeant)
{
    writeCases({"benign", "cancer"});
    const ProgramRun made =
        makeWith("--importance", "list.csv",
                 "feature,value,importance,direction\necg,,high,raises\nsex,F,high,raises\n"
                 "pain,dull,high,raises\nstage,,high,lowers\n");
    ASSERT_EQ(made.exitCode, 0) << made.err;
    EXPECT_TRUE(mentions(runHunch({"importance", project}).out,
                         {"ecg,1,raises,list,,abnormal", "sex,1,raises,list,,F", "stage,1,lowers,list,,IV"}));
    const std::vector<double> risk = risks(
        "logistic", "normal,M,no,none,IV,sharp\nabnormal,M,no,none,IV,sharp\nnormal,F,no,none,IV,sharp\n"
                    "normal,M,no,none,IV,dull\nnormal,M,no,none,I,sharp\n");
    for (int row = 1; row < 5; ++row)
        EXPECT_GT(risk.at(row), risk.at(0)) << row;
}

TEST_F(KnowledgeMeaning, WhatCannotBeUsedIsRefusedWithTheLikelyWord)
{
    writeCases({"benign", "cancer"});
    const auto list = [&](const std::string &row) {
        return makeWith("--importance", "list.csv", "feature,importance,direction,value\necg,high,,\n" + row);
    };
    EXPECT_TRUE(refuses(list("sex,high,raises,\n"), {"line 3", "F and M"}));
    EXPECT_TRUE(refuses(list("rash,high,raises,mlid\n"), {"line 3", "Did you mean \"mild\""}));
    EXPECT_TRUE(refuses(list("smokr,high,raises,\n"), {"line 3", "Did you mean \"smoker\""}));
    const auto rules = [&](const std::string &text) { return makeWith("--rules", "r.rules", "\n" + text); };
    EXPECT_TRUE(refuses(rules("malignant :- smoker."), {"line 2", "names no class", "benign and cancer"}));
    EXPECT_TRUE(refuses(rules("healthy :- sex = F."), {"line 2", "names no class"}));
    EXPECT_TRUE(refuses(rules("benigm :- sex = F."), {"line 2", "Did you mean \"benign\""}));
    EXPECT_TRUE(refuses(rules("cancer :- smokr, sex = M."), {"line 2", "Did you mean \"smoker\""}));
    EXPECT_TRUE(refuses(rules("cancer :- sex = male."), {"line 2", "F and M"}));
    EXPECT_TRUE(refuses(rules("cancer :- pain >= dull."), {"line 2", "--order"}));
    EXPECT_TRUE(refuses(makeWith("--network", "n.bif",
                                 "network n {}\nvariable dx { type discrete [2] {benign, malignant}; }\n"
                                 "probability (dx) { table 0.5, 0.5; }\n"),
                        {"no state for \"cancer\""}));

    ASSERT_EQ(rules("dx :- smoker.").exitCode, 0);
    Json saved = valueOf(parseJson(contentsOf(project)));
    saved["knowledge"].back()["content"] = {"cancer :- smokr."};
    folder.write("p.hunch", saved.dump());
    EXPECT_TRUE(refuses(runHunch({"train", project, "--out", folder / "m.model"}), {"line 1", "smoker"}));
    for (const char *command : {"compare", "curve", "audit"})
        EXPECT_TRUE(refuses(runHunch({command, project}), {"line 1", "smoker"})) << command;
}

TEST_F(KnowledgeMeaning, KnowledgeNeverRestsOnRarityAlone)
{
    writeCases({"B", "M"});
    const Path rules = folder.write("r.rules", "malignant :- smoker.");
    EXPECT_EQ(make({}).exitCode, 0);
    EXPECT_EQ(makeWith("--rules", "m.rules", "M :- smoker.").exitCode, 0);
    EXPECT_TRUE(refuses(make({"--rules", rules}), {"--positive"}));
    EXPECT_TRUE(refuses(makeWith("--importance", "l.csv", "feature,importance,direction\necg,high,raises\n"),
                        {"--positive"}));
    EXPECT_EQ(make({"--rules", rules, "--positive", "M"}).exitCode, 0);
    writeCases({"0", "1"});
    EXPECT_EQ(valueOf(parseJson(make({"--rules", rules, "--json"}).out))["positive"], "1");
    EXPECT_TRUE(refuses(makeWith("--rules", "h.rules", "healthy :- smoker."), {"names no class"}));
}

TEST_F(KnowledgeMeaning, AValueThatNoCaseHasIsKnownToTheModel)
{
    writeCases({"benign", "cancer"});
    const std::string rows = "normal,M,no,purpuric,I,dull\nnormal,M,no,none,I,dull\n";
    ASSERT_EQ(makeWith("--network", "n.bif",
                       "network n {}\nvariable dx { type discrete [2] {cancer, benign}; }\n"
                       "variable rash { type discrete [3] {none, mild, purpuric}; }\n"
                       "probability (dx) { table 0.2, 0.8; }\n"
                       "probability (rash | dx) { (cancer) 0.5, 0.4, 0.1; (benign) 0.7, 0.2999, 0.0001; }\n")
                  .exitCode,
              0);
    EXPECT_GT(risks("network", rows).at(0), 0.95);
    const ProgramRun made = makeWith("--rules", "r.rules", "cancer :- rash = purpuric.");
    EXPECT_TRUE(mentions(made.err, {"No case has", "purpuric"}));
    const std::vector<double> risk = risks("kbann", rows);
    EXPECT_GT(risk.at(0), risk.at(1));
}

TEST_F(KnowledgeMeaning, OrderedCategoriesAreShownComparedAndLearnedInOrder)
{
    writeCases({"benign", "cancer"}, true);
    const Path cases = folder / "cases.csv";
    const std::string order = "pain=dull,sharp,crushing";
    EXPECT_TRUE(mentions(runHunch({"describe", cases, "--order", order}).out,
                         {"ordered", "none (60) < mild (60)", "dull (40) < sharp (40) < crushing (40)"}));
    EXPECT_TRUE(
        refuses(runHunch({"describe", cases, "--order", "pain=dull,sharp"}), {"no place", "crushing"}));
    const ProgramRun made =
        make({"--order", order, "--ignore", "sex", "--rules",
              folder.write("r.rules", "cancer :- stage >= III.\nbenign :- pain < crushing.")});
    ASSERT_EQ(made.exitCode, 0) << made.err;
    const Json counts = valueOf(parseJson(runHunch({"rules", project, "--json"}).out))["rules"];
    EXPECT_EQ(counts[0]["fires"], 60);
    EXPECT_EQ(counts[0]["rightly"], 60);
    EXPECT_EQ(counts[1]["fires"], 80);
    const ProgramRun derived =
        runHunch({"describe", cases, "--order", order, "--derive", "bad = pain >= sharp", "--json"});
    EXPECT_NEAR(valueOf(parseJson(derived.out))["columns"].back()["mean"].get<double>(), 2.0 / 3, 1e-9);
    for (const char *learner : {"logistic", "boosted-trees", "knn", "kbann", "iann"}) {
        const std::vector<double> risk =
            risks(learner, "normal,M,no,none,II,dull\nabnormal,M,no,none,III,dull\n");
        EXPECT_LT(risk.at(0), 0.5) << learner;
        EXPECT_GT(risk.at(1), 0.5) << learner;
    }
}

TEST_F(KnowledgeMeaning, AProjectOfFormatOneKeepsItsMeaningAndShowsIt)
{
    writeCases({"benign", "cancer"});
    folder.write("p.hunch",
                 R"({"format": "Hunch project", "version": 1, "data": {"files": [{"path": "cases.csv"}]},
        "roles": {"outcome": "dx", "positive": "benign"}, "knowledge": {"rules": [], "importances": {
        "ecg": {"value": 1, "direction": "raises"}, "rash": {"value": 1, "direction": "raises"}}}})");
    EXPECT_TRUE(mentions(runHunch({"importance", project}).out,
                         {"ecg,1,raises,user,,normal", "rash,1,raises,user,,none"}));
    const std::vector<double> risk =
        risks("logistic", "normal,M,no,none,I,dull\nabnormal,M,no,none,I,dull\n");
    EXPECT_LT(risk.at(0), risk.at(1));
}

} // namespace
} // namespace hunch::test
