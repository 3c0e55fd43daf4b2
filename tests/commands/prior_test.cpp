#include "core/base/json.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

const std::string symmetrySample = sourceFolder() / "sample_projects/symmetry.hunch";

TEST(PriorCommand, ShowsFigureThree)
{
    const ScratchFolder folder;
    const ProgramRun run =
        runHunch({"prior", symmetrySample, "--networks", "200", "--json", "--figure", folder / "three.svg"});
    ASSERT_EQ(run.exitCode, 0) << run.err;
    const Json json = Json::parse(run.out);
    const auto error = [&](const char *name) {
        return json.at("alignments").at(name).at("error").get<double>();
    };
    EXPECT_LE(error("matching"), 0.05);
    EXPECT_LE(error("exhaustive"), 0.05);
    EXPECT_GE(error("naive"), 4 * error("matching"));
    EXPECT_GT(json.at("gradients"), 200);
    EXPECT_TRUE(mentions(contentsOf(folder / "three.svg"), {"<svg"}));
}

TEST(PriorCommand, ExplainsWhatItCannotDo)
{
    const ProgramRun unknown = runHunch({"prior", symmetrySample, "--alignments", "best"});
    EXPECT_EQ(unknown.exitCode, 2);
    EXPECT_TRUE(mentions(unknown.err, {"best", "matching"}));
    EXPECT_TRUE(
        mentions(runHunch({"prior", symmetrySample, "--hidden", "9", "--alignments", "exhaustive"}).err,
                 {"at most 6 units"}));
    const ProgramRun noNetwork = runHunch({"prior", sourceFolder() / "sample_projects/promoters.hunch"});
    EXPECT_EQ(noNetwork.exitCode, 1);
    EXPECT_TRUE(mentions(noNetwork.err, {"no network", "--network"}));
}

TEST(PriorCommand, FigureFourHoldsOnRealPatients)
{
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    const Path clinical = corpusFolder() / "clinical";
    const std::string project = folder / "ovarian.hunch";
    ASSERT_EQ(runHunch({"new", project, "--data", clinical / "ovarian-soochow.xlsx", "--target", "TYPE",
                        "--positive", "0", "--network", clinical / "ovarian-textbook.net"})
                  .exitCode,
              0);
    const ProgramRun run = runHunch({"curve", project, "--learners", "network,bayes-mlp-plain,bayes-mlp",
                                     "--sizes", "10,160", "--repeats", "30", "--json"});
    ASSERT_EQ(run.exitCode, 0) << run.err;
    const Json learners = Json::parse(run.out).at("learners");
    const auto error = [&](const char *id, int size) {
        return learners.at(id).at("error").at(size).get<double>();
    };
    // Three points below the 17.7% of a plain MLP that takes the likeliest value for each blank.
    EXPECT_LE(error("bayes-mlp", 0), 0.147);
    EXPECT_LT(error("bayes-mlp", 0), error("bayes-mlp-plain", 0));
    EXPECT_LE(error("bayes-mlp", 1), error("bayes-mlp-plain", 1));
    EXPECT_LE(error("bayes-mlp", 1), error("network", 1) - 0.01);
}

} // namespace
} // namespace hunch::test
