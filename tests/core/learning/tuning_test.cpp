#include "core/learning/tuning.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

#include <set>

namespace hunch {
namespace {

using namespace test;

LogOdds trueLogOddsTimes(double factor, const Cases &cases)
{
    LogOdds logOdds = LogOdds::Zero(cases.size(), 2);
    for (int i = 0; i < cases.size(); ++i)
        logOdds(i, 1) = factor * std::log(clinicRisk(cases, i) / (1 - clinicRisk(cases, i)));
    return logOdds;
}

const Calibration::Prior vagueCalibration{{{1, 100}}, {{0, 100}, {0, 100}}};

// With a score of 0 or 1, the fit must match each group's observed odds.
TEST(Calibration, MatchesTheOddsOfATwoByTwoTable)
{
    LogOdds scores = LogOdds::Zero(100, 2);
    std::vector<int> outcomes(100);
    for (int i = 0; i < 100; ++i) {
        scores(i, 1) = i >= 60;
        outcomes[i] = i < 15 || i >= 70;
    }
    const Calibration fitted = Calibration::fit(std::array{scores}, outcomes, vagueCalibration);
    EXPECT_NEAR(fitted.intercepts[1] - fitted.intercepts[0], std::log(15.0 / 45), 1e-3);
    EXPECT_NEAR(fitted.slopes[0], std::log(30.0 / 10) - std::log(15.0 / 45), 1e-3);
    // Woolf's variance of a log odds ratio.
    EXPECT_NEAR(fitted.covariance(std::array{scores}, outcomes, vagueCalibration)(0, 0),
                1.0 / 15 + 1.0 / 45 + 1.0 / 30 + 1.0 / 10, 1e-3);
}

TEST(Calibration, UndoesOverconfidenceButNeverReversesASource)
{
    const Cases cases = clinicCases({.cases = 3000});
    const auto slopeFor = [&](double factor) {
        return Calibration::fit(std::array{trueLogOddsTimes(factor, cases)}, cases.outcomes(),
                                vagueCalibration)
            .slopes[0];
    };
    EXPECT_NEAR(slopeFor(50), 0.02, 0.002);
    EXPECT_NEAR(slopeFor(-1), 0, 1e-3);
}

TEST(Calibration, WithoutCasesIsItsPrior)
{
    const Calibration fitted =
        Calibration::fit(std::array{LogOdds(0, 2)}, {}, {{{0.7, 1}}, {{0, 1}, {-2, 1}}});
    EXPECT_NEAR(fitted.slopes[0], 0.7, 1e-9);
    EXPECT_NEAR(fitted.intercepts[1], -2, 1e-9);
}

TEST(InnerFolds, KeepGroupsTogetherInADrawOfTheCases)
{
    Cases::Rows rows;
    for (int i = 0; i < 300; ++i) {
        rows.groups.push_back(i % 100);
        rows.outcomes.push_back(i % 2);
    }
    const Cases cases = casesFromColumns({}, {}, rows);
    const InnerFolds folds = InnerFolds::of(cases, {}, 90);
    ASSERT_EQ(folds.splits.size(), 5);
    std::vector<int> outcomes;
    for (const Split &split : folds.splits) {
        std::set<int> trained;
        for (const int row : split.training)
            trained.insert(rows.groups[row]);
        for (const int row : split.test) {
            EXPECT_FALSE(trained.contains(rows.groups[row]));
            outcomes.push_back(rows.outcomes[row]);
        }
    }
    EXPECT_EQ(outcomes.size(), 90);
    EXPECT_EQ(outcomes, folds.outcomes);
}

TEST(Tuning, ChoosesTheBestCandidateOrWithoutFoldsTheExpectedOne)
{
    const Cases cases = clinicCases({.cases = 1000});
    // Candidate 2 is the truth.
    const auto tryEach = [](const Cases &, const Cases &unseen, Seed, const Candidates::Collector &collect) {
        for (double factor = 0.25; collect(trueLogOddsTimes(factor, unseen));)
            factor *= 2;
        return Result<>();
    };
    const Candidates candidates{.count = 8, .expected = {5, 2}, .tryEach = tryEach};
    const Tuning tuning = valueOf(tune(candidates, cases, InnerFolds::of(cases, {}), {}));
    EXPECT_EQ(tuning.candidate, 2);
    // Two folds of so many cases are enough, but not among many classes.
    EXPECT_EQ(tuning.outOfFold.rows(), 400);
    EXPECT_EQ(InnerFolds::of(clinicCases({.cases = 1000, .classes = 20}), {}).outcomes.size(), 1000);
    EXPECT_EQ(valueOf(tune(candidates, cases, {}, {})).candidate, 5);
}

} // namespace
} // namespace hunch
