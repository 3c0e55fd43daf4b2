#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

// Slips that are easy to make, and that must not end in a wrong answer or a lost file.

namespace hunch::test {
namespace {

class Safeguards : public testing::Test
{
protected:
    /// A high marker means cancer. `more` is appended to the header, and `cells` to each row.
    void writeCases(int benign, int cancers, const std::string &more = "", const std::string &cells = "")
    {
        std::string text = "Marker,Site,Diagnosis" + more + "\n";
        for (int i = 0; i < benign + cancers; ++i)
            text += fmt::format("{}.5,{},{}{}\n", i < benign ? i % 9 : 20 + i % 9, i % 2 ? "grün" : "rot",
                                i < benign ? "benign" : "cancer", cells);
        folder.write("cases.csv", text);
    }

    ProgramRun make(std::vector<std::string> options = {})
    {
        options.insert(options.begin(),
                       {"new", project, "--force", "--data", folder / "cases.csv", "--target", "Diagnosis"});
        return runHunch(options);
    }

    void SetUp() override { writeCases(20, 10); }

    ScratchFolder folder;
    const Path project = folder / "study.hunch";
    const Path model = folder / "study.model";
};

TEST_F(Safeguards, ThePositiveClassStaysWhenAddedCasesMakeItTheCommoner)
{
    make();
    writeCases(20, 40, ",Died", ",1");
    const ProgramRun run = runHunch(
        {"compare", project, "--learners", "logistic", "--repeats", "1", "--table", folder / "t.csv"});
    EXPECT_TRUE(mentions(contentsOf(folder / "t.csv"), {"Positive class", ",cancer"}));
    EXPECT_TRUE(mentions(run.err, {"\"Died\" is left out", "new in the data"}));
}

TEST_F(Safeguards, NoOutputReplacesAnInputOrAProject)
{
    make();
    runHunch({"train", project, "--learner", "logistic", "--out", model});
    const Path first = folder.write("first.csv", contentsOf(folder / "cases.csv"));
    const Path other = folder.write("other.hunch", "kept");
    EXPECT_EQ(runHunch({"predict", model, first, folder / "cases.csv", "--out", first}).exitCode, 2);
    EXPECT_EQ(runHunch({"train", project, "--learner", "logistic", "--out", other}).exitCode, 2);
    const std::string testOnFirst = "compare.test-file=" + first.string();
    EXPECT_EQ(runHunch({"compare", project, "--set", testOnFirst, "--table", first}).exitCode, 2);
    EXPECT_EQ(contentsOf(first), contentsOf(folder / "cases.csv"));
    EXPECT_EQ(contentsOf(other), "kept");
}

TEST_F(Safeguards, ScoringNamesEmptyRowsAndKeepsItsColumnsApart)
{
    make();
    runHunch({"train", project, "--learner", "logistic", "--out", model});
    const ProgramRun run = runHunch(
        {"predict", model, folder.write("new.csv", "Marker,Site,prediction\n1,rot,x\n,,\n25,rot,y\n")});
    EXPECT_TRUE(run.out.starts_with("prediction (as given),prediction,")) << run.out;
    EXPECT_TRUE(mentions(run.out, {"no value is given"}));
}

TEST_F(Safeguards, AMisspeltClassIsNotTakenForTheOtherOne)
{
    const ProgramRun run = make({"--rules", folder.write("r.rules", "bening :- Marker < 10.")});
    EXPECT_TRUE(mentions(run.err, {"Did you mean \"benign\""}));
    EXPECT_EQ(run.err.find("taken to mean"), std::string::npos);
}

TEST_F(Safeguards, ImportanceWordsKeepTheirValueAndRanksAreRefused)
{
    make({"--importance", folder.write("i.csv", "feature,importance\nMarker,10\nSite,Medium\n")});
    EXPECT_TRUE(mentions(runHunch({"importance", project}).out, {"Marker,1,", "Site,0.7,"}));
    EXPECT_TRUE(mentions(
        make({"--importance", folder.write("i.csv", "Variable,Rank\nMarker,1\nSite,2\n")}).err, {"ranks"}));
}

TEST_F(Safeguards, ATestFileIsNotForcedIntoTheProjectsEncoding)
{
    const Path test = folder.write("test.csv", contentsOf(folder / "cases.csv"));
    std::string legacy = contentsOf(test);
    for (std::size_t at = 0; (at = legacy.find("ü")) != std::string::npos;)
        legacy.replace(at, 2, "\xfc");
    folder.write("cases.csv", legacy);
    ASSERT_EQ(make({"--encoding", "windows-1252"}).exitCode, 0);
    const ProgramRun run = runHunch({"compare", project, "--learners", "logistic", "--test-file", test});
    EXPECT_TRUE(mentions(run.err, {"30 test cases have the very inputs"}));
}

TEST_F(Safeguards, TwoFoldsThatTieByChanceProveNothing)
{
    for (const char *seed : {"5", "7", "12"}) {
        const ProgramRun run = runHunch({"compare", sourceFolder() / "sample_projects/playing.hunch",
                                         "--learners", "logistic-plain,naive-bayes-plain", "--folds", "2",
                                         "--repeats", "1", "--seed", seed, "--json"});
        EXPECT_GT(
            Json::parse(run.out)["learners"]["logistic-plain"]["pValues"]["naive-bayes-plain"].get<double>(),
            0.05);
    }
}

TEST_F(Safeguards, ACaseWithNoFindingKeepsItsRowAndAgrumsTablesTheirOrder)
{
    const Path network = folder.write("n.xdsl", R"(<smile><nodes>
        <cpt id="A"><state id="y"/><state id="n"/><probabilities>0.5 0.5</probabilities></cpt>
        <cpt id="B"><state id="y"/><state id="n"/><probabilities>0.5 0.5</probabilities></cpt>
        <cpt id="C"><state id="y"/><state id="n"/><parents>A B</parents>
        <probabilities>1 0 0.75 0.25 0.25 0.75 0 1</probabilities></cpt>
        </nodes><extensions><genie app="aGrUM 2.3.2"/></extensions></smile>)");
    const ProgramRun run = runHunch(
        {"query", network, "--node", "C", "--cases", folder.write("f.csv", "A,B\nn,y\n,\ny,y\n,\n")});
    EXPECT_EQ(run.out, "p(C=y),p(C=n)\n0.75,0.25\n0.5,0.5\n1,0\n0.5,0.5\n");
}

TEST_F(Safeguards, TrainDrawsTheViewThatIsAskedFor)
{
    make();
    runHunch({"train", project, "--learner", "iann", "--out", model, "--show", "stated", "--figure",
              folder / "f.csv"});
    EXPECT_TRUE(mentions(contentsOf(folder / "f.csv"), {"Stated", "Marker"}));
}

} // namespace
} // namespace hunch::test
