#include "core/base/text.h"
#include "core/learners/points/point_terms.h"
#include "tests/core/learners/fitting.h"

#include <gmock/gmock.h>

namespace hunch {
namespace {

using namespace test;

TEST(PointScore, HasFewWholeTermsWithRoundCutsAndPredictsNearlyAsTheRegression)
{
    const Cases training = clinicCases({.cases = 200});
    const Cases others = clinicCases({.cases = 1000, .seed = {2}});
    const Model model = fittedModel("points:terms=3", training);
    const ModelEquation equation = model.predictor->equation(training.schema()).value_or(ModelEquation());
    EXPECT_THAT(equation.terms.size(), testing::AllOf(testing::Ge(1U), testing::Le(3U)));
    for (const ModelEquation::Term &term : equation.terms) {
        const double points = term.coefficient / equation.perPoint;
        EXPECT_NEAR(points, std::round(points), 1e-9);
        EXPECT_LE(std::abs(points), 12.5);
        for (const double cut : term.cuts)
            EXPECT_EQ(parseNumber(fmt::format("{:.3g}", cut)), cut);
    }
    EXPECT_LT(errorOn(model, others), errorOn(fittedModel("logistic", training), others) + 0.04);

    const std::vector<double> values = equation.termValues(others);
    const Predictions answers = model.predict(others);
    for (int i = 0; i < others.size(); ++i) {
        double score = equation.intercept;
        for (std::size_t t = 0; t < equation.terms.size(); ++t)
            score += equation.terms[t].coefficient * values[i * equation.terms.size() + t];
        ASSERT_NEAR(answers.row(i)[training.schema().positive], 1 / (1 + std::exp(-score)), 1e-9);
    }
}

TEST(PointScore, FindsACardThatTheTargetFollowsExactly)
{
    const Cases cases = clinicCases({.cases = 400});
    const std::vector<Feature> &features = cases.schema().features;
    const int number = int(std::ranges::find_if_not(features, &Feature::isCategory) - features.begin());
    const int category = int(std::ranges::find_if(features, &Feature::isCategory) - features.begin());
    const auto targetOf = [&](const std::vector<PointTerm> &terms) {
        std::vector<double> sums(cases.size());
        for (const PointTerm &term : terms) {
            for (int i = 0; i < cases.size(); ++i)
                sums[i] += term.points * term.steps(cases.value(i, term.feature));
        }
        return sums;
    };
    const std::vector<double> weights(cases.size(), 1);
    const std::vector<double> own(cases.column(number).begin(), cases.column(number).end());
    const double cut =
        valueOf(choosePointTerms(cases, cases, std::vector{number}, own, weights, 1, {})).at(0).cuts.at(1);
    const std::vector<double> target =
        targetOf({{.feature = number, .cuts = {cut}, .falls = true, .points = 3},
                  {.feature = category, .values = {1}, .points = 2}});
    EXPECT_EQ(targetOf(valueOf(
                  choosePointTerms(cases, cases, std::vector{number, category}, target, weights, 2, {}))),
              target);
}

TEST(PointScore, CutsFewCasesAtNobodysOwnValue)
{
    const Cases drawn = clinicCases({.cases = 15});
    const std::vector<Feature> &features = drawn.schema().features;
    const int f = int(std::ranges::find_if_not(features, &Feature::isCategory) - features.begin());
    const Cases::Values ages{41, 44, 52, 58, 67.2F, 67.3F, 68, 69, 71, 72.6F, 72.7F, 75, 78, 81, 84};
    const Cases cases = drawn.withColumns({{f, ages}});
    const std::vector<double> target(ages.begin(), ages.end());
    const std::vector<double> cuts =
        valueOf(choosePointTerms(cases, cases, std::vector{f}, target, std::vector(15, 1.0), 1, {}))
            .at(0)
            .cuts;
    EXPECT_THAT(cuts, testing::Each(testing::Not(testing::AnyOf(67.3, 72.7))));
}

TEST(PointScore, RefusesMoreThanTwoClasses)
{
    EXPECT_TRUE(
        failsWith(fitModel(valueOf(chooseLearner("points")), clinicCases({.cases = 30, .classes = 3}), {}),
                  {"two classes"}));
}

} // namespace
} // namespace hunch
