#include "core/cases/outcomes/classes/class_measures.h"

#include "core/cases/outcomes/classes/metrics.h"

namespace hunch {
namespace {

/// The mean of `value` over the cases that `counts`.
template <typename Counts, typename Value>
CaseInfluences meanAmong(const Pooled &pooled, Counts counts, Value value)
{
    std::vector<double> values(pooled.outcomes.size());
    for (int i = 0; i < std::ssize(values); ++i)
        values[i] = counts(pooled.outcomes[i]) ? value(i) : undefined;
    return meanOfCases(pooled, std::move(values));
}

/// The mean of those of the classes' scores that are defined.
template <typename ClassScore>
CaseInfluences meanOfClasses(const Pooled &pooled, ClassScore scoreOf)
{
    CaseInfluences mean{0, std::vector<double>(pooled.outcomes.size())};
    double parts = 0;
    double inverseWorth = 0;
    for (int c = 0; c < pooled.predictions.width; ++c) {
        const CaseInfluences part = scoreOf(c);
        if (part.influences.empty())
            continue;
        ++parts;
        mean.score += part.score;
        inverseWorth += 1 / part.worth;
        std::ranges::transform(mean.influences, part.influences, mean.influences.begin(), std::plus());
    }
    if (parts == 0)
        return {undefined};
    for (double &influence : mean.influences)
        influence /= parts;
    return {mean.score / parts, std::move(mean.influences), parts * parts / inverseWorth};
}

CaseInfluences areaInfluences(const Pooled &pooled, std::span<const double> scores, int positive)
{
    const std::vector<double> placed = placements(scores, pooled.outcomes, positive);
    if (placed.empty())
        return {undefined};
    const auto placement = [&](int i) { return placed[i]; };
    CaseInfluences area = meanAmong(pooled, [&](int outcome) { return outcome == positive; }, placement);
    const CaseInfluences others =
        meanAmong(pooled, [&](int outcome) { return outcome != positive; }, placement);
    std::ranges::transform(area.influences, others.influences, area.influences.begin(), std::plus());
    area.worth = 4 / (1 / area.worth + 1 / others.worth);
    return area;
}

template <double (*CaseLoss)(std::span<const double>, int)>
CaseInfluences meanLoss(const Pooled &pooled)
{
    return meanAmong(
        pooled, [](int) { return true; },
        [&](int i) { return CaseLoss(pooled.predictions.row(i), pooled.outcomes[i]); });
}

/// Among the cases of one class, or of all.
CaseInfluences shareRight(const Pooled &pooled, std::optional<int> only = {})
{
    return meanAmong(
        pooled, [&](int outcome) { return !only || outcome == *only; },
        [&](int i) { return pooled.predictions.likeliest(i) == pooled.outcomes[i]; });
}

CaseInfluences balancedShareRight(const Pooled &pooled)
{
    return meanOfClasses(pooled, [&](int c) { return shareRight(pooled, c); });
}

CaseInfluences meanArea(const Pooled &pooled)
{
    if (pooled.predictions.width == 2)
        return areaInfluences(pooled, pooled.ranking, pooled.schema->positive);
    return meanOfClasses(pooled, [&](int c) {
        CaseInfluences area = areaInfluences(pooled, risksOf(pooled.predictions, c), c);
        // Every class's area rests on the same cases.
        area.worth /= pooled.predictions.width;
        return area;
    });
}

CaseInfluences shareCleared(const Pooled &pooled)
{
    const int positive = pooled.schema->positive;
    return meanAmong(
        pooled, [&](int outcome) { return outcome != positive; },
        [&](int i) { return pooled.predictions.likeliest(i) != positive; });
}

constexpr MeasureInfo inPercent(MeasureInfo info, bool ranks = true, bool isHitRate = false)
{
    info.isPercent = true;
    info.ranks = ranks;
    info.isHitRate = isHitRate;
    return info;
}

} // namespace

constexpr MeasureInfo classMeasure::accuracy = inPercent(
    {"accuracy", "accuracy", "Accuracy", "accuracy", [](const Pooled &all) { return shareRight(all); }}, true,
    true);
constexpr MeasureInfo classMeasure::balancedAccuracy = inPercent(
    {"balancedAccuracy", "balanced-accuracy", "Balanced accuracy", "balanced accuracy", balancedShareRight});
constexpr MeasureInfo classMeasure::auc{"auc", "auc", "AUC", "AUC", meanArea};
constexpr MeasureInfo classMeasure::logLoss{
    "logLoss", "log-loss", "Log loss", "log loss", meanLoss<caseLogLoss>, true};
constexpr MeasureInfo classMeasure::brier{
    "brier", "brier", "Brier score", "Brier score", meanLoss<caseBrierScore>, true};
constexpr MeasureInfo classMeasure::sensitivity =
    inPercent({"sensitivity", "sensitivity", "Sensitivity", "sensitivity",
               [](const Pooled &all) { return shareRight(all, all.schema->positive); }},
              false);
constexpr MeasureInfo classMeasure::specificity =
    inPercent({"specificity", "specificity", "Specificity", "specificity", shareCleared}, false);

} // namespace hunch
