#include "core/base/json.h"
#include "core/evaluation/summary_json.h"
#include "tests/core/evaluation/trial_learners.h"
#include "tests/support/results.h"

#include <atomic>

namespace hunch::test {
namespace {

TEST(Curve, ErrorFallsTowardsTheBestPossible)
{
    const LearningCurves curves = valueOf(learningCurves(
        shiftedCases(3000, 2, 1, 2, {1}), {nearestMeanEntrant(0), nearestMeanEntrant(1)}, {{2, 400}, 20}));
    ASSERT_TRUE(curves.isComplete());
    constexpr double bayesError = 0.1587;
    EXPECT_GT(curves.error(0, 0).value, curves.error(0, 1).high);
    EXPECT_LT(curves.error(0, 1).low, bayesError);
    EXPECT_GT(curves.error(0, 1).high, bayesError);
    EXPECT_NEAR(curves.error(1, 1).value, 0.5, 0.03);
    EXPECT_EQ(toJson(valueOf(curvesFromJson(toJson(curves)))), toJson(curves));
}

TEST(Curve, SplitsAlreadyDoneAreReused)
{
    const Cases cases = shiftedCases(100, 2, 2, 1, {2});
    std::atomic<int> fits = 0;
    const Entrant counting = nearestMeanEntrant(0, [&](const FitRequest &) {
        ++fits;
        return Result<>();
    });
    const auto first =
        std::make_shared<LearningCurves>(valueOf(learningCurves(cases, {counting}, {{10, 20}, 3})));
    fits = 0;
    const CurvePlan wider{{5, 10, 20}, 4};
    const LearningCurves reused =
        valueOf(learningCurves(cases, {nearestMeanEntrant(1), counting}, wider, {}, {.earlier = {first}}));
    EXPECT_EQ(fits, 3 * 4 - 2 * 3);
    EXPECT_EQ(reused.entrants[1].errors,
              valueOf(learningCurves(cases, {counting}, wider)).entrants[0].errors);

    fits = 0;
    valueOf(learningCurves(cases, {counting}, {{10, 20}, 3, Seed{2}}, {}, {.earlier = {first}}));
    EXPECT_EQ(fits, 6);
}

TEST(Curve, ALearnerThatNeedsCasesMissesOnlyTheSizeOfNone)
{
    const LearningCurves curves =
        valueOf(learningCurves(shiftedCases(50, 1, 1, 2, {3}), {nearestMeanEntrant(0)}, {{0, 10}, 2}));
    EXPECT_TRUE(mentions(curves.entrants[0].problem, {"0 training cases"}));
    EXPECT_TRUE(std::isnan(curves.error(0, 0).value));
    EXPECT_LT(curves.error(0, 1).value, 0.4);
}

TEST(Curve, ADrawThatTakesEveryGroupGivesAReasonAndNoError)
{
    const Cases plain = shiftedCases(50, 1, 1, 2, {3});
    std::vector<int> groups(50);
    std::fill_n(groups.begin(), 25, 1);
    const Cases grouped(plain.sharedSchema(), {{plain.column(0).begin(), plain.column(0).end()}},
                        {plain.outcomes(), groups});
    const LearningCurves curves = valueOf(learningCurves(grouped, {nearestMeanEntrant(0)}, {{40}, 2}));
    EXPECT_TRUE(mentions(curves.entrants[0].problem, {"group"}));
    EXPECT_TRUE(std::isnan(curves.error(0, 0).value));
}

TEST(Curve, SizesMustLeaveCasesToTestOn)
{
    EXPECT_TRUE(failsWith(learningCurves(shiftedCases(50, 1, 1, 2, {3}), {nearestMeanEntrant(0)}, {{10, 50}}),
                          {"50 cases", "smaller"}));
    EXPECT_EQ(defaultCurveSizes(349), (std::vector{10, 20, 40, 80, 160}));
    EXPECT_EQ(defaultCurveSizes(3), (std::vector{2}));
}

TEST(Curve, KnowledgeIsWorthTheCasesThatThePlainCurveNeeds)
{
    LearningCurves curves{{10, 40, 160}, 2, 500, {}, 6};
    curves.entrants = {{.shortfalls = {{0.25, 0.25}, {0.1, 0.1}, {0.1, 0.1}}},
                       {.shortfalls = {{0.4, 0.4}, {0.31, 0.29}, {0.2, 0.2}}}};
    const KnowledgeWorth worth = knowledgeWorth(curves, 0, 1, 0).value();
    EXPECT_NEAR(worth.without.value, 80, 1e-9);
    EXPECT_LT(worth.without.low, 80);
    EXPECT_GT(worth.without.high, 80);
    EXPECT_TRUE(worth.isGain());
    EXPECT_TRUE(knowledgeWorth(curves, 0, 1, 1)->beyondCurve);
    EXPECT_FALSE(knowledgeWorth(curves, 1, 0, 1)->isGain());
}

} // namespace
} // namespace hunch::test
