#include "core/evaluation/validation/threshold_scores.h"

#include "core/evaluation/validation/smooth_calibration.h"

namespace hunch {
namespace {

/// The share of some weighted cases that have a trait.
struct WeightedShare {
    double with = 0;
    double total = 0;
    double squares = 0;

    void add(double weight, bool has)
    {
        with += has ? weight : 0;
        total += weight;
        squares += weight * weight;
    }
    double share() const { return ratio(with, total); }
    /// Kish's effective number of cases.
    double cases(double appearances) const { return ratio(total * total, squares * appearances); }
};

/// The interval is that of Simel et al. (1991), with half a case added to each count where one is 0.
Estimate likelihoodRatio(double first, double firstCases, double second, double secondCases)
{
    const double half = first == 0 || second == 0 ? 0.5 : 0;
    const double above = (first * firstCases + half) / (firstCases + 2 * half);
    const double below = (second * secondCases + half) / (secondCases + 2 * half);
    const double variance =
        (1 / above - 1) / (firstCases + 2 * half) + (1 / below - 1) / (secondCases + 2 * half);
    const Estimate logarithm = normalInterval(std::log(above / below), variance);
    return {ratio(first, second), first == 0 ? 0 : std::exp(logarithm.low), std::exp(logarithm.high)};
}

} // namespace

ThresholdScores thresholdScoresOf(const Comparison &comparison, const Pooled &all,
                                  const std::vector<double> &risks, double threshold,
                                  std::optional<double> prevalence)
{
    const ObservedOutcomes observed = observedOutcomes(all);
    WeightedShare positives, negatives, calledPositive, calledNegative;
    for (std::size_t i = 0; i < risks.size(); ++i) {
        const bool isPositive = observed.values[i] > 0;
        const bool isCalled = risks[i] >= threshold;
        (isPositive ? positives : negatives).add(observed.weights[i], isCalled == isPositive);
        (isCalled ? calledPositive : calledNegative).add(observed.weights[i], isCalled == isPositive);
    }
    const auto cases = [&](const WeightedShare &some) { return some.cases(all.unitAppearances); };
    const auto wilson = [&](const WeightedShare &some) { return wilsonInterval(some.share(), cases(some)); };
    ThresholdScores scores{
        wilson(positives),
        wilson(negatives),
        wilson(calledPositive),
        wilson(calledNegative),
        likelihoodRatio(positives.share(), cases(positives), 1 - negatives.share(), cases(negatives)),
        likelihoodRatio(1 - positives.share(), cases(positives), negatives.share(), cases(negatives))};
    if (all.schema->kind->givesProbabilities)
        std::tie(scores.sensitivity, scores.specificity) =
            scoresAtThresholds(comparison, all, risks, {threshold}).front();
    if (prevalence) {
        // Bayes' rule carries the ratios' intervals over (Mercaldo et al. 2007).
        const auto after = [&](double by) { return *prevalence * by / (*prevalence * by + 1 - *prevalence); };
        const Estimate &up = scores.positiveLikelihoodRatio;
        const Estimate &down = scores.negativeLikelihoodRatio;
        scores.positivePredictiveValue = negatives.share() == 1 && positives.share() > 0
                                             ? Estimate{1, after(up.low), 1}
                                             : Estimate{after(up.value), after(up.low), after(up.high)};
        scores.negativePredictiveValue = {1 - after(down.value), 1 - after(down.high), 1 - after(down.low)};
    }
    return scores;
}

} // namespace hunch
