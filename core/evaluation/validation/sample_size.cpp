#include "core/evaluation/validation/sample_size.h"

#include "core/base/text.h"
#include "core/evaluation/statistics.h"

#include <cmath>

namespace hunch {
namespace {

// Riley's targets: coefficients shrink by a tenth at most, and R² and risks are right to within 0.05.
constexpr double leastShrinkage = 0.9;
constexpr double allowedError = 0.05;
constexpr double roundedQuantile = 1.96;
constexpr long mostPlannedCases = 1'000'000'000;

long casesRoundedUp(double cases)
{
    return long(std::ceil(std::min<double>(cases - 1e-9, mostPlannedCases)));
}

/// The least number from `least` on that is enough, where more never harms.
template <typename IsEnough>
long fewestCases(long least, IsEnough isEnough)
{
    for (long most = mostPlannedCases; least < most;) {
        const long middle = least + (most - least) / 2;
        if (isEnough(double(middle)))
            most = middle;
        else
            least = middle + 1;
    }
    return least;
}

double largestR2(const PlannedStudy &plan)
{
    const double share = plan.prevalence;
    const double events = plan.rate * plan.followUp;
    if (plan.kind == PlannedStudy::Kind::Classes)
        return 1 - std::pow(std::pow(share, share) * std::pow(1 - share, 1 - share), 2);
    return plan.kind == PlannedStudy::Kind::Number ? 1
                                                   : 1 - std::exp(2 * (events * std::log(events) - events));
}

std::vector<SampleSize::Criterion> criteriaForNumber(const PlannedStudy &plan, double r2)
{
    const double p = plan.parameters;
    const long least = plan.parameters + 2L;
    std::vector<SampleSize::Criterion> criteria{
        {"shrinkage", "Effects are overstated by at most 10%",
         fewestCases(least,
                     [&](double n) {
                         const double apparent = (r2 * (n - p - 1) + p) / (n - 1);
                         return 1 + (p - 2) / (n * std::log1p(-apparent)) >= leastShrinkage;
                     })},
        {"optimism", "R² is overstated by at most 0.05", casesRoundedUp(1 + p * (1 - r2) / allowedError)},
        {"residual", "The residual spread is known to within 10%", 234L + plan.parameters}};
    if (plan.mean && plan.deviation && *plan.mean != 0) {
        const double residual = *plan.deviation * *plan.deviation * (1 - r2);
        const double margin = 0.1 * std::abs(*plan.mean);
        criteria.push_back({"precision", "The mean is known to within 10%", fewestCases(least, [&](double n) {
                                return studentInterval({0, residual / n, int(n - p - 1)}).high <= margin;
                            })});
    }
    return criteria;
}

std::vector<SampleSize::Criterion> criteriaForRisk(const PlannedStudy &plan, double r2)
{
    const auto casesFor = [&](double shrinkage) {
        return casesRoundedUp(plan.parameters / ((shrinkage - 1) * std::log1p(-r2 / shrinkage)));
    };
    std::vector<SampleSize::Criterion> criteria{
        {"shrinkage", "Effects are overstated by at most 10%", casesFor(leastShrinkage)},
        {"optimism", "Nagelkerke's R² is overstated by at most 0.05",
         casesFor(r2 / (r2 + allowedError * largestR2(plan)))}};
    const std::string title = "The overall risk is known to within 5 points";
    if (plan.kind == PlannedStudy::Kind::Classes) {
        const double variance = plan.prevalence * (1 - plan.prevalence);
        criteria.push_back(
            {"precision", title, casesRoundedUp(std::pow(roundedQuantile / allowedError, 2) * variance)});
    } else if (plan.horizon) {
        const auto riskAt = [&](double rate) { return -std::expm1(-rate * *plan.horizon); };
        criteria.push_back({"precision", title, fewestCases(1, [&](double n) {
                                const double reach =
                                    roundedQuantile * std::sqrt(plan.rate / (n * plan.followUp));
                                return riskAt(plan.rate) - riskAt(plan.rate - reach) <= allowedError;
                            })});
    }
    return criteria;
}

} // namespace

Result<SampleSize> minimumSampleSize(const PlannedStudy &plan)
{
    using enum PlannedStudy::Kind;
    if (plan.parameters < 1)
        return failUsage(
            "Give the number of parameters: one for each number, and for each value of a category "
            "but its first.");
    if (plan.kind == Classes && !(plan.prevalence > 0 && plan.prevalence < 1))
        return failUsage("Give the prevalence: the share of cases with the outcome, above 0 and below 1.");
    if (plan.kind == Survival && !(plan.rate > 0 && plan.followUp > 0))
        return failUsage("Give the rate of events and the mean follow-up, in the same unit of time.");
    if (plan.kind == Survival && plan.rate * plan.followUp > 1 + 1e-9)
        return failUsage(
            "The rate times the follow-up gives {} events a case, and a case has at most one. Give "
            "both in the same unit of time.",
            formatNumber(plan.rate * plan.followUp));
    const double limit = plan.kind == Number ? 1 : std::min(largestR2(plan), leastShrinkage);
    SampleSize size{.r2 = plan.r2.value_or(0.15 * largestR2(plan))};
    if (!(size.r2 > 0 && size.r2 < limit))
        return failUsage("R² must be above 0 and, for this outcome, below {}.{}", formatNumber(limit),
                         plan.kind == Number ? "" : " Give Cox and Snell's, not Nagelkerke's.");
    size.criteria = plan.kind == Number ? criteriaForNumber(plan, size.r2) : criteriaForRisk(plan, size.r2);
    size.cases = std::ranges::max(size.criteria, {}, &SampleSize::Criterion::cases).cases;
    return size;
}

} // namespace hunch
