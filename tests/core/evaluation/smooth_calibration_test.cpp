#include "core/base/random.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/evaluation/validation/smooth_calibration.h"
#include "core/evaluation/validation/threshold_scores.h"

#include <gtest/gtest.h>

namespace hunch {
namespace {

Pooled emptyPooled(const Outcome &kind, int cases)
{
    return {.predictions = Predictions(cases, 1),
            .schema =
                std::make_shared<Schema>(Schema{.classes = {"no", "yes"}, .positive = 1, .kind = kind})};
}

/// Censored exponential times, and risks by time 1 whose log hazard is `stretch` times the true one.
Pooled censoredRisks(double stretch)
{
    Random random({5});
    Pooled all = emptyPooled(Outcome(std::make_shared<SurvivalOutcome>(1)), 8000);
    for (double &risk : all.predictions.values) {
        const double score = 0.8 * random.normal();
        const double event = -std::log(random.uniform()) / (0.5 * std::exp(score));
        const double lost = 2 * random.uniform();
        risk = 1 - std::exp(-0.5 * std::exp(stretch * score));
        all.outcomes.push_back(event < lost);
        all.values.push_back(std::min(event, lost));
    }
    return all;
}

TEST(SmoothCalibrationOf, TrueRisksLieOnTheDiagonalDespiteCensoring)
{
    const SmoothCalibration right = smoothCalibrationOf(censoredRisks(1));
    EXPECT_NEAR(right.slope.value, 1, 0.08);
    // About 2,500 events by the horizon, and scores with a spread of 0.8.
    EXPECT_NEAR(right.slope.high - right.slope.value, 1.96 / 0.8 / std::sqrt(2500.), 0.01);
    EXPECT_NEAR(right.intercept.value, 0, 0.08);
    ASSERT_FALSE(right.predicted.empty());
    for (std::size_t i = 0; i < right.predicted.size(); ++i)
        EXPECT_NEAR(right.observed[i].value, right.predicted[i], 0.04);
    EXPECT_NEAR(smoothCalibrationOf(censoredRisks(2)).slope.value, 0.5, 0.05);
}

TEST(SmoothCalibrationOf, ANumberGetsItsLineAndNoCurveFromOneAnswer)
{
    Random random({5});
    Pooled all = emptyPooled(Outcome(std::make_shared<NumberOutcome>()), 2000);
    for (double &answer : all.predictions.values) {
        answer = 100 + 10 * random.normal();
        all.values.push_back(103 + 0.5 * (answer - 100) + random.normal());
        all.outcomes.push_back(0);
    }
    const SmoothCalibration line = smoothCalibrationOf(all);
    EXPECT_NEAR(line.slope.value, 0.5, 0.01);
    EXPECT_NEAR(line.slope.high - line.slope.value, 1.96 / 10 / std::sqrt(2000.), 5e-4);
    EXPECT_NEAR(line.intercept.value, 3, 0.4);
    std::ranges::fill(all.predictions.values, 100);
    EXPECT_TRUE(smoothCalibrationOf(all).predicted.empty());
}

TEST(ThresholdScoresOf, LikelihoodRatiosHaveSimelsIntervals)
{
    // 40 of 50 events are called, and 30 of 150 others.
    Pooled all = emptyPooled(Outcome(std::make_shared<SurvivalOutcome>(1)), 200);
    for (int i = 0; i < 200; ++i) {
        all.outcomes.push_back(i < 50);
        all.values.push_back(i < 50 ? 0.5 : 2);
        all.predictions.values[i] = i >= 10 && i < 80 ? 0.6 : 0.1;
    }
    const ThresholdScores scores = thresholdScoresOf({}, all, all.predictions.values, 0.5, 0.1);
    const double reach = 1.96 * std::sqrt(1. / 40 - 1. / 50 + 1. / 30 - 1. / 150);
    EXPECT_NEAR(scores.positiveLikelihoodRatio.value, 4, 1e-9);
    EXPECT_NEAR(scores.positiveLikelihoodRatio.low, 4 * std::exp(-reach), 1e-3);
    EXPECT_NEAR(scores.negativeLikelihoodRatio.value, 0.25, 1e-9);
    EXPECT_NEAR(scores.positivePredictiveValue.value, 0.08 / (0.08 + 0.18), 1e-9);
}

} // namespace
} // namespace hunch
