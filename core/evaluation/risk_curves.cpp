#include "core/evaluation/risk_curves.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

#include <cmath>

namespace hunch {

double OperatingPoint::positivePredictiveValue(double prevalence) const
{
    const double found = sensitivity * prevalence;
    return ratio(found, found + (1 - specificity) * (1 - prevalence));
}

double OperatingPoint::negativePredictiveValue(double prevalence) const
{
    const double cleared = specificity * (1 - prevalence);
    return ratio(cleared, cleared + (1 - sensitivity) * prevalence);
}

double OperatingPoint::netBenefit(double prevalence) const
{
    return sensitivity * prevalence - (1 - specificity) * (1 - prevalence) * ratio(threshold, 1 - threshold);
}

std::vector<OperatingPoint> operatingPoints(std::span<const double> scores, std::span<const int> outcomes,
                                            int positive, std::span<const double> weights)
{
    std::vector<int> order = indicesBelow(scores.size());
    std::ranges::sort(order, std::greater(), [&](int i) { return scores[i]; });
    std::vector<OperatingPoint> points{{std::numeric_limits<double>::infinity(), 0, 0}};
    double positives = 0;
    double negatives = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        (outcomes[order[i]] == positive ? positives : negatives) += weights.empty() ? 1 : weights[order[i]];
        if (i + 1 == order.size() || scores[order[i + 1]] != scores[order[i]])
            points.push_back({scores[order[i]], positives, negatives});
    }
    if (positives == 0 || negatives == 0)
        return {};
    for (OperatingPoint &point : points)
        point = {point.threshold, point.sensitivity / positives, 1 - point.specificity / negatives};
    return points;
}

std::vector<OperatingPoint> operatingPoints(std::span<const double> scores, const Pooled &all)
{
    const auto *survival = all.schema->kind.as<SurvivalOutcome>();
    if (!survival)
        return operatingPoints(scores, all.outcomes, all.schema->positive);
    const HorizonStatus status = statusAtHorizon(followUpsOf(all), survival->horizon);
    return operatingPoints(scores, status.hadEvent, 1, status.weights);
}

double positiveShareOf(const Cases &cases)
{
    return cases.schema().kind->baseline(cases).answer[cases.schema().kind->rankedBy(cases.schema())];
}

double areaUnder(std::span<const OperatingPoint> points)
{
    double area = points.empty() ? undefined : 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        area += (points[i - 1].specificity - points[i].specificity) *
                (points[i - 1].sensitivity + points[i].sensitivity) / 2;
    return area;
}

OperatingPoint operatingPointAt(std::span<const OperatingPoint> points, double threshold)
{
    const auto below =
        std::ranges::upper_bound(points, threshold, std::greater(), &OperatingPoint::threshold);
    if (below == points.begin())
        return {threshold};
    return {threshold, below[-1].sensitivity, below[-1].specificity};
}

double sensitivityAt(std::span<const OperatingPoint> points, double specificity)
{
    const auto after =
        std::ranges::upper_bound(points, specificity, std::greater(), &OperatingPoint::specificity);
    if (after == points.begin())
        return undefined;
    const OperatingPoint &before = after[-1];
    if (after == points.end())
        return before.sensitivity;
    return std::lerp(before.sensitivity, after->sensitivity,
                     (before.specificity - specificity) / (before.specificity - after->specificity));
}

double averagePrecision(std::span<const OperatingPoint> points, double prevalence)
{
    double sum = points.empty() ? undefined : 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        sum += (points[i].sensitivity - points[i - 1].sensitivity) *
               points[i].positivePredictiveValue(prevalence);
    return sum;
}

std::vector<RejectionPoint> rejectionCurve(const Predictions &predictions, std::span<const int> outcomes)
{
    constexpr double leastStep = 0.01;
    constexpr double mostRejected = 0.9;
    std::vector<std::pair<double, bool>> cases(outcomes.size());
    double wrong = 0;
    for (int i = 0; i < std::ssize(cases); ++i) {
        const int predicted = predictions.likeliest(i);
        cases[i] = {predictions.row(i)[predicted], predicted != outcomes[i]};
        wrong += cases[i].second;
    }
    std::ranges::sort(cases, {}, &std::pair<double, bool>::first);

    std::vector<RejectionPoint> curve;
    const double count = double(cases.size());
    for (int i = 0; i < count && i <= mostRejected * count; wrong -= cases[i++].second) {
        if (i == 0 ||
            (cases[i].first != cases[i - 1].first && i / count >= curve.back().rejected + leastStep))
            curve.push_back({i / count, wrong / (count - i), cases[i].first});
    }
    return curve;
}

} // namespace hunch
