#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/regression/laplace.h"
#include "core/learners/regression/regression.h"
#include "tests/core/learners/fitting.h"

#include <Eigen/Cholesky>

namespace hunch::test {
namespace {

using Eigen::MatrixXd;

MatrixXd normalMatrix(int rows, int columns, Random &random)
{
    MatrixXd matrix(rows, columns);
    for (double &entry : matrix.reshaped())
        entry = random.normal();
    return matrix;
}

Cases ofKind(const Cases &cases, Outcome kind)
{
    Schema schema = cases.schema();
    schema.kind = std::move(kind);
    std::vector<Cases::Values> columns(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f)
        columns[f].assign(cases.column(f).begin(), cases.column(f).end());
    return {std::make_shared<Schema>(std::move(schema)), std::move(columns), cases.rows()};
}

ModelEquation ordinaryFit(const Cases &cases)
{
    return valueOf(fitRegression({.cases = cases}, {.penalty = 0.0})).model->equation(cases.schema()).value();
}

/// Six normal inputs whose true log-odds are kept in Rows::values.
Cases simulatedRisks(int count, const std::vector<double> &effects, Random &random)
{
    std::vector<Feature> features;
    features.reserve(effects.size());
    std::vector<Cases::Values> columns(effects.size());
    for (std::size_t f = 0; f < effects.size(); ++f)
        features.push_back({fmt::format("x{}", f)});
    Cases::Rows rows;
    for (int i = 0; i < count; ++i) {
        double logit = -0.3;
        for (std::size_t f = 0; f < effects.size(); ++f)
            logit += effects[f] * columns[f].emplace_back(float(random.normal()));
        rows.values.push_back(1 / (1 + std::exp(-logit)));
        rows.outcomes.push_back(random.uniform() < rows.values.back());
    }
    return casesFromColumns(features, columns, rows);
}

TEST(Likelihoods, GradientsAndInformationAgreeWithFiniteDifferences)
{
    Random random(Seed{3});
    const MatrixXd design = normalMatrix(9, 2, random);
    const std::vector<double> times{1, 2, 2, 2, 3, 5, 5, 8, 9};
    const LogisticLikelihood binary({0, 1, 1, 0, 1, 0, 0, 1, 1}, 2);
    const LogisticLikelihood three({0, 1, 2, 0, 1, 2, 0, 1, 1}, 3);
    const GaussianLikelihood gaussian(normalMatrix(9, 1, random));
    const CoxLikelihood cox(times, {true, true, false, true, false, true, true, false, true});
    for (const Likelihood *likelihood :
         std::initializer_list<const Likelihood *>{&binary, &three, &gaussian, &cox}) {
        constexpr double step = 1e-5;
        const MatrixXd predictors = design * normalMatrix(2, likelihood->equationCount(), random);
        MatrixXd moved = MatrixXd::Zero(9, predictors.cols());
        moved.col(0) = step * design.col(0);
        MatrixXd gradient;
        MatrixXd above;
        MatrixXd below;
        likelihood->logLikelihood(predictors, gradient);
        const double rise = likelihood->logLikelihood(predictors + moved, above) -
                            likelihood->logLikelihood(predictors - moved, below);
        EXPECT_NEAR(rise / (2 * step), design.col(0).dot(gradient.col(0)), 1e-6);
        EXPECT_NEAR(design.col(1).dot((below - above).col(0)) / (2 * step),
                    likelihood->information(design, predictors)[0](1, 0), 1e-6);
    }
}

TEST(Laplace, IsExactForAGaussianMixtureHoweverWideTheDesign)
{
    for (const int width : {4, 300}) {
        Random random(Seed{5});
        const MatrixXd design = normalMatrix(12, width, random) / std::sqrt(width);
        const MatrixXd values = normalMatrix(12, 1, random);
        std::vector<PriorComponent> prior;
        std::vector<double> evidence;
        MatrixXd mean = MatrixXd::Zero(width, 1);
        for (const double spread : {0.5, 1.5}) {
            PriorComponent &component = prior.emplace_back(
                PriorComponent{MatrixXd::Zero(width, 1), MatrixXd::Constant(width, 1, spread), spread});
            component.means(0, 0) = 1;
            const Eigen::LLT<MatrixXd> marginal(spread * spread * design * design.transpose() +
                                                spread * MatrixXd::Identity(12, 12));
            const MatrixXd away = values - design * component.means;
            const MatrixXd solved = marginal.solve(away);
            evidence.push_back(std::exp(-away.col(0).dot(solved.col(0)) / 2) /
                               marginal.matrixLLT().diagonal().prod());
            mean += evidence.back() * (component.means + spread * spread * design.transpose() * solved);
        }
        const CoefficientPosterior posterior =
            valueOf(laplacePosterior(design, GaussianLikelihood(values), prior, {.tolerance = 1e-6}, {}));
        EXPECT_NEAR(posterior.weights[0], evidence[0] / (evidence[0] + evidence[1]), 1e-5);
        EXPECT_LT((posterior.means - mean / (evidence[0] + evidence[1])).norm(), 1e-5);
    }
}

TEST(Regression, WithoutAPenaltyGivesWoolfsOddsRatio)
{
    Cases::Values exposed;
    std::vector<int> outcomes;
    for (const auto &[exposure, outcome, count] : {std::tuple(1, 1, 12), {1, 0, 8}, {0, 1, 5}, {0, 0, 15}}) {
        exposed.insert(exposed.end(), count, float(exposure));
        outcomes.insert(outcomes.end(), count, outcome);
    }
    const ModelEquation fit =
        ordinaryFit(casesFromColumns({categoryWithValues("Exposed", 2)}, {exposed}, {outcomes}));
    EXPECT_NEAR(fit.intercept, std::log(5.0 / 15), 1e-6);
    EXPECT_NEAR(fit.terms.at(0).coefficient, std::log(12.0 * 15 / (8 * 5)), 1e-6);
    EXPECT_NEAR(fit.covariance.at(0), 1.0 / 12 + 1.0 / 8 + 1.0 / 5 + 1.0 / 15, 1e-5);
}

TEST(Regression, WithoutAPenaltyGivesTheLeastSquaresLine)
{
    const Cases cases = casesFromColumns({{"x"}}, {{1, 2, 3, 4, 5}},
                                         {.outcomes = {0, 0, 1, 1, 1}, .values = {2, 4, 5, 4, 5}});
    const ModelEquation fit = ordinaryFit(ofKind(cases, Outcome(std::make_shared<NumberOutcome>())));
    EXPECT_NEAR(fit.intercept, 2.2, 1e-6);
    EXPECT_NEAR(fit.terms.at(0).coefficient, 0.6, 1e-6);
    EXPECT_NEAR(fit.covariance.at(0), 0.08, 1e-6);
    EXPECT_EQ(fit.degreesOfFreedom, 3);
}

/// The remission times of Freireich et al. (1963), with the figures of R's coxph.
TEST(Regression, WithoutAPenaltyAgreesWithCoxph)
{
    const std::vector<double> weeks{6,  6,  6,   -6,  7,   -9,  10,  -10, -11, 13, 16, -17, -19, -20,
                                    22, 23, -25, -32, -32, -34, -35, 1,   1,   2,  2,  3,   4,   4,
                                    5,  5,  8,   8,   8,   8,   11,  11,  12,  12, 15, 17,  22,  23};
    Cases::Values placebo;
    Cases::Rows rows;
    for (const double time : weeks) {
        placebo.push_back(float(placebo.size() >= 21));
        rows.outcomes.push_back(time > 0);
        rows.values.push_back(std::abs(time));
    }
    const Cases cases = casesFromColumns({categoryWithValues("Placebo", 2)}, {placebo}, rows);
    const ModelEquation fit = ordinaryFit(ofKind(cases, Outcome(std::make_shared<SurvivalOutcome>(10))));
    EXPECT_NEAR(fit.terms.at(0).coefficient, 1.5721, 1e-4);
    EXPECT_NEAR(std::sqrt(fit.covariance.at(0)), 0.4124, 1e-4);
    for (const ScoreLink::HazardPiece &piece : fit.link.hazard)
        EXPECT_GE(piece.events, 5);
    // R's survfit gives a staircase, with steps of 0.03 at week 10 and 0.06 at week 11. Hunch smooths them.
    EXPECT_NEAR(
        1 - std::exp(-fit.link.cumulativeHazard(10) * std::exp(fit.intercept + fit.terms[0].coefficient)),
        0.6532, 0.04);
}

TEST(Regression, ItsEquationIsItsAnswer)
{
    const Cases cases = clinicCases({.cases = 150});
    const Knowledge knowledge{KnowledgeSource(RulesText("c1 :- Marker > 40."))};
    const auto model = valueOf(fitRegression({.cases = cases, .knowledge = knowledge}, {})).model;
    const ModelEquation equation = model->equation(cases.schema()).value();
    const std::vector<double> values = equation.termValues(cases);
    const Predictions answers = model->predict(cases);
    for (int i = 0; i < cases.size(); ++i) {
        double logit = equation.intercept;
        for (std::size_t t = 0; t < equation.terms.size(); ++t)
            logit += equation.terms[t].coefficient * values[i * equation.terms.size() + t];
        EXPECT_NEAR(answers.row(i)[1], 1 / (1 + std::exp(-logit)), 1e-9);
    }
}

TEST(Regression, IntervalsHoldTheTrueRiskAndNarrowWithCases)
{
    Random random(Seed{7});
    const std::vector<double> effects{1.2, -0.8, 0.6, 0.4, 0, 0};
    const Cases fresh = simulatedRisks(100, effects, random);
    for (const int size : {30, 200}) {
        constexpr int draws = 40;
        double held = 0;
        double width = 0;
        for (int draw = 0; draw < draws; ++draw) {
            const auto model =
                valueOf(fitRegression({.cases = simulatedRisks(size, effects, random)}, {})).model;
            const Predictions answers = model->predictWithIntervals(fresh);
            for (int i = 0; i < fresh.size(); ++i) {
                const double truth = fresh.rows().values[i];
                held += double(answers.low[2 * i + 1] <= truth && truth <= answers.high[2 * i + 1]) /
                        (draws * fresh.size());
                width += (answers.high[2 * i + 1] - answers.low[2 * i + 1]) / (draws * fresh.size());
            }
        }
        RecordProperty(fmt::format("cases{}", size), fmt::format("held {:.3f}, width {:.3f}", held, width));
        EXPECT_GE(held, 0.9) << size;
        EXPECT_TRUE(size < 200 || width <= 0.35) << width;
    }
}

TEST(Regression, LeftOutScoresAreThoseOfRefitsHoweverWideTheDesign)
{
    for (const auto &[size, width] : {std::pair(60, 5), {200, 170}, {60, 400}}) {
        Random random(Seed{9});
        std::vector effects{1.5, -1.5, 1.0};
        effects.resize(width);
        const Cases cases = simulatedRisks(size, effects, random);
        const RegressionFit whole = valueOf(fitRegression({.cases = cases}, {.asOneEquation = false}));
        const LinkScores fitted = whole.model->scores(cases, false);
        double error = 0;
        double optimism = 0;
        for (int i = 0; i < 15; ++i) {
            std::vector<int> others = indicesBelow(size);
            std::erase(others, i);
            const double refitted =
                valueOf(fitRegression({.cases = cases.subset(others)}, {.asOneEquation = false}))
                    .model->scores(cases, false)
                    .values[i];
            error += std::abs(whole.leftOut.values[i] - refitted);
            optimism += std::abs(fitted.values[i] - refitted);
        }
        EXPECT_LT(error, optimism / 2) << width;
    }
}

TEST(Regression, TheCasesTellASoundAuthorFromAWrongOne)
{
    const auto directions = [](Direction marker, Direction level) {
        return Importances{{"Marker", {.value = 1, .direction = marker}},
                           {"Level", {.value = 0.7, .direction = level}}};
    };
    const Knowledge knowledge{KnowledgeSource(directions(Direction::Raises, Direction::Lowers), "sound"),
                              KnowledgeSource(directions(Direction::Lowers, Direction::Raises), "wrong")};
    const Cases cases = clinicCases({.cases = 60});
    const FitDetails details =
        valueOf(fitRegression({.cases = cases, .knowledge = knowledge}, {})).model->details(cases.schema());
    ASSERT_EQ(details.trust.size(), 2);
    for (const FitDetails::Trust &source : details.trust)
        EXPECT_TRUE(source.author == "sound" ? source.chance > 0.7 : source.chance < 0.3)
            << source.author << source.chance;
}

} // namespace
} // namespace hunch::test
