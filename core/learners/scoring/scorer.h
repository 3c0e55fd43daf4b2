#pragma once

#include "core/learning/log_odds.h"
#include "core/learning/score_link.h"

namespace hunch {

/// Cases × scoreWidth(): each class's log-odds, the expected number, or the logarithm of the relative hazard.
struct CaseScores {
    Matrix values;
    /// Where asked for and known: the middle of each interval, and the variance about it. That of a class is
    /// of its log-odds against all others.
    Matrix centres;
    Matrix variances;
};

int scoreWidth(const Schema &schema);

/// A model whose scores can be rescaled and mixed with others', for any kind of outcome.
class Scorer
{
public:
    virtual ~Scorer() = default;

    virtual CaseScores scores(const Cases &cases, bool withVariances) const = 0;
    virtual Json save() const = 0;
    virtual FitDetails details(const Schema &schema) const = 0;
};

using ScorerPointer = std::shared_ptr<const Scorer>;
/// Checks every size and index. May throw Json::exception.
using ScorerLoader = std::function<Result<ScorerPointer>(const Json &, const Schema &)>;

struct ScorerFit {
    ScorerPointer scorer;
    /// Of training cases, by a fit that had seen neither them nor their group.
    Matrix heldOut;
};

/// The log-odds of `model` as they are.
ScorerPointer asScorer(LogOddsPointer model);

/// Up to a constant that is the same for any scores.
double logLikelihoodOfScores(const Matrix &scores, const Cases &cases);

PredictorPointer linkedPredictor(ScorerPointer scorer, ScoreLink link);
/// With the spread of a number, or the baseline hazard, that the held-out `cases` show.
PredictorPointer linkedPredictor(const ScorerFit &fit, const Cases &cases);
Result<PredictorPointer> loadLinked(const Json &json, const Schema &schema, const ScorerLoader &load);

} // namespace hunch
