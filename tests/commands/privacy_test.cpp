#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

#include <cmath>
#include <regex>

// Plants values that belong to one patient, and looks for them in all that would be passed on.

namespace hunch::test {
namespace {

constexpr int patientCount = 60;

struct Secrets {
    std::string job = "astronaut";
    /// Of the only patient who had the drug, and of one of the two whose load was measured.
    double dose = 637.25;
    double load = 48213;
    /// Which patients have the job and the drug.
    int worker = 7;
    int treated = 12;
};

class Privacy : public testing::Test
{
protected:
    /// Gives every marker, each of which is one patient's own.
    std::vector<double> makeProject(const Secrets &secrets, const std::vector<std::string> &options = {})
    {
        Random random(Seed{3});
        std::vector<double> markers;
        std::string text = "Marker,Weight,Job,Dose,Load,Diagnosis\n";
        for (int i = 0; i < patientCount; ++i) {
            const bool ill = i % 2;
            markers.push_back(std::round(std::exp(6 + ill + random.normal()) * 1000) / 1000);
            const std::string job = i == secrets.worker ? secrets.job : i % 3 ? "clerk" : "nurse";
            const std::string load = i == 3 ? fmt::format("{}", secrets.load) : i == 4 ? "777.5" : "";
            text += fmt::format("{},{:.1f},{},{},{},{}\n", markers.back(), 70 + 9 * random.normal(), job,
                                i == secrets.treated ? secrets.dose : 0, load, ill ? "ill" : "well");
        }
        std::vector<std::string> arguments{
            "new",      project,     "--force",    "--data", folder.write("cases.csv", text),
            "--target", "Diagnosis", "--positive", "ill"};
        arguments.insert(arguments.end(), options.begin(), options.end());
        succeed(arguments);
        return markers;
    }

    static std::string succeed(const std::vector<std::string> &arguments)
    {
        const ProgramRun run = runHunch(arguments);
        EXPECT_EQ(run.exitCode, 0) << run.err;
        return run.out;
    }

    std::string modelOf(const std::string &learner)
    {
        succeed({"train", project, "--learner", learner, "--out", model});
        return contentsOf(model);
    }

    ScratchFolder folder;
    const Path project = folder / "study.hunch";
    const Path model = folder / "study.hunch-model";
};

testing::AssertionResult keepsSecret(const std::string &text, std::span<const double> secrets)
{
    if (text.find(Secrets().job) != std::string::npos)
        return testing::AssertionFailure() << "it names the job";
    const std::regex number(R"(\d{2,20}(\.\d{1,20})?)");
    for (std::sregex_iterator found(text.begin(), text.end(), number), end; found != end; ++found) {
        for (const double secret : secrets) {
            if (std::abs(parseNumber(found->str()).value_or(0) / secret - 1) < 3e-7)
                return testing::AssertionFailure() << "it holds " << secret;
        }
    }
    return testing::AssertionSuccess();
}

TEST_F(Privacy, NoModelProjectOrReportHoldsAPlantedValue)
{
    std::vector<double> secrets = makeProject({});
    secrets.insert(secrets.end(), {Secrets().dose, Secrets().load, 777.5});
    for (const char *learner : {"blend", "iann", "c45", "logistic", "naive-bayes", "boosted-trees"})
        EXPECT_TRUE(keepsSecret(modelOf(learner), secrets)) << learner;

    const Path table = folder / "subgroups.csv";
    succeed({"compare", project, "--learners", "logistic", "--repeats", "1", "--keep", "Kept", "--subgroup",
             "Job", "--view", "subgroups", "--table", table});
    EXPECT_TRUE(keepsSecret(contentsOf(table), secrets));
    EXPECT_TRUE(keepsSecret(contentsOf(project), secrets));

    succeed({"report", project, "--sections", "summary,cases,equation", "--out", folder / "report.html",
             "--figures", folder / "parts"});
    EXPECT_EQ(contentsOf(folder / "report.html").find(Secrets().job), std::string::npos);
    int tables = 0;
    for (const auto &part : std::filesystem::directory_iterator(folder / "parts")) {
        if (part.path().extension() == ".csv") {
            ++tables;
            EXPECT_TRUE(keepsSecret(contentsOf(part.path()), secrets)) << part.path();
        }
    }
    EXPECT_GE(tables, 2);
}

TEST_F(Privacy, OnePatientsVisitsMakeNoSubgroup)
{
    Random random(Seed{3});
    std::string text = "Patient,Marker,Job,Diagnosis\n";
    for (int visit = 0; visit < 180; ++visit) {
        const int patient = visit / 6;
        text += fmt::format("P{},{:.2f},{},{}\n", patient, random.normal(),
                            patient == 7 ? Secrets().job : "clerk", patient % 2 ? "ill" : "well");
    }
    succeed({"new", project, "--data", folder.write("visits.csv", text), "--target", "Diagnosis", "--group",
             "Patient"});
    const std::string shown =
        succeed({"compare", project, "--learners", "logistic", "--repeats", "1", "--subgroup", "Job"});
    EXPECT_TRUE(mentions(shown, {"clerk"}));
    EXPECT_TRUE(keepsSecret(shown, {}));
}

// Stronger than any search: what does not change the file cannot be worked out from it.
TEST_F(Privacy, AModelIsTheSameWhoeverHasTheRareValues)
{
    for (const char *learner : {"blend", "naive-bayes"}) {
        makeProject({});
        const std::string first = modelOf(learner);
        makeProject({.job = "bishop", .dose = 661.5, .load = 47100, .worker = 10, .treated = 31});
        EXPECT_EQ(modelOf(learner), first) << learner;
    }
}

TEST_F(Privacy, ANewCaseWithARareValueIsScoredAsOneOfThePool)
{
    makeProject({});
    modelOf("logistic");
    const Path cases =
        folder.write("new.csv", "Marker,Weight,Job,Dose,Load\n500,70,astronaut,0,\n500,70,bishop,0,\n");
    const Json rows = valueOf(parseJson(succeed({"predict", model, cases, "--json"}))).at("predictions");
    EXPECT_EQ(rows.at(0).at("p(ill)"), rows.at(1).at("p(ill)"));
    EXPECT_TRUE(mentions(rows.at(0).at("flags").get<std::string>(), {"counts as a rare value"}));
}

TEST_F(Privacy, ARareValueKeepsItsNameIfARuleNamesIt)
{
    makeProject({}, {"--rules", folder.write("job.rules", "ill :- Job = astronaut.\n").string()});
    EXPECT_TRUE(mentions(modelOf("logistic"), {"astronaut"}));
}

TEST_F(Privacy, ARareValueKeepsItsNameIfTheCasesArePublic)
{
    makeProject({}, {"--show-small-groups"});
    EXPECT_TRUE(mentions(modelOf("logistic"), {"astronaut"}));
}

} // namespace
} // namespace hunch::test
