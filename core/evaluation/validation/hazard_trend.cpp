#include "core/evaluation/validation/hazard_trend.h"

#include "core/base/lists.h"

namespace hunch {
namespace {

/// Over the events, by the power of time that each is weighted with.
struct SchoenfeldSums {
    std::array<double, 3> residuals{};
    std::array<double, 3> variances{};
};

/// The cases run from the longest followed to the shortest.
SchoenfeldSums schoenfeldSums(const std::vector<TrendCase> &cases, const std::vector<double> &clock,
                              double coefficient)
{
    SchoenfeldSums sums;
    std::array<double, 3> moments{};
    for (std::size_t i = 0, joined = 0; i < cases.size(); ++i) {
        for (; joined < cases.size() && cases[joined].followUp.time >= cases[i].followUp.time; ++joined) {
            const double value = cases[joined].value;
            const double hazard = std::exp(coefficient * value + cases[joined].offset);
            moments = {moments[0] + hazard, moments[1] + hazard * value, moments[2] + hazard * value * value};
        }
        const double mean = moments[1] / moments[0];
        double weight = cases[i].followUp.hadEvent;
        for (std::size_t power = 0; power < 3; ++power, weight *= clock[i]) {
            sums.residuals[power] += weight * (cases[i].value - mean);
            sums.variances[power] += weight * (moments[2] / moments[0] - mean * mean);
        }
    }
    return sums;
}

} // namespace

HazardTrend hazardTrendOf(std::vector<TrendCase> cases)
{
    constexpr int mostSteps = 25;
    constexpr double leastInformation = 1e-6;
    const std::vector<double> values = transformed(cases, &TrendCase::value);
    if (distinctNumbers(values, 2).size() < 2)
        return {};
    const double mean = std::reduce(values.begin(), values.end()) / double(values.size());
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    const double spread = std::sqrt(squares / double(values.size()));
    for (TrendCase &one : cases)
        one.value = (one.value - mean) / spread;
    std::ranges::sort(cases, std::greater(), [](const TrendCase &one) { return one.followUp.time; });
    const KaplanMeier curve(transformed(cases, &TrendCase::followUp));
    const std::vector<double> clock =
        transformed(cases, [&](const TrendCase &one) { return 1 - curve.justBefore(one.followUp.time); });

    double coefficient = 0;
    for (int i = 0; i < mostSteps; ++i) {
        const auto [residuals, variances] = schoenfeldSums(cases, clock, coefficient);
        if (!(variances[0] > leastInformation))
            break;
        const double step = residuals[0] / variances[0];
        const double information = variances[2] - variances[1] * variances[1] / variances[0];
        if (std::abs(step) < 1e-9)
            return {coefficient / spread,
                    information > leastInformation ? residuals[1] / std::sqrt(information) : undefined,
                    1 / (variances[0] * spread * spread)};
        coefficient += std::clamp(step, -0.5, 0.5);
    }
    return {};
}

} // namespace hunch
