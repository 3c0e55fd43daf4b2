#include "core/workflow/analyses.h"

#include "core/base/text.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/audit/hints.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/predict/prediction.h"
#include "core/workflow/prior/prior_building.h"
#include "core/workflow/training.h"
#include "tests/support/clinic_table.h"
#include "tests/support/places.h"
#include "tests/support/prior_examples.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class Analyses : public testing::Test
{
protected:
    void SetUp() override
    {
        Project project{.data = {{{folder.write("clinic.csv", clinicTable(90))}}},
                        .roles = {.outcome = "state"}};
        project.knowledge.setEdited(Importances{{"marker", {1.0}}, {"age", {0.1}}});
        project.settings = {
            {"compare", {{"learners", "logistic,naive-bayes"}, {"folds", "3"}, {"repeats", "1"}}},
            {"curve", {{"sizes", "40,10,40"}, {"repeats", "2"}}},
            {"audit", {{"sizes", "10,20"}, {"repeats", "2"}}},
            {"train", {{"learner", "logistic"}}}};
        study = loadStudy(project);
    }

    void set(const std::string &group, const std::string &key, const std::string &value)
    {
        study.project = valueOf(withSettingNamed(study.project, group, key, value));
    }

    Exhibit exhibit(const FigureRecipe &recipe) { return valueOf(makeExhibit({study, results, {}, recipe})); }

    ScratchFolder folder;
    Study study;
    ResultStore results;
};

TEST_F(Analyses, AComparisonIsComputedOnceAndOnlyItsInputsOutdateIt)
{
    const ComparisonPointer first = valueOf(compareAnalysis.run({study, results}));
    EXPECT_EQ(first->comparison.folds.size(), 3U);
    EXPECT_EQ(keptScores(results.record(), compareKind).value().inputs,
              valueOf(compareAnalysis.inputs(study)).text());
    set("compare", "threshold", "0.2");
    EXPECT_EQ(valueOf(compareAnalysis.run({study, results})), first);
    set("compare", "folds", "4");
    EXPECT_FALSE(compareAnalysis.current(study, results));
    set("compare", "folds", "3");
    EXPECT_EQ(compareAnalysis.current(study, results), first);
}

TEST_F(Analyses, AViewOfOtherLearnersLeavesTheProjectsRunAlone)
{
    const ComparisonPointer own = valueOf(compareAnalysis.run({study, results}));
    const std::string kept = keptScores(results.record(), compareKind).value().inputs;
    const Table timed = std::get<Table>(exhibit({"all-scores", {{"learners", "knn"}}}));
    const Table untimed =
        std::get<Table>(exhibit({"all-scores", {{"learners", "knn"}, {"timings", "false"}}}));
    EXPECT_EQ(untimed.header.size() + 1, timed.header.size());
    EXPECT_EQ(results.all<ComparisonResult>(Shelf::Aside).size(), 1U);
    EXPECT_EQ(results.latest<ComparisonResult>().result, own);
    EXPECT_EQ(keptScores(results.record(), compareKind).value().inputs, kept);
}

TEST_F(Analyses, AStoppedRunStoresNothingAndFaultySettingsSayWhy)
{
    std::stop_source stop;
    stop.request_stop();
    EXPECT_FALSE(compareAnalysis.run({study, results, Task(stop.get_token())}));
    EXPECT_FALSE(results.latest<ComparisonResult>().result);
    study.project.settings["compare"]["folds"] = "many";
    EXPECT_TRUE(failsWith(compareAnalysis.run({study, results}), {"many"}));
}

TEST_F(Analyses, CurvesTakeTheComparedLearnersAndShowAsTheyGrow)
{
    int shown = 0;
    const CurvesPointer curves =
        valueOf(curveAnalysis.run({study, results, {}, [&](const auto &) { ++shown; }}));
    EXPECT_GT(shown, 0);
    EXPECT_EQ(curves->sizes, (std::vector{10, 40}));
    EXPECT_EQ(curves->entrants.size(), 2U);
    EXPECT_TRUE(keptCurves(results.record()));
    set("compare", "measure", "accuracy");
    EXPECT_FALSE(curveAnalysis.current(study, results));
}

TEST_F(Analyses, TrainingHoldsOutAQuarterAndLeavesTheFinalModel)
{
    set("train", "learner", "iann:epochs=5");
    const auto training = valueOf(trainAnalysis.run({study, results}));
    EXPECT_EQ(training->trials.size(), 2U);
    EXPECT_EQ(training->heldOut.size(), 22);
    EXPECT_EQ(training->model->trainingCases, 90);
    EXPECT_EQ(currentModel(study, results), training->model);
    EXPECT_TRUE(std::get<Figure>(exhibit({"training", {{"view", "Error"}}})).y.percent);
    EXPECT_NE(valueOf(trainAnalysis.run({.study = study, .results = results, .afresh = true})), training);
}

TEST_F(Analyses, APredictionFollowsTheStatedPrevalenceWithoutANewModel)
{
    const auto model = valueOf(finalModelAnalysis.run({study, results}));
    const auto risk = [&] {
        const Usage usage = valueOf(Usage::from(study.project.settingsOf("predict")));
        const CaseAnswer answer = valueOf(answerCase(*model, {{"marker", "1.5"}}, usage));
        return answer.scores.predictions.row(0)[answer.shownClass];
    };
    const double asStudied = risk();
    set("predict", "prevalence", "0.01");
    EXPECT_LT(risk(), asStudied / 4);
    EXPECT_EQ(currentModel(study, results), model);
}

TEST_F(Analyses, TheAuditWeighsTheModelsLearnerWithoutTouchingTheComparison)
{
    const auto audit = valueOf(auditAnalysis.run({study, results}));
    EXPECT_EQ(audit->learnerTitle, valueOf(projectLearner(study.project)).title);
    EXPECT_EQ(storedAnswer(study, results).value().sentence(), audit->answer.sentence());
    EXPECT_FALSE(results.latest<ComparisonResult>().result);
    for (const std::string &id : viewIds(auditKind))
        exhibit({id});
    EXPECT_EQ(results.all<StudyAudit>().size(), 1U);
    EXPECT_TRUE(hintAnalysis.current(study, results));
}

TEST_F(Analyses, ThePriorNeedsANetworkAndNoParticularCases)
{
    EXPECT_TRUE(failsWith(priorAnalysis.run({study, results}), {"no network"}));
    const auto studyOf = [&](const std::string &name, const std::string &rows) {
        Project project{.data = {{{folder.write(name, "X,Y\n" + rows)}}},
                        .roles = {.outcome = "Y", .positive = "1"}};
        project.knowledge.setEdited(*figureThreeNetwork());
        project.settings[priorLearnerId] = {
            {"networks", "20"}, {"block", "50"}, {"hidden", "2"}, {"iterations", "10"}};
        return loadStudy(project);
    };
    study = studyOf("a.csv", "-1.5,1\n2.5,0\n-3.5,1\n4.5,0\n");
    const auto prior = valueOf(priorAnalysis.run({study, results}));
    EXPECT_EQ(std::get<Table>(exhibit({priorKind, {{"view", "table"}}})).rows.size(),
              prior->alignments.size());
    EXPECT_EQ(priorAnalysis.current(studyOf("b.csv", "-2.5,0\n1.5,0\n-0.5,1\n3.5,1\n"), results), prior);
}

} // namespace
} // namespace hunch::test
