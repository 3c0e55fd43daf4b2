#include "core/evaluation/measures.h"

#include "core/learning/metrics.h"

#include <numeric>

namespace hunch {
namespace {

/// The mean of `value` over the cases that `counts`.
template <typename Counts, typename Value>
CaseInfluences meanAmong(const Pooled &pooled, Counts counts, Value value)
{
    const int size = int(pooled.outcomes.size());
    std::vector<double> values(size);
    double among = 0;
    for (int i = 0; i < size; ++i) {
        if (counts(pooled.outcomes[i])) {
            values[i] = value(i);
            ++among;
        }
    }
    if (among == 0)
        return {undefined};
    const double mean = std::reduce(values.begin(), values.end()) / among;
    for (int i = 0; i < size; ++i)
        values[i] = counts(pooled.outcomes[i]) ? (values[i] - mean) * size / among : 0;
    return {mean, std::move(values), among / pooled.appearances};
}

/// The mean of those of the classes' scores that are defined.
template <typename ClassScore>
CaseInfluences meanOfClasses(const Pooled &pooled, ClassScore scoreOf)
{
    CaseInfluences mean{0, std::vector<double>(pooled.outcomes.size())};
    double parts = 0;
    double inverseWorth = 0;
    for (int c = 0; c < pooled.predictions.classCount; ++c) {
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

} // namespace

std::vector<std::string> measureNames()
{
    std::vector<std::string> names;
    for (const MeasureInfo &info : std::span(measures).first(int(Measure::Sensitivity)))
        names.emplace_back(info.name);
    return names;
}

CaseInfluences influencesOn(Measure measure, const Pooled &pooled, int positive)
{
    const Predictions &predictions = pooled.predictions;
    const auto everyCase = [](int) { return true; };
    const auto isRight = [&](int i) { return predictions.likeliest(i) == pooled.outcomes[i]; };
    const auto shareFound = [&](int c) {
        return meanAmong(pooled, [c](int outcome) { return outcome == c; }, isRight);
    };
    switch (measure) {
    case Measure::Accuracy:
        return meanAmong(pooled, everyCase, isRight);
    case Measure::BalancedAccuracy:
        return meanOfClasses(pooled, shareFound);
    case Measure::Auc:
        if (predictions.classCount == 2)
            return areaInfluences(pooled, pooled.ranking, positive);
        return meanOfClasses(pooled, [&](int c) {
            CaseInfluences area = areaInfluences(pooled, risksOf(predictions, c), c);
            // Every class's area rests on the same cases.
            area.worth /= predictions.classCount;
            return area;
        });
    case Measure::LogLoss:
        return meanAmong(pooled, everyCase,
                         [&](int i) { return caseLogLoss(predictions.row(i), pooled.outcomes[i]); });
    case Measure::Brier:
        return meanAmong(pooled, everyCase,
                         [&](int i) { return caseBrierScore(predictions.row(i), pooled.outcomes[i]); });
    case Measure::Sensitivity:
        return shareFound(positive);
    case Measure::Specificity:
        break;
    }
    return meanAmong(
        pooled, [&](int outcome) { return outcome != positive; },
        [&](int i) { return predictions.likeliest(i) != positive; });
}

} // namespace hunch
