#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/regression/mixture_prior.h"
#include "core/learners/regression/regression_model.h"
#include "core/learning/expected_risk.h"
#include "core/numerics/products.h"

#include <cmath>

namespace hunch {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Response {
    std::unique_ptr<Likelihood> likelihood;
    OutcomeScale scale;
};

Response responseOf(const Cases &cases)
{
    const Schema &schema = cases.schema();
    const std::vector<double> &values = cases.rows().values;
    Response response;
    if (schema.kind.as<NumberOutcome>()) {
        const VectorXd numbers = VectorXd::Map(values.data(), cases.size());
        response.scale.origin = cases.size() > 0 ? numbers.mean() : 0;
        const VectorXd centred = numbers.array() - response.scale.origin;
        response.scale.unit = centred.norm() > 0 ? centred.norm() / std::sqrt(cases.size() - 1.0) : 1;
        response.likelihood = std::make_unique<GaussianLikelihood>(centred / response.scale.unit);
        for (const auto &[explained, chance] : {std::pair(0.05, 0.12),
                                                {0.15, 0.2},
                                                {0.3, 0.25},
                                                {0.5, 0.2},
                                                {0.7, 0.13},
                                                {0.85, 0.07},
                                                {0.95, 0.03},
                                                {0.995, 0.005}})
            response.scale.strengths.push_back({std::sqrt(explained), chance, 1 - explained});
        return response;
    }
    // A spread of 1 in log-odds is an AUC of 0.74, and 2 is 0.87.
    response.scale.strengths = {{0.5, 0.2}, {1, 0.45}, {2, 0.28}, {4, 0.06}, {8, 0.008}, {16, 0.002}};
    std::vector<int> outcomes = cases.outcomes();
    if (equationsFor(schema) == 1)
        std::ranges::transform(outcomes, outcomes.begin(),
                               [&](int outcome) { return outcome == schema.positive; });
    if (!schema.kind.as<SurvivalOutcome>()) {
        response.likelihood = std::make_unique<LogisticLikelihood>(std::move(outcomes), schema.classCount());
        return response;
    }
    response.likelihood =
        std::make_unique<CoxLikelihood>(values, std::vector<bool>(outcomes.begin(), outcomes.end()));
    response.scale.hasIntercept = false;
    // A hazard ratio is nearer to 1 than the odds ratio of the same effect.
    for (Strength &strength : response.scale.strengths)
        strength.spread *= 0.6;
    return response;
}

Design designFor(const FitRequest &request, const RegressionOptions &options)
{
    const Schema &schema = request.cases.schema();
    std::vector<double> importances = relativeImportances(*request.knowledge.pooled<Importances>(), schema);
    if (!options.asOneEquation || options.penalty == 0.0)
        std::ranges::fill(importances, 1);
    std::vector<int> inOwnUnits;
    for (const KnowledgeSource &source : request.knowledge.sources()) {
        if (source.holds<Importances>())
            std::ranges::transform(boundEffects(*source.content<Importances>(), schema),
                                   std::back_inserter(inOwnUnits), &BoundEffect::feature);
    }
    const DesignForm form = !options.penalty       ? DesignForm::Robust
                            : *options.penalty > 0 ? DesignForm::Standard
                                                   : DesignForm::Contrasts;
    return fitDesign(request.cases, relevantFeatures(importances), form, inOwnUnits);
}

struct Attempt {
    RegressionColumns columns;
    MixturePrior prior;
    CoefficientPosterior posterior;
    MatrixXd predictors;
    MatrixXd residuals;
};

Result<Attempt> attempt(const FitRequest &request, const RegressionOptions &options, const Response &response,
                        Design design)
{
    // A penalty is the whole prior, so no source gives a score.
    FitRequest scored = request;
    if (options.penalty)
        scored.knowledge = {};
    Attempt made;
    HUNCH_TRY(made.columns,
              RegressionColumns::of(scored, std::move(design), options.asOneEquation, response.scale.unit));
    if (request.cases.size() == 0 &&
        (!response.scale.hasIntercept || std::ranges::none_of(made.columns.voices, &Voice::ownSlope)))
        return fail("Without training cases, a regression needs an equation, rules or a network that give "
                    "the outcome's chance.");
    made.prior = options.penalty ? penaltyPrior(made.columns, request, *options.penalty)
                                 : mixturePrior(made.columns, request, response.scale);
    LaplaceOptions laplace;
    laplace.widestCovariance = int(laplace.widestCovariance / std::sqrt(made.columns.equations));
    if (options.penalty == 0.0)
        laplace = {.tolerance = 1e-6, .widestCovariance = 500};
    laplace.withPredictorVariances = !options.asOneEquation;
    HUNCH_TRY(made.posterior, laplacePosterior(made.columns.matrix, *response.likelihood,
                                               made.prior.components, laplace, request.task));
    made.predictors = made.columns.matrix * made.posterior.means;
    response.likelihood->logLikelihood(made.predictors, made.residuals);
    return made;
}

/// The design with those of its curves that a score test finds in the residuals of a straight fit.
Design withAskedCurves(const Design &design, const Attempt &straight, const Cases &cases)
{
    // Akaike's criterion would take 1.4; a curve must also be worth the trouble of reading it.
    constexpr double leastStatistic = 2;
    const double noise = straight.residuals.norm() / std::sqrt(double(straight.residuals.size()));
    Design asked;
    for (const DesignColumn &column : design) {
        if (column.bends) {
            MatrixXd both = designMatrix({asked.back(), column}, cases);
            both.rowwise() -= both.colwise().mean().eval();
            const VectorXd curve =
                both.col(1) - both.col(0) * both.col(0).dot(both.col(1)) / both.col(0).squaredNorm();
            if (!((curve.transpose() * straight.residuals).norm() >
                  leastStatistic * noise * curve.norm() * std::sqrt(straight.residuals.cols())))
                continue;
        }
        asked.push_back(column);
    }
    return asked;
}

Result<Attempt> bestAttempt(const FitRequest &request, const RegressionOptions &options,
                            const Response &response)
{
    // Past this, curves would double the work for what so many inputs cannot show.
    constexpr long mostCurves = 60;
    const Design design = designFor(request, options);
    Design straight = design;
    const auto curves = long(std::erase_if(straight, std::mem_fn(&DesignColumn::bends)));
    if (curves == 0 || curves > mostCurves || !options.asOneEquation)
        return attempt(request, options, response, curves > mostCurves ? straight : design);
    HUNCH_TRY(Attempt first, attempt(request, options, response, straight));
    const Design asked = withAskedCurves(design, first, request.cases);
    return asked.size() == straight.size() ? std::move(first) : attempt(request, options, response, asked);
}

/// From the fitted columns to the model's: a score that is a sum of the design's columns goes into theirs.
void takePosterior(FittedRegression &model, const Attempt &fit, const OutcomeScale &scale,
                   double varianceFactor)
{
    const RegressionColumns &columns = fit.columns;
    const int own = columns.intercept() + 1;
    const int scores = int(columns.matrix.cols()) - own;
    const auto keptCount =
        std::ranges::count_if(columns.voices, [](const Voice &voice) { return voice.kept.has_value(); });
    const Eigen::Index width = own + keptCount * columns.equations;
    MatrixXd fold = MatrixXd::Zero(width, scores);
    model.means = Eigen::RowVectorXd::Zero(width);
    model.means.head(own) = columns.means.head(own);
    for (int v = 0, next = own; v < std::ssize(columns.voices); ++v) {
        const Voice &voice = columns.voices[v];
        const int first = columns.firstOfVoice[v];
        if (voice.kept) {
            model.kept.push_back(*voice.kept);
            fold.block(next, first - own, columns.equations, columns.equations)
                .diagonal()
                .setConstant(1 / columns.divisors[v]);
            model.means.segment(next, columns.equations) =
                columns.means.segment(first, columns.equations) * columns.divisors[v];
            next += columns.equations;
        } else if (voice.hasScore()) {
            fold.block(0, first - own, own - 1, columns.equations) = voice.linear / columns.divisors[v];
        }
    }
    const auto folded = [&](const MatrixXd &rows, const MatrixXd &by) {
        MatrixXd result = by * rows.bottomRows(scores);
        result.topRows(own) += rows.topRows(own);
        return result;
    };
    model.design = columns.design;
    model.coefficients = scale.unit * folded(fit.posterior.means, fold);
    model.coefficients(columns.intercept(), 0) += scale.origin;
    model.variances = varianceFactor * folded(fit.posterior.variances, fold.cwiseAbs2());
    for (const MatrixXd &covariance : fit.posterior.covariances)
        model.covariances.emplace_back(varianceFactor * folded(folded(covariance, fold).transpose(), fold));
    if (scale.hasIntercept)
        return;
    model.variances.row(columns.intercept()).setZero();
    for (MatrixXd &covariance : model.covariances)
        covariance(columns.intercept(), columns.intercept()) = 0;
}

std::vector<FitDetails::Trust> trustOf(const Attempt &fit)
{
    std::vector<FitDetails::Trust> trust = transformed(
        fit.columns.voices, [](const Voice &voice) { return FitDetails::Trust{voice.author, voice.aspect}; });
    for (std::size_t c = 0; c < fit.prior.believed.size(); ++c) {
        for (const int v : fit.prior.believed[c])
            trust[v].chance += fit.posterior.weights[c];
    }
    return trust;
}

LinkScores leftOutScores(const Attempt &fit, const Response &response, double dispersion)
{
    Eigen::ArrayXXd open = fit.posterior.predictorVariances;
    open /= (1 - open * response.likelihood->weights(fit.predictors).array() / dispersion).max(0.05);
    const OutcomeScale &scale = response.scale;
    const Eigen::ArrayXXd values =
        (fit.predictors.array() - open * fit.residuals.array() / dispersion).transpose() * scale.unit +
        scale.origin;
    const Eigen::ArrayXXd variances = open.transpose() * scale.unit * scale.unit;
    return {fit.columns.equations,
            {values.data(), values.data() + values.size()},
            {variances.data(), variances.data() + variances.size()}};
}

} // namespace

