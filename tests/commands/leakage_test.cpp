#include "core/base/json.h"
#include "core/cases/splits.h"
#include "core/project/project_file.h"
#include "core/workflow/study.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class LeakyTable : public testing::Test
{
protected:
    /// Noise: 60 people with three rows each, which are copies unless they have names.
    static std::string noise(bool hasNames)
    {
        std::string text = hasNames ? "Name,a,b,c,y\n" : "a,b,c,y\n";
        for (unsigned row = 0; row < 180; ++row) {
            const unsigned person = row % 60;
            Random random({hasNames ? row : person});
            if (hasNames)
                text += fmt::format("Fuza{:c}{:c} Nove,", char('a' + person % 26), char('a' + person / 26));
            for (int input = 0; input < 3; ++input)
                text += fmt::format("{:.3f},", random.normal());
            text += Random({1000 + person}).below(2) ? "yes\n" : "no\n";
        }
        return text;
    }

    static std::string followedUp()
    {
        Random random({2});
        std::string text = "time,status,thickness,y\n";
        for (int row = 0; row < 90; ++row) {
            const int days = random.below(3000);
            text +=
                fmt::format("{},{},{:.2f},{}\n", days, 1 + row % 3, random.normal(), row % 3 ? "no" : "yes");
        }
        return text;
    }

    /// Gives the notices.
    std::string make(const std::string &table, std::vector<std::string> arguments = {})
    {
        arguments.insert(arguments.begin(), {"new", project, "--force", "--data",
                                             folder.write("d.csv", table), "--target", "y"});
        const ProgramRun run = runHunch(arguments);
        EXPECT_EQ(run.exitCode, 0) << run.err;
        return run.err;
    }

    Study study() const { return loadStudy(valueOf(readProject(project)).project); }

    ScratchFolder folder;
    Path project = folder / "p.hunch";
};

TEST_F(LeakyTable, NamesAndCopiesGiveNoGainOnNoise)
{
    for (const bool hasNames : {true, false}) {
        EXPECT_TRUE(mentions(make(noise(hasNames), {"--seal"}), {"stay together"}));
        EXPECT_EQ(study().data->sealedToScore.size(), 45);
        const ProgramRun run =
            runHunch({"compare", project, "--learners", "knn", "--repeats", "2", "--json"});
        ASSERT_EQ(run.exitCode, 0) << run.err;
        EXPECT_FALSE(mentions(run.out + run.err + contentsOf(project), {"Fuza"}));
        EXPECT_LT(Json::parse(run.out).at("learners").at("knn").at("auc").get<double>(), 0.65);
    }
    make(noise(true), {"--ignore", "Name"});
    EXPECT_FALSE(study().data->all.groups().empty());
    make(noise(true), {"--no-groups"});
    EXPECT_TRUE(study().data->all.groups().empty());
    EXPECT_EQ(study().schema().featureCount(), 3);
}

TEST_F(LeakyTable, LeftOutColumnsAreExplainedAndCanBeTakenIn)
{
    using Names = std::vector<std::string>;
    EXPECT_TRUE(
        mentions(make(followedUp()), {"\"status\"", "coded again", "\"time\"", "follow-up", "--input"}));
    EXPECT_EQ(study().schema().featureNames(), Names{"thickness"});
    make(followedUp(), {"--input", "time"});
    EXPECT_EQ(study().schema().featureNames(), (Names{"time", "thickness"}));
    make(followedUp(), {"--rules", folder.write("r.rules", "yes :- status < 2.")});
    EXPECT_EQ(study().schema().featureNames(), (Names{"status", "thickness"}));
    make(followedUp(), {"--importance", folder.write("i.csv", "feature,importance\nTime,high\n")});
    EXPECT_EQ(study().schema().featureNames(), (Names{"time", "thickness"}));
}

TEST_F(LeakyTable, AProjectOfFormat1KeepsItsInputsAndItsDraw)
{
    const auto openAsFormat1 = [&](const std::string &table) {
        make(table, {"--seal"});
        Json json = Json::parse(contentsOf(project));
        json["version"] = 1;
        json["roles"] = {{"outcome", "y"}, {"positive", "yes"}};
        json["knowledge"] = {{"importances", Json::object()}, {"rules", Json::array()}};
        json.erase("sealRecord");
        folder.write("p.hunch", json.dump());
        return study();
    };
    EXPECT_EQ(openAsFormat1(noise(true)).schema().featureCount(), 4);
    EXPECT_EQ(openAsFormat1(followedUp()).schema().featureCount(), 3);
    const Study copied = openAsFormat1(noise(false));
    // Hunch 0.1.0 drew them as if each row stood alone.
    EXPECT_EQ(copied.data->sealed.sourceRows(),
              drawCases(copied.data->all.withGroups({}), 135, *copied.project.seal).test);
    EXPECT_LT(copied.data->sealedToScore.size(), 45);
    EXPECT_FALSE(copied.project.sealRecord.rows.empty());
}

} // namespace
} // namespace hunch::test
