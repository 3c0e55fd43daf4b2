#include "core/learners/scoring/targets.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

namespace hunch {
namespace {

/// Each case's event, less its cumulative hazard by Nelson and Aalen.
std::vector<double> residualsOfNullHazard(const Cases &cases)
{
    const std::vector<double> &times = cases.rows().values;
    std::vector<int> order = indicesBelow(cases.size());
    std::ranges::sort(order, {}, [&](int i) { return times[i]; });
    std::vector<double> residuals(cases.size());
    double hazard = 0;
    for (int first = 0, end = 0; first < cases.size(); first = end) {
        for (; end < cases.size() && times[order[end]] <= times[order[first]]; ++end) {
            residuals[order[end]] = cases.outcomes()[order[end]] == cases.schema().positive;
            hazard += residuals[order[end]] / (cases.size() - first);
        }
        for (int tied = first; tied < end; ++tied)
            residuals[order[tied]] -= hazard;
    }
    return residuals;
}

class RescaledScorer : public Scorer
{
public:
    RescaledScorer(ScorerPointer raw, Calibration scale) : m_raw(std::move(raw)), m_scale(std::move(scale)) {}

    CaseScores scores(const Cases &cases, bool) const override
    {
        return {m_scale.apply(std::array{m_raw->scores(cases, false).values})};
    }
    Json save() const override { return {{"scale", m_scale.toJson()}, {"raw", m_raw->save()}}; }
    FitDetails details(const Schema &schema) const override { return m_raw->details(schema); }

private:
    ScorerPointer m_raw;
    Calibration m_scale;
};

/// The posterior mean over a grid of positive slopes.
Calibration scaleOfOneScore(const Matrix &raw, const Cases &cases, const RawScale &scale)
{
    const Eigen::ArrayXd slopes = scale.slope.mean * Eigen::ArrayXd::LinSpaced(20, 0.1, 2);
    std::vector<double> chances = transformed(slopes, [&](double slope) {
        return logLikelihoodOfScores(scale.origin + scale.unit * slope * raw.array(), cases) -
               std::pow((slope - scale.slope.mean) / scale.slope.spread, 2) / 2;
    });
    normaliseLogOdds(chances);
    return {{scale.unit * asRow(chances).dot(slopes.matrix())}, {scale.origin}};
}

} // namespace

WorkingTargets WorkingTargets::of(const Cases &cases)
{
    const Schema &schema = cases.schema();
    if (schema.kind->givesProbabilities)
        return {schema.classCount(), cases.outcomes(), std::vector<double>(cases.size(), 1)};
    const bool isTime = schema.kind.as<SurvivalOutcome>();
    WorkingTargets targets{1, std::vector<int>(cases.size()),
                           isTime ? residualsOfNullHazard(cases) : cases.rows().values};
    auto values = asRow(targets.values);
    targets.origin = values.sum() / std::max(1, cases.size());
    values.array() -= targets.origin;
    targets.unit = values.norm() > 0 ? values.norm() / std::sqrt(cases.size()) : 1;
    values /= targets.unit;
    // To first order, a mean residual is the log hazard ratio times the share of events.
    if (isTime)
        targets.unit *= double(cases.size()) / std::max(1, cases.classCounts()[schema.positive]);
    return targets;
}

ScorerFit rescaled(const ScorerFit &raw, const Cases &cases, const RawScale &scale)
{
    const std::array sources{raw.heldOut};
    Calibration::Prior prior{.slopes = {scale.slope}, .leastSlope = 0.05};
    for (const double share : logClassShares(cases))
        prior.intercepts.push_back({share, 0.5});
    const Calibration fitted = cases.schema().kind->givesProbabilities
                                   ? Calibration::fit(sources, cases.outcomes(), prior, 1e-2)
                                   : scaleOfOneScore(raw.heldOut, cases, scale);
    return {std::make_shared<RescaledScorer>(raw.scorer, fitted), fitted.apply(sources)};
}

Result<ScorerPointer> loadRescaled(const Json &json, const Schema &schema, const ScorerLoader &load)
{
    HUNCH_TRY(ScorerPointer raw, load(json.at("raw"), schema));
    return std::make_shared<RescaledScorer>(std::move(raw),
                                            Calibration::fromJson(json.at("scale"), 1, scoreWidth(schema)));
}

Result<PredictorPointer> loadRescaledPredictor(const Json &json, const Schema &schema,
                                               const ScorerLoader &load)
{
    return loadLinked(json, schema,
                      [&](const Json &scorer, const Schema &) { return loadRescaled(scorer, schema, load); });
}

std::vector<int> heldOutRows(const InnerFolds &folds, const Cases &cases)
{
    std::vector<int> rows;
    for (const Split &split : folds.splits)
        rows.insert(rows.end(), split.test.begin(), split.test.end());
    return rows.empty() ? indicesBelow(cases.size()) : rows;
}

Result<Matrix> scoresByFolds(const Cases &cases, const InnerFolds &folds, const ScorerFitter &fit)
{
    Matrix all = Matrix::Zero(cases.size(), scoreWidth(cases.schema()));
    HUNCH_CHECK(parallelTry(int(folds.splits.size()), [&](int fold) -> Result<> {
        const Split &split = folds.splits[fold];
        HUNCH_TRY(const ScorerPointer scorer, fit(cases.subset(split.training), fold));
        all(split.test, Eigen::all) = scorer->scores(cases.subset(split.test), false).values;
        return {};
    }));
    return Matrix(all(heldOutRows(folds, cases), Eigen::all));
}

std::vector<std::vector<int>> unitsToHoldOut(const Cases &cases)
{
    constexpr int fewestGroups = 4;
    const bool isGrouped = !cases.groups().empty() && independentUnits(cases) >= fewestGroups;
    std::map<int, std::vector<int>> byUnit;
    for (int i = 0; i < cases.size(); ++i)
        byUnit[isGrouped ? cases.groups()[i] : i].push_back(i);
    return transformed(byUnit, [](const auto &unit) { return unit.second; });
}

} // namespace hunch
