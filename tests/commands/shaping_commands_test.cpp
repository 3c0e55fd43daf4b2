#include "core/base/json.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/workflow/study.h"
#include "tests/support/patients.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class ShapingCommands : public testing::Test
{
protected:
    ProgramRun runNew(std::vector<std::string> more) const
    {
        more.insert(more.begin(), {"new", project, "--force", "--data", cases});
        return runHunch(more);
    }

    ScratchFolder folder;
    Path cases = folder.write("cases.csv", patientsCsv(120));
    Path project = folder / "p.hunch";
};

TEST_F(ShapingCommands, AModelDerivesItsColumnsAndScoresEveryRow)
{
    const auto made =
        runNew({"--derive", "ratio = marker / age", "--ignore", "marker", "--keep-rows", "age >= 45",
                "--recode", "outcome:cancer=malignant", "--target", "outcome", "--positive", "malignant"});
    ASSERT_EQ(made.exitCode, 0) << made.err;
    const Path model = folder / "m.hunch-model";
    ASSERT_EQ(runHunch({"train", project, "--learner", "logistic", "--out", model}).exitCode, 0);
    const auto scored =
        runHunch({"predict", model, "--json",
                  folder.write("new.csv", "marker,age,smoker,noise\n95,44,no,0\n20,44,no,0\n")});
    ASSERT_EQ(scored.exitCode, 0) << scored.err;
    const Json rows = Json::parse(scored.out).at("predictions");
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_GT(rows[0].at("p(malignant)").get<double>(), 0.8);
    EXPECT_LT(rows[1].at("p(malignant)").get<double>(), 0.2);
}

TEST_F(ShapingCommands, DescribeShowsTheShapedTable)
{
    const auto run =
        runHunch({"describe", cases, "--derive", "band = if(age >= 65, \">=65\", if(age < 50, a, b))",
                  "--recode", "band:>=65=old", "--recode", "band:a,b=young", "--column-label",
                  "band=Age group", "--unit", "band=years"});
    EXPECT_TRUE(mentions(run.out, {"band: Age group (years)", "young (", "old ("})) << run.err;
}

TEST_F(ShapingCommands, MistakesAreRefusedWithTheirCause)
{
    EXPECT_TRUE(
        mentions(runNew({"--derive", "high = marker > 60", "--target", "high", "--input", "marker"}).err,
                 {"cannot be an input"}));
    EXPECT_TRUE(mentions(runNew({"--recode", "smoker:maybe=no", "--target", "outcome"}).err,
                         {"no value \"maybe\"", "yes"}));
    EXPECT_TRUE(mentions(runNew({"--derive", "x = patient_id = P1001", "--target", "outcome"}).err,
                         {"numbers and categories"}));
    EXPECT_FALSE(std::filesystem::exists(project));
}

TEST_F(ShapingCommands, ShapingNeitherReadsTheFileNorUnsettlesTheSeal)
{
    ASSERT_EQ(runNew({"--target", "outcome", "--seal"}).exitCode, 0);
    const Study whole = loadStudy(valueOf(readProject(project)).project);
    std::filesystem::remove(cases);
    const auto lines = [](const Study &study, const Cases &part) {
        std::set<int> found;
        for (const int row : part.sourceRows())
            found.insert(study.data->dataset->lines[row]);
        return found;
    };
    Project edited = whole.project;
    edited.shaping = {
        .formulas = "x = age * 2", .keepRows = "age > 55", .recodings = {{"smoker", {{"yes", "y"}}}}};
    const Study part = valueOf(reviseStudy(whole, edited));
    EXPECT_GT(part.data->sealed.size(), 5);
    EXPECT_TRUE(std::ranges::includes(lines(whole, whole.data->sealed), lines(part, part.data->sealed)));
    EXPECT_TRUE(std::ranges::includes(lines(whole, whole.data->open), lines(part, part.data->open)));
    edited = part.project;
    edited.shaping = {};
    const Study again = valueOf(reviseStudy(part, edited));
    EXPECT_EQ(lines(again, again.data->sealed), lines(whole, whole.data->sealed));
}

} // namespace
} // namespace hunch::test
