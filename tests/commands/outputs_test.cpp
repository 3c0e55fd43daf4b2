#include "core/project/project_file.h"
#include "core/table/data_source.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class Outputs : public testing::Test
{
protected:
    void SetUp() override
    {
        for (int i = 0; i < 30; ++i)
            patients += fmt::format("{}.5,{}\n", i + i % 2 * 9, i % 2 ? "ill" : "well");
        runHunch({"new", project, "--data", folder.write("cases.csv", patients), "--target", "Diagnosis",
                  "--positive", "ill", "--set", "train.learner=logistic", "--set",
                  "compare.learners=logistic", "--set", "compare.repeats=1"});
        ASSERT_EQ(runHunch({"train", project, "--out", model}).exitCode, 0);
    }

    ScratchFolder folder;
    std::string patients = "Marker,Diagnosis\n";
    const Path project = folder / "study.hunch";
    const Path model = folder / "study.hunch-model";
    const Path network =
        folder.write("odd.bif", "network odd {}\n"
                                "variable Sign { type discrete [ 2 ] { \"+cmd\", \"007\" }; }\n"
                                "probability ( Sign ) { table 0.5, 0.5; }\n");
};

TEST_F(Outputs, ReplaceTheirOwnKindButAnotherOnlyWhenForced)
{
    const std::vector<std::vector<std::string>> commands{
        {"train", project, "--out", folder / "other.txt"},
        {"predict", model, folder / "cases.csv", "--out", folder / "other.csv"},
        {"compare", project, "--table", folder / "other.csv"},
        {"compare", project, "--table", folder / "other.md"},
        {"compare", project, "--figure", folder / "other.csv"},
        {"sample", network, "--out", folder / "other.csv"}};
    for (const std::vector<std::string> &command : commands) {
        SCOPED_TRACE(command[0] + " " + command.back());
        const Path other = folder.write(Path(command.back()).filename(), patients);
        const ProgramRun refused = runHunch(command);
        EXPECT_EQ(refused.exitCode, 2);
        EXPECT_TRUE(mentions(refused.err, {other.string(), "--force"}));
        EXPECT_EQ(contentsOf(other), patients);
        std::vector<std::string> forced = command;
        forced.emplace_back("--force");
        EXPECT_EQ(runHunch(forced).exitCode, 0);
        EXPECT_NE(contentsOf(other), patients);
        EXPECT_EQ(runHunch(command).exitCode, 0);
    }
}

TEST_F(Outputs, OfAScanAreNotToldByAColumnOfLabels)
{
    const Path promoters = sourceFolder() / "sample_projects/promoters.csv";
    ASSERT_EQ(runHunch({"new", project, "--force", "--data", promoters, "--target", "class", "--label",
                        "promoter=site"})
                  .exitCode,
              0);
    ASSERT_EQ(runHunch({"train", project, "--learner", "naive-bayes", "--out", model}).exitCode, 0);
    const Path fasta = folder.write("s.fa", ">s\n" + std::string(80, 'A') + "\n");
    const Path other = folder.write("other.csv", "Marker,label\n1,ill\n2,well\n");
    EXPECT_EQ(runHunch({"scan", model, fasta, "--out", other}).exitCode, 2);
    // The first finds nothing.
    for (const char *threshold : {"1", "0.5", "0.5"})
        EXPECT_EQ(
            runHunch({"scan", model, fasta, "--threshold", threshold, "--out", folder / "hits.csv"}).exitCode,
            0);
}

TEST_F(Outputs, NeverShareAName)
{
    const ProgramRun run =
        runHunch({"compare", project, "--table", folder / "x.csv", "--figure", folder / "." / "x.csv"});
    EXPECT_TRUE(mentions(run.err, {"--figure and --table"}));
    EXPECT_EQ(runHunch({"train", project, "--out", folder / "x.csv", "--figure", folder / "x.csv"}).exitCode,
              2);
    EXPECT_FALSE(std::filesystem::exists(folder / "x.csv"));
}

TEST_F(Outputs, SpareTheTestFileOfAnExperiment)
{
    ProjectFile file = valueOf(readProject(project));
    file.project.experiments.push_back({"Elsewhere", "compare", {{"compare", {{"test-file", "test.csv"}}}}});
    valueOf(writeProject(project, file.project, file.record));
    const Path test = folder.write("test.csv", patients);
    EXPECT_EQ(runHunch({"compare", project, "--experiment", "1", "--table", test, "--force"}).exitCode, 2);
    EXPECT_EQ(contentsOf(test), patients);
}

TEST_F(Outputs, HoldWhatTheirEndingSays)
{
    EXPECT_EQ(runHunch({"train", project, "--out", folder / "new.csv"}).exitCode, 2);
    EXPECT_EQ(runHunch({"predict", model, folder / "cases.csv", "--out", folder / "new.pdf"}).exitCode, 2);
    EXPECT_EQ(
        runHunch({"new", folder / "new.xlsx", "--data", folder / "cases.csv", "--target", "2"}).exitCode, 2);

    runHunch({"sample", network, "--cases", "40", "--out", folder / "s.xlsx"});
    EXPECT_TRUE(contentsOf(folder / "s.xlsx").starts_with("PK"));
    EXPECT_EQ(valueOf(readDataset({{{folder / "s.xlsx"}}})).rowCount, 40);
    EXPECT_TRUE(mentions(runHunch({"sample", network, "--cases", "40"}).out, {"\n'+cmd\n"}));
}

TEST_F(Outputs, ClearTheDraftsOfEndedRunsAlone)
{
    // Past the largest number that Linux gives a process.
    const Path abandoned = folder.write(".hunch-99999999-0.part", "half");
    const Path inUse = folder.write(".hunch-1-0.part", "half");
    const Path download = folder.write("film.part", "half");
    runHunch({"train", project, "--out", model});
    EXPECT_FALSE(std::filesystem::exists(abandoned));
    EXPECT_TRUE(std::filesystem::exists(inUse));
    EXPECT_TRUE(std::filesystem::exists(download));
}

} // namespace
} // namespace hunch::test
