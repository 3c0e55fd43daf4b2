#include "core/base/json.h"
#include "core/learners/logistic/logistic.h"
#include "core/learners/regression/regression.h"

namespace hunch {
namespace {

CitedText regressionMethod(CitedText model, std::optional<double> penalty, bool withKnowledge)
{
    if (penalty) {
        model.text = *penalty > 0
                         ? fmt::format("A {}, fitted with a ridge penalty of {}.", model.text, *penalty)
                         : fmt::format("A {}, fitted by maximum likelihood.", model.text);
        return model;
    }
    model.text = fmt::format(
        "A Bayesian {}. Any skewed numbers entered as logarithms, extreme values were winsorised, "
        "and a smooth term was added where a score test indicated one. "
        "The prior was a mixture of normal distributions over the size of the effects{}; "
        "each was weighted by the Laplace approximation of its marginal likelihood.",
        model.text, withKnowledge ? " and over which of the prior knowledge holds" : "");
    model.references.emplace_back(
        "Tierney L, Kadane JB (1986). Accurate approximations for posterior moments and "
        "marginal densities. Journal of the American Statistical Association 81(393), 82-86.");
    return model;
}

Learner regressionLearner(std::string id, std::string title, std::string outcome, std::string_view effect,
                          const CitedText &likelihood)
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        return fitRegression(request, {.penalty = request.settings.numberIfSet("penalty")})
            .map(&RegressionFit::model);
    };
    const auto load = [](const Json &json, const Schema &schema) -> Result<PredictorPointer> {
        return loadRegression(json, schema);
    };
    const CitedText usual = regressionMethod(likelihood, {}, true);
    return {
        .id = std::move(id),
        .title = std::move(title),
        .help = fmt::format("One equation with {} for each input. All that you have stated is its starting "
                            "point, and the cases decide how far to trust that.",
                            effect),
        .method = usual.text,
        .references = usual.references,
        .hue = Hue::Orange,
        .uses = allAspects(),
        .worksWithoutCases = true,
        .parameters = {Parameter::number("penalty", "Penalty", "auto", {0, 1e9},
                                         "Auto lets the knowledge and the cases decide. A number draws every "
                                         "coefficient towards zero that hard; 0 is the ordinary fit.")},
        .outcomes = {std::move(outcome)},
        .whyNoOthers = "The same regression is logistic for classes, linear for a number and cox for a time "
                       "to an event.",
        .methodAsUsed =
            [likelihood](const Settings &settings, bool withKnowledge, const FitDetails &) {
                return regressionMethod(likelihood, settings.numberIfSet("penalty"), withKnowledge);
            },
        .fit = fit,
        .load = load};
}

} // namespace

Learner logisticLearner()
{
    Learner learner = regressionLearner("logistic", "Logistic regression", "classes", "an odds ratio",
                                        {"logistic regression"});
    // A model of format 1 is the ridge regression that is also one of Blend's members.
    learner.load = [load = learner.load](const Json &json, const Schema &schema) -> Result<PredictorPointer> {
        if (json.contains("columns"))
            return load(json, schema);
        return loadLogistic(json, schema);
    };
    return learner;
}

Learner linearLearner()
{
    return regressionLearner("linear", "Linear regression", "number", "a difference", {"linear regression"});
}

Learner coxLearner()
{
    Learner learner = regressionLearner(
        "cox", "Cox regression", "survival", "a hazard ratio",
        {"Cox regression, with Efron's method for ties and a piecewise constant baseline hazard",
         {"Cox DR (1972). Regression models and life-tables. Journal of the Royal "
          "Statistical Society B 34(2), 187-220."}});
    learner.worksWithoutCases = false;
    return learner;
}

} // namespace hunch
