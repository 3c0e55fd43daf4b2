#pragma once

#include "core/learning/learner.h"
#include "core/learning/score_link.h"

namespace hunch {

struct RegressionOptions {
    /// One normal prior of this precision in place of the mixture. 0 is maximum likelihood.
    std::optional<double> penalty;
    /// Rules and networks enter by the sum of one term an input that comes nearest to them, a number gets a
    /// curve only where the cases ask for one, and irrelevant inputs stay out. Otherwise all of these enter
    /// whole, which predicts a little better but cannot be written down.
    bool asOneEquation = true;
};

/// The Bayesian regression, for every kind of outcome.
class RegressionModel : public Predictor
{
public:
    virtual LinkScores scores(const Cases &cases, bool withVariances) const = 0;
    virtual const ScoreLink &link() const = 0;
};

struct RegressionFit {
    std::shared_ptr<const RegressionModel> model;
    /// Of each training case had it been left out, by one Newton step (Rad and Maleki 2020). Empty for a
    /// fit as one equation.
    LinkScores leftOut;
};

/// Every source of `request.knowledge` is a part of its prior.
Result<RegressionFit> fitRegression(const FitRequest &request, const RegressionOptions &options);
/// May throw Json::exception.
Result<std::shared_ptr<const RegressionModel>> loadRegression(const Json &json, const Schema &schema);

} // namespace hunch
