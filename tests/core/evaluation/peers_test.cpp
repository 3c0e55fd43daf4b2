#include "core/base/json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/pooled.h"
#include "core/evaluation/risk_calibration.h"
#include "core/evaluation/risk_curves.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <numeric>

namespace hunch::test {
namespace {

const Json &peerFigures()
{
    static const Json recorded =
        Json::parse(contentsOf(sourceFolder() / "tests/core/evaluation/fixtures/peers.json"));
    return recorded;
}

void expectPeerFigure(double ours, const Json &recorded, double tolerance = 1e-9)
{
    if (recorded.is_null())
        EXPECT_TRUE(std::isnan(ours)) << ours;
    else
        EXPECT_NEAR(ours, recorded.get<double>(), tolerance);
}

Pooled recordedPredictions(const Json &fixture)
{
    Pooled all{Predictions(0, fixture.at("classes")), fixture.at("outcomes").get<std::vector<int>>()};
    all.schema = std::make_shared<Schema>(Schema{.positive = 1});
    all.predictions.values = fixture.at("probabilities").get<std::vector<double>>();
    all.ranking = risksOf(all.predictions, 1);
    return all;
}

TEST(Peers, MetricsAgreeWithScikitLearn)
{
    for (const Json &fixture : peerFigures().at("predictions")) {
        SCOPED_TRACE(fixture.at("name").get<std::string>());
        const Pooled all = recordedPredictions(fixture);
        expectPeerFigure(accuracy(all.predictions, all.outcomes), fixture.at("accuracy"));
        expectPeerFigure(logLoss(all.predictions, all.outcomes), fixture.at("logLoss"));
        const Confusion confusion = confusionOf(all.predictions, all.outcomes);
        EXPECT_EQ(confusion.counts, fixture.at("confusion").get<std::vector<double>>());
    }
}

TEST(Peers, TheScoresOfComparisonsAgreeWithScikitLearn)
{
    for (const Json &fixture : peerFigures().at("predictions")) {
        for (const Measure measure : Outcome()->measures) {
            SCOPED_TRACE(fixture.at("name").get<std::string>() + ": " + std::string(measure->key));
            const CaseInfluences whole = measure->influences(recordedPredictions(fixture));
            expectPeerFigure(whole.score, fixture.at(std::string(measure->key)));
            EXPECT_NEAR(std::reduce(whole.influences.begin(), whole.influences.end()), 0, 1e-9);
        }
    }
}

TEST(Peers, CurvesAndCalibrationAgreeWithScikitLearn)
{
    const Json &fixture = peerFigures().at("risks");
    const auto risks = fixture.at("risks").get<std::vector<double>>();
    const auto outcomes = fixture.at("outcomes").get<std::vector<int>>();
    const std::vector<OperatingPoint> points = operatingPoints(risks, outcomes, 1);
    ASSERT_EQ(points.size(), fixture.at("sensitivities").size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        expectPeerFigure(points[i].sensitivity, fixture.at("sensitivities").at(i));
        expectPeerFigure(1 - points[i].specificity, fixture.at("falseAlarms").at(i));
    }
    const double prevalence = double(std::ranges::count(outcomes, 1)) / double(outcomes.size());
    expectPeerFigure(averagePrecision(points, prevalence), fixture.at("averagePrecision"));
    const OperatingPoint from40 = operatingPointAt(points, 0.4);
    expectPeerFigure(from40.positivePredictiveValue(prevalence), fixture.at("precisionFrom40"));
    expectPeerFigure(from40.negativePredictiveValue(prevalence), fixture.at("negativePrecisionFrom40"));
    const RiskCalibration calibration = calibrationOf(risks, outcomes, 1);
    expectPeerFigure(calibration.slope.value, fixture.at("slope"), 1e-5);
    expectPeerFigure(calibration.intercept.value, fixture.at("intercept"), 1e-5);
}

TEST(Peers, TestsAndIntervalsAgreeWithSciPy)
{
    for (const Json &fixture : peerFigures().at("paired")) {
        const auto differences = fixture.at("differences").get<std::vector<double>>();
        expectPeerFigure(studentPValue(meanScore(differences)), fixture.at("plainP"));
        expectPeerFigure(studentInterval(meanScore(differences)).low, fixture.at("plainInterval").at(0));
        expectPeerFigure(studentInterval(meanScore(differences)).high, fixture.at("plainInterval").at(1));
        expectPeerFigure(studentPValue(meanScore(differences, fixture.at("ratio"))),
                         fixture.at("correctedP"));
    }
    for (const Json &fixture : peerFigures().at("binomial")) {
        const int wins = fixture.at("wins");
        const int losses = fixture.at("losses");
        expectPeerFigure(signTestPValue(wins, losses), fixture.at("p"));
        const Estimate share = wilsonInterval(double(wins) / (wins + losses), wins + losses);
        expectPeerFigure(share.low, fixture.at("wilson").at(0));
        expectPeerFigure(share.high, fixture.at("wilson").at(1));
    }
}

TEST(Statistics, HolmStepsDownAndSkipsUndefinedTests)
{
    const std::vector<double> adjusted = holmAdjusted(std::vector{0.04, undefined, 0.01, 0.03, 0.6});
    EXPECT_NEAR(adjusted[2], 4 * 0.01, 1e-12);
    EXPECT_NEAR(adjusted[3], 3 * 0.03, 1e-12);
    EXPECT_NEAR(adjusted[0], 3 * 0.03, 1e-12);
    EXPECT_NEAR(adjusted[4], 0.6, 1e-12);
    EXPECT_TRUE(std::isnan(adjusted[1]));
}

TEST(RiskCurves, NetBenefitAndRejectionByHand)
{
    const std::vector risks{0.9, 0.8, 0.6, 0.3, 0.05};
    const std::vector outcomes{1, 1, 0, 1, 0};
    // From a quarter: three true and one false positive among five, at odds of 1 to 3.
    const auto points = operatingPoints(risks, outcomes, 1);
    EXPECT_NEAR(operatingPointAt(points, 0.25).netBenefit(0.6), (3 - 1.0 / 3) / 5, 1e-12);
    EXPECT_TRUE(std::isnan(operatingPointAt(points, 0.95).positivePredictiveValue(0.6)));

    Predictions predictions(0, 2);
    for (const double risk : risks)
        predictions.values.insert(predictions.values.end(), {1 - risk, risk});
    const std::vector<RejectionPoint> curve = rejectionCurve(predictions, outcomes);
    ASSERT_EQ(curve.size(), 5);
    EXPECT_DOUBLE_EQ(curve[0].error, 2.0 / 5);
    EXPECT_DOUBLE_EQ(curve[1].error, 1.0 / 4);
    EXPECT_DOUBLE_EQ(curve[2].error, 0);
}

TEST(RiskCurves, TheSlopeIsUndefinedWhenRisksSeparateTheClassesOrAreAlike)
{
    const std::vector outcomes{0, 0, 1, 1};
    EXPECT_TRUE(std::isnan(calibrationOf(std::vector{0.0, 0.2, 0.7, 1.0}, outcomes, 1).slope.value));
    const RiskCalibration alike = calibrationOf(std::vector{0.5, 0.5, 0.5, 0.5}, outcomes, 1);
    EXPECT_TRUE(std::isnan(alike.slope.value));
    EXPECT_NEAR(alike.intercept.value, 0, 1e-9);
    EXPECT_EQ(alike.bins.size(), 1);
}

} // namespace
} // namespace hunch::test
