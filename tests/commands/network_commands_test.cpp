#include "core/base/files.h"
#include "core/bayesnet/network_files.h"
#include "tests/commands/printed_json.h"
#include "tests/support/clinic_table.h"
#include "tests/support/example_networks.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class NetworkCommands : public testing::Test
{
protected:
    void SetUp() override
    {
        Network network = screeningNetwork();
        network.nodes[0].confidence = {50};
        Notices notices;
        valueOf(writeNetwork(network, file, notices));
    }

    ScratchFolder folder;
    std::string file = folder / "screening.net";
};

TEST_F(NetworkCommands, QueryGivesPosteriorsAndWhatTheyDependOn)
{
    const Json answer = printedJson({"query", file, "--given", "test=Positive", "--node", "Disease",
                                     "--intervals", "--next", "--sensitivity", "yes"});
    EXPECT_EQ(answer["nodes"], 3);
    EXPECT_EQ(answer["arcs"], 2);
    EXPECT_NEAR(answer["posteriors"]["Disease"]["yes"], 1.0 / 3, 1e-12);
    EXPECT_LT(answer["intervals"]["Disease"]["yes"][0], 0.2);
    EXPECT_EQ(answer["next"][0]["node"], "Fever");
    EXPECT_EQ(answer["sensitivity"].size(), 3);
}

TEST_F(NetworkCommands, QueryNamesWhatIsWrong)
{
    const ProgramRun impossible = runHunch({"query", file, "--given", "Disease=no", "--given", "Fever=yes"});
    EXPECT_EQ(impossible.exitCode, 1);
    EXPECT_TRUE(mentions(impossible.err, {"impossible", "Fever = yes"}));
    EXPECT_TRUE(mentions(runHunch({"query", file, "--given", "Fevr=yes"}).err, {"Did you mean \"Fever\""}));
    EXPECT_TRUE(mentions(runHunch({"query", file, "--given", "Fever=high"}).err, {"high", "yes and no"}));
    EXPECT_EQ(runHunch({"query", file, "--given", "Fever"}).exitCode, 2);
}

TEST_F(NetworkCommands, QueryScoresCasesInOrderWithBlanks)
{
    const std::string cases =
        folder.write("cases.csv", "id,Fever,Test,Disease\n1,,positive,\n2,yes,negative,no\n3,?,,\n");
    const ProgramRun ran = runHunch({"query", file, "--cases", cases, "--node", "Disease"});
    EXPECT_EQ(ran.out, "p(Disease=yes),p(Disease=no)\n0.333333333,0.666666667\n,\n0.1,0.9\n");
    EXPECT_TRUE(mentions(ran.err, {"rules out 1 case", "line 3"}));
    const ProgramRun stray = runHunch(
        {"query", file, "--cases", folder.write("bad.csv", "Fever,Test\nyes,positive\nno,unclear\n")});
    EXPECT_EQ(stray.exitCode, 1);
    EXPECT_TRUE(mentions(stray.err, {"line 3", "unclear"}));
}

TEST_F(NetworkCommands, ConvertKeepsTheAnswersAndSaysWhatItLoses)
{
    for (const std::string ending : {"bif", "xml", "xdsl"}) {
        const std::string copy = folder / ("copy." + ending);
        EXPECT_TRUE(mentions(runHunch({"convert", file, copy}).err, {"cannot hold the counts"}));
        EXPECT_EQ(printedJson({"query", copy})["posteriors"], printedJson({"query", file})["posteriors"]);
    }
    EXPECT_EQ(runHunch({"convert", file, folder / "copy.doc"}).exitCode, 2);
    EXPECT_EQ(runHunch({"convert", file, file}).exitCode, 2);
}

TEST_F(NetworkCommands, SampledCasesTeachAFlatNetworkTheTruth)
{
    const std::string cases = folder / "cases.csv";
    const std::string project = folder / "p.hunch";
    const std::string model = folder / "p.model";
    ASSERT_EQ(runHunch({"sample", file, "--cases", "5000", "--out", cases}).exitCode, 0);
    ASSERT_EQ(runHunch({"new", project, "--data", cases, "--target", "Disease", "--network", file}).exitCode,
              0);
    ASSERT_EQ(runHunch({"train", project, "--learner", "network-plain", "--out", model}).exitCode, 0);
    const Json scored =
        printedJson({"predict", model, folder.write("new.csv", "Test,Fever\npositive,\nnegative,no\n")});
    EXPECT_NEAR(scored["predictions"][0]["p(yes)"], 1.0 / 3, 0.04);
}

