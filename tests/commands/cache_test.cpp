#include "core/base/json.h"
#include "tests/support/places.h"
#include "tests/support/program.h"

#include <gtest/gtest.h>

namespace hunch::test {
namespace {

class CachedResults : public testing::Test
{
protected:
    void SetUp() override { makeProject(0); }

    void makeProject(int shift)
    {
        std::string table = "a,b,state\n";
        for (int i = 0; i < 120; ++i)
            table += fmt::format("{},{},{}\n", i * 37 % 101 + 30 * (i % 2), (i + shift) * 53 % 97,
                                 i % 2 ? "ill" : "well");
        ASSERT_EQ(
            runHunch({"new", project, "--force", "--data", folder.write("t.csv", table), "--target", "state"})
                .exitCode,
            0);
    }

    std::string run(const std::string &command, const std::string &learners, bool isCached = true)
    {
        const ProgramRun ran = runHunch({command, project, "--learners", learners, "--json"},
                                        {"HUNCH_CACHE=" + (isCached ? cache.string() : "")});
        EXPECT_EQ(ran.exitCode, 0) << ran.err;
        return ran.out;
    }

    Json forest(const std::string &learners = "forest", bool isCached = true)
    {
        return Json::parse(run("compare", learners, isCached)).at("learners").at("forest");
    }

    const ScratchFolder folder;
    const Path project = folder / "p.hunch";
    const Path cache = folder / "cache";
};

// Two runs never take the very same seconds, so equal ones show that nothing was fitted.
TEST_F(CachedResults, ServeALearnerBesideAnyOthers)
{
    const Json first = forest();
    const Json again = forest("naive-bayes,forest");
    const Json afresh = forest("forest", false);
    EXPECT_EQ(again.at("seconds"), first.at("seconds"));
    EXPECT_NE(afresh.at("seconds"), first.at("seconds"));
    EXPECT_EQ(again.at("logLoss"), afresh.at("logLoss"));
    EXPECT_EQ(std::filesystem::status(cache).permissions(), std::filesystem::perms::owner_all);
}

TEST_F(CachedResults, GiveTheSameCurves)
{
    const std::string first = run("curve", "forest");
    ASSERT_FALSE(std::filesystem::is_empty(cache));
    EXPECT_EQ(run("curve", "forest"), first);
}

TEST_F(CachedResults, AreNotUsedForOtherCasesOrWhenDamaged)
{
    const Json first = forest();
    makeProject(1);
    const Json changed = forest();
    EXPECT_NE(changed.at("logLoss"), first.at("logLoss"));
    for (const Path &file : std::vector<Path>(std::filesystem::directory_iterator(cache), {})) {
        std::string bytes = contentsOf(file);
        bytes[6] ^= 1;
        folder.write("cache/" + file.filename().string(), bytes);
    }
    const Json mended = forest();
    EXPECT_EQ(mended.at("logLoss"), changed.at("logLoss"));
    EXPECT_NE(mended.at("seconds"), changed.at("seconds"));
}

} // namespace
} // namespace hunch::test
