#include "core/evaluation/curve.h"

namespace hunch {
namespace {

double meanErrorOver(const std::vector<double> &errors, const std::vector<int> &repeats)
{
    double sum = 0;
    for (const int repeat : repeats)
        sum += errors[repeat];
    return ratio(sum, double(repeats.size()));
}

/// Where the curve first falls to `target`, straight between its points on the logarithm of the size.
std::optional<double> sizeReaching(double target, const EntrantCurve &curve, const LearningCurves &curves,
                                   const std::vector<int> &sizes, const std::vector<int> &repeats)
{
    double errorBefore = undefined;
    double sizeBefore = 0;
    for (const int size : sizes) {
        const double error = meanErrorOver(curve.shortfalls[size], repeats);
        const double cases = curves.sizes[size];
        if (error <= target)
            return std::isnan(errorBefore)
                       ? cases
                       : sizeBefore *
                             std::pow(cases / sizeBefore, (errorBefore - target) / (errorBefore - error));
        errorBefore = error;
        sizeBefore = cases;
    }
    return std::nullopt;
}

} // namespace

std::optional<KnowledgeWorth> knowledgeWorth(const LearningCurves &curves, int informedEntrant,
                                             int plainEntrant, int size)
{
    constexpr int resamples = 400;
    const std::vector<double> &informed = curves.entrants[informedEntrant].shortfalls[size];
    const EntrantCurve &plain = curves.entrants[plainEntrant];

    std::vector<int> sizes;
    for (int i = 0; i < std::ssize(curves.sizes); ++i) {
        if (curves.sizes[i] > 0 && !std::isnan(plain.shortfalls[i].front()))
            sizes.push_back(i);
    }
    std::ranges::sort(sizes, {}, [&](int i) { return curves.sizes[i]; });
    std::vector<int> repeats;
    for (int repeat = 0; repeat < curves.repeats; ++repeat) {
        const auto lacks = [&](int i) { return std::isnan(plain.shortfalls[i][repeat]); };
        if (!std::isnan(informed[repeat]) && std::ranges::none_of(sizes, lacks))
            repeats.push_back(repeat);
    }
    if (sizes.size() < 2 || repeats.size() < 2)
        return std::nullopt;

    const double largest = curves.sizes[sizes.back()];
    const auto reach = [&](const std::vector<int> &chosen) {
        return sizeReaching(meanErrorOver(informed, chosen), plain, curves, sizes, chosen);
    };
    Random random(Seed().child("knowledge worth"));
    std::vector<double> resampled(resamples);
    std::vector<int> chosen(repeats.size());
    for (double &cases : resampled) {
        std::ranges::generate(chosen, [&] { return repeats[random.below(int(repeats.size()))]; });
        cases = reach(chosen).value_or(largest);
    }
    std::ranges::sort(resampled);
    const int tail = int(resamples * significanceLevel / 2);
    const std::optional<double> without = reach(repeats);
    return KnowledgeWorth{curves.sizes[size],
                          {without.value_or(largest), resampled[tail], resampled[resamples - 1 - tail]},
                          !without,
                          int(largest)};
}

} // namespace hunch
