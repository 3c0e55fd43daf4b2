#include "core/base/json.h"
#include "core/project/project_file.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/study.h"
#include "tests/support/places.h"
#include "tests/support/program.h"
#include "tests/support/results.h"

// Files that Hunch 0.1.0 saved. They are never saved again: see record.py beside them.

namespace hunch::test {
namespace {

Path format1File(const std::string &name)
{
    return sourceFolder() / "tests/core/project/format1" / name;
}

void expectWholeClinic(const ProjectFile &file)
{
    const Study study = loadStudy(file.project);
    valueOf(study.hasCases());
    EXPECT_FALSE(study.data->changedOnDisk);
    const Schema &schema = study.schema();
    EXPECT_EQ(schema.featureNames(), (std::vector<std::string>{"Age", "Marker", "ECG", "Smoker", "Site"}));
    EXPECT_EQ(schema.classes[schema.positive], "ill");
    std::vector<int> sealed = study.data->sealed.sourceRows();
    std::ranges::sort(sealed);
    EXPECT_EQ(sealed, (std::vector{7, 16, 20, 26, 32, 34, 35, 37, 44, 45, 47, 49, 54, 55, 56}));

    const Project &project = study.project;
    EXPECT_EQ(project.title, "Clinic");
    EXPECT_EQ(project.settingsOf("iann").at("hidden"), "3");
    EXPECT_EQ(project.knowledge.pooled<Importances>()->at("ECG").value, 0.7);
    EXPECT_EQ(project.knowledge.pooled<Importances>()->at("Marker").note, "The usual test");
    const std::vector<Direction> directions = directionsOf(*project.knowledge.pooled<Importances>(), schema);
    const auto raisingValue = [&](int f) {
        return directions[f] == Direction::Unknown
                   ? ""
                   : schema.features[f].values.at(directions[f] == Direction::Raises ? 1 : 0);
    };
    EXPECT_EQ(directions[1], Direction::Raises);
    EXPECT_EQ(raisingValue(2), "abnormal");
    EXPECT_EQ(raisingValue(3), "yes");
    EXPECT_TRUE(mentions(*project.knowledge.pooled<RulesText>(),
                         {"ill :- Marker >= 40, at_risk.", "ECG = abnormal."}));
    EXPECT_EQ(project.knowledge.pooled<Network>()->nodeCount(), 3);

    EXPECT_EQ(project.report.notes, "A note.");
    EXPECT_TRUE(project.report.leftOut.contains("tripod"));
    ASSERT_EQ(project.report.figures.size(), 2U);
    EXPECT_EQ(project.report.figures[0].id, "roc");
    EXPECT_EQ(file.record.sealedLooks.size(), 1U);
    EXPECT_TRUE(keptScores(file.record, "compare", "First run"));
    EXPECT_TRUE(keptCurves(file.record, "First curve"));
}

TEST(Format1, AProjectOpensWholeAndStaysSoWhenSavedAgain)
{
    const ProjectFile file = valueOf(readProject(format1File("clinic.hunch")));
    expectWholeClinic(file);
    const ScratchFolder folder;
    valueOf(writeProject(folder / "again.hunch", loadStudy(file.project).project, file.record));
    expectWholeClinic(valueOf(readProject(folder / "again.hunch")));
}

TEST(Format1, TheModelOfEachLearnerPredictsAsItDid)
{
    const Json recorded = valueOf(parseJson(contentsOf(format1File("predictions.json"))));
    ASSERT_EQ(recorded.size(), 14U);
    for (const auto &[learner, risks] : recorded.items()) {
        const ProgramRun run =
            runHunch({"predict", format1File(learner + ".hunch-model"), format1File("new.csv"), "--json"});
        ASSERT_EQ(run.exitCode, 0) << learner << ": " << run.err;
        const Json rows = valueOf(parseJson(run.out)).at("predictions");
        ASSERT_EQ(rows.size(), risks.size()) << learner;
        // Processors differ in the last digits of single-precision sums.
        for (std::size_t i = 0; i < rows.size(); ++i)
            EXPECT_NEAR(rows[i].at("p(ill)").get<double>(), risks[i].get<double>(), 1e-5) << learner << i;
    }
}

} // namespace
} // namespace hunch::test
