#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/cases/outcomes/classes/class_measures.h"
#include "core/cases/roles.h"
#include "core/evaluation/baselines.h"
#include "core/evaluation/summary_json.h"
#include "core/table/data_source.h"
#include "tests/core/evaluation/trial_learners.h"
#include "tests/support/results.h"

#include <mutex>
#include <set>

namespace hunch::test {
namespace {

TEST(Comparison, EachCaseIsTestedOnceARepeatAndNeverTrainedOn)
{
    const Cases cases = shiftedCases(30, 2, 1, 2, {1}, 2);
    std::mutex mutex;
    std::set<std::vector<int>> trainedOn;
    const Entrant spy = nearestMeanEntrant(0, [&](const FitRequest &request) {
        const std::scoped_lock lock(mutex);
        trainedOn.insert(request.cases.sourceRows());
        return Result<>();
    });
    const Comparison comparison = compareEntrants(cases, {spy}, {.folds = 5, .repeats = 3});
    ASSERT_EQ(comparison.folds.size(), 15);
    for (const auto &fold : comparison.folds) {
        std::vector<int> rest;
        std::ranges::set_difference(cases.sourceRows(), fold->test, std::back_inserter(rest));
        EXPECT_TRUE(trainedOn.contains(rest));
        for (const int tested : fold->test)
            EXPECT_EQ(std::ranges::count(fold->test, tested ^ 1), 1) << "a group was split";
    }
    EXPECT_EQ(pooled(comparison, 0).appearances, 3);
}

TEST(Comparison, EachRepeatDrawsItsCasesAfresh)
{
    const Comparison comparison = compareEntrants(shiftedCases(200, 1, 1, 2, {2}), {nearestMeanEntrant(0)},
                                                  {.folds = 4, .repeats = 3, .drawnCases = 40});
    const Pooled all = pooled(comparison, 0);
    EXPECT_EQ(all.cases.size(), 120);
    EXPECT_LT(all.appearances, 1.5);
    EXPECT_EQ(scoreboardOf(comparison).trainingCases, 30);
}

TEST(Comparison, AccuraciesGetNadeauAndBengiosTest)
{
    const Comparison comparison = compareEntrants(shiftedCases(200, 2, 1, 1, {3}), {nearestMeanEntrant(0)},
                                                  {.folds = 10, .repeats = 3});
    std::vector<double> differences;
    for (const auto &fold : comparison.folds) {
        const std::vector<int> outcomes = comparison.scored.subset(fold->test).outcomes();
        differences.push_back(accuracy(fold->predictions[0], outcomes) -
                              accuracy(fold->predictions[1], outcomes));
    }
    const Scoreboard board = scoreboardOf(comparison);
    EXPECT_NEAR(board.rows[0].of(&classMeasure::accuracy).pValues[1] /
                    studentPValue(meanScore(differences, 1.0 / 9)),
                1, 1e-6);
    EXPECT_TRUE(board.beats(0, 1, &classMeasure::accuracy));
    EXPECT_FALSE(board.beats(1, 0, &classMeasure::accuracy));
}

TEST(Comparison, LeaveOneOutHasEveryIntervalAndAFairBaseline)
{
    const Scoreboard board =
        scoreboardOf(compareEntrants(shiftedCases(60, 1, 1, 2, {4}), {nearestMeanEntrant(0)},
                                     {.kind = ProtocolKind::LeaveOneOut, .repeats = 5}));
    EXPECT_EQ(board.foldsDone, 60);
    for (const Measure measure : Outcome()->measures) {
        const Estimate &estimate = board.rows[0].of(measure).estimate;
        EXPECT_LT(estimate.low, estimate.value) << measure->key;
        EXPECT_GT(estimate.high, estimate.value) << measure->key;
    }
    EXPECT_EQ(board.rows[1].of(&classMeasure::accuracy).estimate.value, 0.5);
    EXPECT_EQ(board.rows[1].of(&classMeasure::auc).estimate.value, 0.5);
}

TEST(Comparison, ATestFileGetsMcNemarsTest)
{
    const Cases test =
        casesOfColumns({{-1, -1, 3, 3, 3, 3, 3, 3, -1, -1, -1, -1}}, {0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0});
    const Scoreboard board = scoreboardOf(compareEntrants(
        shiftedCases(100, 1, 1, 2, {5}), {nearestMeanEntrant(0)}, {.kind = ProtocolKind::TestFile}, test));
    EXPECT_DOUBLE_EQ(board.rows[0].of(&classMeasure::accuracy).estimate.value, 11.0 / 12);
    EXPECT_DOUBLE_EQ(board.rows[0].of(&classMeasure::accuracy).pValues[1], signTestPValue(5, 1));
}

TEST(Comparison, FourCasesProveNothing)
{
    const Cases cases = casesOfColumns({{0, 9, 0, 9}}, {0, 1, 0, 1});
    const Scoreboard board =
        scoreboardOf(compareEntrants(cases, {nearestMeanEntrant(0)}, {.folds = 2, .repeats = 50}));
    EXPECT_EQ(board.rows[0].of(&classMeasure::accuracy).estimate.value, 1);
    EXPECT_LT(board.rows[0].of(&classMeasure::accuracy).estimate.low, 0.6);
    EXPECT_FALSE(board.beats(0, 1, &classMeasure::accuracy));
}

TEST(Comparison, AFailingLearnerSaysWhyAndTheOthersGoOn)
{
    const Entrant failing =
        nearestMeanEntrant(1, [](const FitRequest &) -> Result<> { return fail("It is too shy."); });
    const Scoreboard board =
        scoreboardOf(compareEntrants(shiftedCases(40, 2, 1, 3, {6}), {failing, nearestMeanEntrant(0)}, {}));
    EXPECT_EQ(board.rows[0].problem, "It is too shy.");
    EXPECT_EQ(board.ranking(&classMeasure::accuracy), (std::vector{1, 2, 0}));
}

TEST(Comparison, ThreadsChangeNothing)
{
    const Cases cases = shiftedCases(60, 4, 2, 1, {7});
    const auto probabilitiesWith = [&](int threads) {
        setThreadLimit(threads);
        const Comparison comparison =
            compareEntrants(cases, {catalogueEntrant("backprop")}, {.folds = 4, .repeats = 2});
        setThreadLimit(0);
        return pooled(comparison, 0).predictions.values;
    };
    EXPECT_EQ(probabilitiesWith(1), probabilitiesWith(2));
}

TEST(Comparison, AStopLeavesTheFinishedFoldsWithTheWatcher)
{
    std::stop_source stop;
    Comparison last;
    const auto result = runComparison(shiftedCases(100, 1, 1, 2, {8}), {}, {{nearestMeanEntrant(0)}},
                                      {.repeats = 20}, Task(stop.get_token()), [&](const Comparison &soFar) {
                                          last = soFar;
                                          stop.request_stop();
                                      });
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().kind, ErrorKind::Stopped);
    EXPECT_FALSE(last.isComplete());
    EXPECT_GT(scoreboardOf(last).rows[0].of(&classMeasure::auc).estimate.value, 0.5);
}

TEST(Comparison, TooFewCasesGetAMessage)
{
    const std::vector<Entrant> entrants{{nearestMeanEntrant(0)}};
    EXPECT_TRUE(failsWith(runComparison(casesOfColumns({{1, 2}}, {0, 1}, {7, 7}), {}, entrants, {}),
                          {"at least two"}));
    EXPECT_TRUE(failsWith(runComparison(shiftedCases(9, 1, 0, 0, {1}), {}, entrants, {.drawnCases = 10}),
                          {"10 cases", "9"}));
    EXPECT_TRUE(failsWith(
        runComparison(shiftedCases(6000, 1, 0, 0, {1}), {}, entrants, {.kind = ProtocolKind::LeaveOneOut}),
        {"5,000"}));
}

TEST(Comparison, MistakesAndSubgroupsComeFromTheSamePredictions)
{
    const Cases cases = casesOfColumns({{0, 9, 0, 9, 0, 9, 9, 9, 0, 9}}, {0, 1, 0, 1, 0, 1, 0, 1, 0, 1});
    const Comparison comparison = compareEntrants(cases, {nearestMeanEntrant(0)}, {.folds = 5, .repeats = 2});
    const std::vector<Mistake> mistakes = mistakesOf(pooled(comparison, 0));
    ASSERT_EQ(mistakes.size(), 1);
    EXPECT_EQ(std::tuple(mistakes[0].scoredCase, mistakes[0].timesWrong, mistakes[0].predicted),
              std::tuple(6, 2, 1));

    std::vector<bool> kept(10);
    kept[0] = kept[6] = true;
    const ScoreRow row = scoreboardOf(restrictedTo(comparison, kept)).rows[0];
    EXPECT_EQ(row.of(&classMeasure::accuracy).estimate.value, 0.5);
    EXPECT_TRUE(std::isnan(row.of(&classMeasure::sensitivity).estimate.value));
}

TEST(Baselines, CompositionIgnoresPlaceAndAScoreKeepsItsOwnArea)
{
    Random random({9});
    std::string table = "letters,score,kind\n";
    for (int i = 0; i < 120; ++i) {
        for (int place = 0; place < 30; ++place)
            table += (i % 2 ? "AATTACG" : "GGCCGAT")[random.below(7)];
        table += fmt::format(",{:.2f},{}\n", random.normal() - i % 2, i % 2 ? "yes" : "no");
    }
    const Dataset dataset = valueOf(readDatasetBytes(table));
    Notices notices;
    const Cases cases = valueOf(makeCases(dataset, {.outcome = "kind", .positive = "yes"}, notices));
    const Entrant composition = compositionBaseline(cases, cases).value();
    EXPECT_EQ(composition.ownFeatures->first.featureCount(), 4);
    const Entrant score = valueOf(existingScore("score", dataset, cases, dataset, cases)).front();
    const Scoreboard board =
        scoreboardOf(valueOf(runComparison(cases, {}, {composition, score}, {.folds = 5})));
    EXPECT_GT(board.rows[0].of(&classMeasure::auc).estimate.value, 0.97);
    EXPECT_NEAR(board.rows[1].of(&classMeasure::auc).estimate.value,
                areaUnderRoc(dataset.columns[1].numbers, cases.outcomes(), 1 - cases.schema().positive),
                1e-9);
    EXPECT_TRUE(failsWith(existingScore("kind", dataset, cases, dataset, cases), {"is the outcome"}));
    EXPECT_FALSE(compositionBaseline(shiftedCases(4, 1, 0, 0, {1}), {}));
}

TEST(Summaries, AScoreboardSurvivesSavingAndDamageIsRefused)
{
    const Json saved = toJson(scoreboardOf(compareEntrants(
        shiftedCases(40, 2, 1, 2, {10}), {nearestMeanEntrant(0), nearestMeanEntrant(1)}, {})));
    EXPECT_EQ(toJson(valueOf(scoreboardFromJson(saved))), saved);
    Json damaged = saved;
    damaged["rows"].erase(0);
    EXPECT_TRUE(failsWith(scoreboardFromJson(damaged), {"wrong length"}));
    EXPECT_FALSE(scoreboardFromJson(Json::array()));
}

} // namespace
} // namespace hunch::test
