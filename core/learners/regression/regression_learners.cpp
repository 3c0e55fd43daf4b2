#include "core/base/json.h"
#include "core/learners/logistic/logistic.h"
#include "core/learners/regression/regression.h"

namespace hunch {
namespace {

Learner regressionLearner(std::string id, std::string title, std::string outcome, std::string_view effect,
                          std::string_view likelihood)
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        return fitRegression(request, {.penalty = request.settings.numberIfSet("penalty")})
            .map(&RegressionFit::model);
    };
    const auto load = [](const Json &json, const Schema &schema) -> Result<PredictorPointer> {
        return loadRegression(json, schema);
    };
    return {
        .id = std::move(id),
        .title = std::move(title),
        .help = fmt::format("One equation with {} for each input. All that you have stated is its starting "
                            "point, and the cases decide how far to trust that.",
                            effect),
        .method =
            fmt::format("Bayesian {}. Skewed numbers entered as logarithms, extreme values were winsorised, "
                        "and a smooth curve was added where a score test asked for one. "
                        "The prior was a mixture of normal distributions over the size of the effects and "
                        "over which stated knowledge, if any, holds; each was weighted by its Laplace "
                        "evidence. A stated penalty replaced the mixture by a ridge penalty, and a penalty "
                        "of 0 by maximum likelihood.",
                        likelihood),
        .references = {"Tierney L, Kadane JB (1986). Accurate approximations for posterior moments and "
                       "marginal densities. Journal of the American Statistical Association 81(393), 82-86."},
        .hue = Hue::Orange,
        .uses = allAspects(),
        .worksWithoutCases = true,
        .parameters = {Parameter::number("penalty", "Penalty", "auto", {0, 1e9},
                                         "Auto lets the knowledge and the cases decide. A number draws every "
                                         "coefficient towards zero that hard; 0 is the ordinary fit.")},
        .outcomes = {std::move(outcome)},
        .whyNoOthers = "The same regression is logistic for classes, linear for a number and cox for a time "
                       "to an event.",
        .fit = fit,
        .load = load};
}

} // namespace

Learner logisticLearner()
{
    Learner learner = regressionLearner("logistic", "Logistic regression", "classes", "an odds ratio",
                                        "logistic regression");
    // A model may also be the ridge regression that is one of Blend's members.
    learner.load = [load = learner.load](const Json &json, const Schema &schema) -> Result<PredictorPointer> {
        if (json.contains("columns"))
            return load(json, schema);
        return loadLogistic(json, schema);
    };
    return learner;
}

Learner linearLearner()
{
    return regressionLearner("linear", "Linear regression", "number", "a difference", "linear regression");
}

Learner coxLearner()
{
    Learner learner = regressionLearner(
        "cox", "Cox regression", "survival", "a hazard ratio",
        "Cox regression, with Efron's method for ties and a piecewise constant baseline hazard");
    learner.worksWithoutCases = false;
    learner.references.emplace_back("Cox DR (1972). Regression models and life-tables. Journal of the Royal "
                                    "Statistical Society B 34(2), 187-220.");
    return learner;
}

} // namespace hunch
