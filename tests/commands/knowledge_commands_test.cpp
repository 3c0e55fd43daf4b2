#include "core/base/text.h"
#include "tests/commands/printed_json.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <span>

namespace hunch::test {
namespace {

ProgramRun newUciProject(const Path &project, const std::string &name, const std::string &firstPosition)
{
    const Path stem = corpusFolder() / "dna" / name;
    return runHunch({"new", project, "--data", stem.string() + ".data", "--target", "1", "--positive",
                     name == "splice" ? "EI" : "+", "--first-position", firstPosition, "--rules",
                     stem.string() + ".theory"});
}

TEST(KnowledgeCommands, TheUciSpliceTheoryLoadsAsItIsAndSetsThePublishedRanking)
{
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    const ProgramRun made = newUciProject(folder / "splice.hunch", "splice", "-30");
    ASSERT_EQ(made.exitCode, 0) << made.err;
    EXPECT_TRUE(mentions(made.err, {"\"IE-stop\"", "IE-stop1", "IE-stop9"}));
    const Json rules = printedJson({"rules", folder / "splice.hunch"});
    EXPECT_EQ(rules["rules"][0]["rightly"], 31);
    EXPECT_EQ(rules["betterShift"], 0);

    const Json importances = printedJson({"importance", folder / "splice.hunch"})["importances"];
    const std::vector<std::string> lines =
        splitList(contentsOf(corpusFolder() / "dna/splice-importance.csv"), '\n');
    ASSERT_EQ(lines.size(), 61);
    for (const std::string &line : std::span(lines).subspan(1))
        EXPECT_EQ(importances.at(splitList(line)[0]), *parseNumber(splitList(line)[1])) << line;
}

TEST(KnowledgeCommands, TheUciPromoterTheoryMatchesNoCaseExactly)
{
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    ASSERT_EQ(newUciProject(folder / "promoters.hunch", "promoters", "-50").exitCode, 0);
    const Json rules = printedJson({"rules", folder / "promoters.hunch"})["rules"];
    EXPECT_EQ(rules.size(), 14);
    EXPECT_EQ(rules[0]["fires"], 0);
}

TEST(KnowledgeCommands, IannBeatsBackpropagationOnSplice)
{
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    ASSERT_EQ(newUciProject(folder / "splice.hunch", "splice", "-30").exitCode, 0);
    const Json scores = printedJson({"compare", folder / "splice.hunch", "--learners", "iann,backprop",
                                     "--cases", "1007", "--folds", "10", "--repeats", "30"})["learners"];
    EXPECT_GE(scores["iann"]["accuracy"], 0.938);
    EXPECT_GE(scores["iann"]["accuracy"].get<double>() - scores["backprop"]["accuracy"].get<double>(),
              0.0025);
}

TEST(KnowledgeCommands, IannGivesTheSameCurveOnOneThreadOrTwo)
{
    const auto curve = [](const std::string &threads) {
        return printedJson({"curve", sourceFolder() / "sample_projects/promoters.hunch", "--learners",
                            "iann,kbann", "--sizes", "10,40", "--repeats", "4", "--threads",
                            threads})["learners"];
    };
    EXPECT_EQ(curve("1"), curve("2"));
}

} // namespace
} // namespace hunch::test
