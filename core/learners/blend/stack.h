#pragma once

#include "core/learners/regression/regression.h"
#include "core/learners/scoring/scorer.h"

namespace hunch {

enum class StackPart { Regression, Panel, Forest, Process };

struct StackMember {
    StackPart part = StackPart::Regression;
    ScorerFit fit;
    /// One that reads the knowledge is believed from the start. The others must earn their weight.
    bool leads = false;
    double weight = 1;
};

ScorerPointer regressionScorer(std::shared_ptr<const RegressionModel> model);
ScorerPointer panelScorer(PredictorPointer panel);
/// A regression's scores. For classes they are drawn in by their variances, as a mean over the posterior is.
CaseScores scoresOfRegression(const LinkScores &scores, const Schema &schema);

/// Gives each member its posterior mean weight, by the likelihood of the held-out `cases` under weighted
/// means of the members' scores. Those too light to matter are dropped, except the first.
void weighMembers(std::vector<StackMember> &members, const Cases &cases);

/// The weighted mean of the members' scores. `sharesOfRegression` says what its weight is credited to.
ScorerFit stackOf(const std::vector<StackMember> &members, std::map<std::string, double> sharesOfRegression);
Result<ScorerPointer> loadStack(const Json &json, const Schema &schema);

} // namespace hunch
