#include "core/learners/scoring/scorer.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/regression/likelihood.h"

namespace hunch {
namespace {

class LogOddsScorer : public Scorer
{
public:
    explicit LogOddsScorer(LogOddsPointer model) : m_model(std::move(model)) {}

    CaseScores scores(const Cases &cases, bool) const override { return {m_model->logOdds(cases)}; }
    Json save() const override { return m_model->save(); }
    FitDetails details(const Schema &schema) const override { return m_model->details(schema); }

private:
    LogOddsPointer m_model;
};

class LinkedPredictor : public Predictor
{
public:
    LinkedPredictor(ScorerPointer scorer, ScoreLink link)
        : m_scorer(std::move(scorer)), m_link(std::move(link))
    {
    }

    Predictions predict(const Cases &cases) const override
    {
        return answersAt(cases, m_scorer->scores(cases, false).values, {}, false);
    }

    Predictions predictWithIntervals(const Cases &cases) const override
    {
        const CaseScores scores = m_scorer->scores(cases, true);
        if (scores.variances.size() == 0)
            return answersAt(cases, scores.values, {}, true);
        Predictions answers = answersAt(cases, scores.centres, scores.variances, true);
        answers.values = answersAt(cases, scores.values, {}, false).values;
        asRow(answers.low) = asRow(answers.low).cwiseMin(asRow(answers.values));
        asRow(answers.high) = asRow(answers.high).cwiseMax(asRow(answers.values));
        return answers;
    }

    Json save() const override { return {{"link", m_link.toJson()}, {"scorer", m_scorer->save()}}; }
    FitDetails details(const Schema &schema) const override { return m_scorer->details(schema); }

private:
    Predictions answersAt(const Cases &cases, const Matrix &scores, const Matrix &variances,
                          bool withIntervals) const
    {
        return m_link.answers(cases.schema(), {int(scores.cols()), valuesOf(scores), valuesOf(variances)},
                              withIntervals);
    }

    ScorerPointer m_scorer;
    ScoreLink m_link;
};

} // namespace

int scoreWidth(const Schema &schema)
{
    return schema.kind->givesProbabilities ? schema.classCount() : 1;
}

ScorerPointer asScorer(LogOddsPointer model)
{
    return std::make_shared<LogOddsScorer>(std::move(model));
}

double logLikelihoodOfScores(const Matrix &scores, const Cases &cases)
{
    const Schema &schema = cases.schema();
    if (schema.kind->givesProbabilities)
        return -totalLogLoss(scores, cases.outcomes());
    const std::vector<double> &values = cases.rows().values;
    if (!schema.kind.as<SurvivalOutcome>())
        return -0.5 * cases.size() * std::log((asRow(values) - scores.transpose()).squaredNorm() + 1e-300);
    const CoxLikelihood likelihood(
        values, transformed(cases.outcomes(), [&](int outcome) { return outcome == schema.positive; }));
    Eigen::MatrixXd gradient;
    return likelihood.logLikelihood(scores, gradient);
}

PredictorPointer linkedPredictor(ScorerPointer scorer, ScoreLink link)
{
    return std::make_shared<LinkedPredictor>(std::move(scorer), std::move(link));
}

PredictorPointer linkedPredictor(const ScorerFit &fit, const Cases &cases)
{
    return linkedPredictor(fit.scorer, ScoreLink::fit(cases, valueSpan(fit.heldOut)));
}

Result<PredictorPointer> loadLinked(const Json &json, const Schema &schema, const ScorerLoader &load)
{
    HUNCH_TRY(ScoreLink link, ScoreLink::fromJson(json.at("link"), schema));
    HUNCH_TRY(ScorerPointer scorer, load(json.at("scorer"), schema));
    return linkedPredictor(std::move(scorer), std::move(link));
}

} // namespace hunch