Result<RegressionFit> fitRegression(const FitRequest &request, const RegressionOptions &options)
{
    const Cases &cases = request.cases;
    const Response response = responseOf(cases);
    HUNCH_TRY(const Attempt fit, bestAttempt(request, options, response));
    const OutcomeScale &scale = response.scale;
    auto model = std::make_shared<FittedRegression>();

    const VectorXd fitted = fit.predictors.col(0).array() * scale.unit + scale.origin;
    const bool isOrdinary = options.penalty == 0.0;
    const double parameters =
        isOrdinary ? std::round(fit.posterior.degreesOfFreedom) : fit.posterior.degreesOfFreedom;
    if (isOrdinary && fit.columns.intercept() >= cases.size() - 1)
        return fail(
            "An ordinary fit of {} terms needs more than {} cases. Leave inputs out, or give it a penalty.",
            fit.columns.intercept(), cases.size());
    model->scoreLink = ScoreLink::fit(cases, {fitted.data(), std::size_t(fitted.size())}, parameters);
    if (!isOrdinary)
        model->scoreLink = withExpectedRisk(model->scoreLink, request.knowledge, cases.schema(),
                                            {fitted.data(), std::size_t(fitted.size())});
    double dispersion = 0;
    for (std::size_t c = 0; c < fit.prior.components.size(); ++c)
        dispersion += fit.posterior.weights[c] * fit.prior.components[c].dispersion;
    // The residuals tell a number's variance more finely than the grid of strengths does.
    const bool isNumber = cases.schema().kind.as<NumberOutcome>() && cases.size() > 1;
    takePosterior(*model, fit, scale, isNumber ? model->scoreLink.residualVariance / dispersion : 1);
    model->trust = trustOf(fit);
    model->figures["parameters"] = parameters;
    if (options.penalty)
        model->figures["penalty"] = *options.penalty;
    // In standard deviations of an input; no estimate that the cases bound is so unsure.
    constexpr double unbounded = 30;
    if (!fit.posterior.converged ||
        (isOrdinary && fit.columns.intercept() > 0 &&
         fit.posterior.variances.topRows(fit.columns.intercept()).maxCoeff() > unbounded * unbounded))
        model->notices.emplace_back("Some coefficients have no finite estimate: inputs repeat each other, or "
                                    "part the outcomes completely. Leave the penalty at auto.");
    return RegressionFit{model,
                         options.asOneEquation ? LinkScores() : leftOutScores(fit, response, dispersion)};
}

} // namespace hunch
