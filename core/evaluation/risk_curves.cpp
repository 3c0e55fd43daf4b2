#include "core/evaluation/risk_curves.h"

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
                                            int positive)
{
    const double positives = double(std::ranges::count(outcomes, positive));
    const double negatives = double(outcomes.size()) - positives;
    if (positives == 0 || negatives == 0)
        return {};
    std::vector<std::pair<double, bool>> cases(scores.size());
    for (std::size_t i = 0; i < cases.size(); ++i)
        cases[i] = {scores[i], outcomes[i] == positive};
    std::ranges::sort(cases, std::greater(), &std::pair<double, bool>::first);

    std::vector<OperatingPoint> points{{std::numeric_limits<double>::infinity(), 0, 1}};
    double found = 0;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        found += cases[i].second;
        if (i + 1 == cases.size() || cases[i + 1].first != cases[i].first)
            points.push_back({cases[i].first, found / positives, 1 - (double(i + 1) - found) / negatives});
    }
    return points;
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