TEST_F(NetworkCommands, TheOvarianNetworkNeedsNoCaseAndNoManualStep)
{
    SKIP_WITHOUT_CORPUS();
    const std::string project = folder / "ovarian.hunch";
    const Path clinical = corpusFolder() / "clinical";
    ASSERT_EQ(runHunch({"new", project, "--data", clinical / "ovarian-soochow.xlsx", "--target", "TYPE",
                        "--network", clinical / "ovarian-textbook.net"})
                  .exitCode,
              0);
    const Json curve =
        printedJson({"curve", project, "--learners", "network", "--sizes", "0", "--repeats", "1"});
    EXPECT_NEAR(curve["learners"]["network"]["error"][0], 0.16, 0.015);
}

TEST(AuditCommand, ListsAMistakeAndTakesADecisionOnIt)
{
    const ScratchFolder folder;
    const std::string project = folder / "clinic.hunch";
    ASSERT_EQ(
        runHunch({"new", project, "--data", folder.write("clinic.csv", clinicTable(300)), "--target", "state",
                  "--rules", folder.write("clinic.rules", "ill :- marker > 1.2.\nwell :- marker > 2.\n")})
            .exitCode,
        0);
    const Json audit = printedJson({"audit", project, "--sizes", "10,20", "--repeats", "2"});
    EXPECT_EQ(audit["error"]["shuffled"].size(), 2);
    EXPECT_TRUE(audit["sources"].contains("rules"));
    ASSERT_EQ(audit["disagreements"].size(), 1);
    EXPECT_EQ(audit["disagreements"][0]["item"], "2");

    EXPECT_EQ(runHunch({"audit", project, "--accept", "2"}).exitCode, 2);
    EXPECT_EQ(runHunch({"audit", project, "--accept", "1"}).exitCode, 0);
    const Json after = printedJson({"audit", project, "--sizes", "10,20", "--repeats", "2"});
    EXPECT_TRUE(after["disagreements"].empty());
    EXPECT_EQ(after["error"], audit["error"]);
}

TEST_F(NetworkCommands, FindingsMayBeNegativeOrUncertain)
{
    const Json answer =
        printedJson({"query", file, "--given", "Test!=negative", "--likelihood", "Fever=3,1", "--explain"});
    EXPECT_EQ(answer["nodes"], 3);
    EXPECT_NEAR(answer["posteriors"]["Disease"]["yes"], 0.5, 1e-12);
    EXPECT_EQ(answer["explanation"]["states"]["Disease"], "no");
    EXPECT_TRUE(mentions(runHunch({"query", file, "--likelihood", "Fever=1"}).err, {"each of its states"}));
}

TEST_F(NetworkCommands, ArcsAreLearnedAndAModelIsANetwork)
{
    const std::string cases = folder / "cases.csv";
    const std::string project = folder / "cases.hunch";
    const std::string learned = folder / "learned.dne";
    printedJson({"sample", file, "--cases", "600", "--out", cases});
    printedJson({"new", project, "--data", cases, "--target", "Disease"});
    const Json found = printedJson({"learn-network", project, "--out", learned, "--tiers",
                                    "Disease;Test,Fever", "--require", "Disease>Test"});
    ASSERT_EQ(found["proposed"].size(), 1);
    EXPECT_EQ(found["proposed"][0]["to"], "Fever");
    EXPECT_EQ(printedJson({"query", learned})["arcs"], 2);

    const std::string informed = folder / "informed.hunch";
    const std::string model = folder / "network.hunch-model";
    printedJson({"new", informed, "--data", cases, "--target", "Disease", "--network", file});
    printedJson({"train", informed, "--learner", "network", "--out", model});
    EXPECT_EQ(printedJson({"query", model})["counts"]["Disease"][0], 650);
}

TEST_F(NetworkCommands, TiersMayNameAConstantColumn)
{
    const std::string cases = folder / "constant.csv";
    const std::string project = folder / "constant.hunch";
    std::string text = "Site,Sign,Disease\n";
    for (int row = 0; row < 60; ++row)
        text +=
            fmt::format("here,{},{}\n", row % 2 || row % 10 == 0 ? "seen" : "unseen", row % 2 ? "yes" : "no");
    valueOf(writeFile(cases, text));
    printedJson({"new", project, "--data", cases, "--target", "Disease"});
    const std::string out = folder / "constant.net";
    const Json found = printedJson(
        {"learn-network", project, "--out", out, "--tiers", "Site;Disease;Sign", "--forbid", "Site>Sign"});
    EXPECT_EQ(found["proposed"].at(0)["from"], "Disease");
    EXPECT_TRUE(mentions(runHunch({"learn-network", project, "--out", out, "--tiers", "Sight"}).err,
                         {"no node \"Sight\""}));
}

} // namespace
} // namespace hunch::test
