#include "core/cases/outcomes/classes/metrics.h"

#include <cmath>
#include <numeric>

namespace hunch {
namespace {

template <typename CaseScore>
double meanOverCases(std::span<const int> outcomes, CaseScore score)
{
    double sum = 0;
    for (int i = 0; i < std::ssize(outcomes); ++i)
        sum += score(i);
    return ratio(sum, double(outcomes.size()));
}

} // namespace

double accuracy(const Predictions &predictions, std::span<const int> outcomes)
{
    return meanOverCases(outcomes, [&](int i) { return predictions.likeliest(i) == outcomes[i]; });
}

double caseLogLoss(std::span<const double> probabilities, int outcome)
{
    return -std::log(std::clamp(probabilities[outcome], std::numeric_limits<double>::epsilon(), 1.0));
}

double logLoss(const Predictions &predictions, std::span<const int> outcomes)
{
    return meanOverCases(outcomes, [&](int i) { return caseLogLoss(predictions.row(i), outcomes[i]); });
}

double caseBrierScore(std::span<const double> probabilities, int outcome)
{
    double sum = 0;
    for (int c = 0; c < std::ssize(probabilities); ++c) {
        const double miss = probabilities[c] - (c == outcome);
        sum += miss * miss;
    }
    return probabilities.size() == 2 ? sum / 2 : sum;
}

std::vector<double> risksOf(const Predictions &predictions, int outcomeClass)
{
    std::vector<double> risks(predictions.size());
    for (int i = 0; i < predictions.size(); ++i)
        risks[i] = predictions.row(i)[outcomeClass];
    return risks;
}

std::vector<double> placements(std::span<const double> scores, std::span<const int> outcomes, int positive)
{
    const double positives = double(std::ranges::count(outcomes, positive));
    const double negatives = double(outcomes.size()) - positives;
    if (positives == 0 || negatives == 0)
        return {};
    std::vector<std::pair<double, int>> order(scores.size());
    for (int i = 0; i < std::ssize(scores); ++i)
        order[i] = {scores[i], i};
    std::ranges::sort(order, {}, &std::pair<double, int>::first);

    std::vector<double> placed(scores.size());
    double positivesBelow = 0;
    double negativesBelow = 0;
    for (auto first = order.begin(); first != order.end();) {
        const auto last = std::find_if(first + 1, order.end(),
                                       [&](const auto &next) { return next.first != first->first; });
        const double tiedPositives = double(
            std::count_if(first, last, [&](const auto &tied) { return outcomes[tied.second] == positive; }));
        const double tiedNegatives = double(last - first) - tiedPositives;
        for (; first != last; ++first)
            placed[first->second] = outcomes[first->second] == positive
                                        ? (negativesBelow + tiedNegatives / 2) / negatives
                                        : 1 - (positivesBelow + tiedPositives / 2) / positives;
        positivesBelow += tiedPositives;
        negativesBelow += tiedNegatives;
    }
    return placed;
}

double areaUnderRoc(std::span<const double> scores, std::span<const int> outcomes, int positive)
{
    // Both sides have the same mean, so that of all cases is the area too.
    const std::vector<double> placed = placements(scores, outcomes, positive);
    return ratio(std::reduce(placed.begin(), placed.end()), double(placed.size()));
}

double Confusion::casesOf(int actual) const
{
    const auto row = counts.begin() + actual * classCount;
    return std::reduce(row, row + classCount);
}

Confusion confusionOf(const Predictions &predictions, std::span<const int> outcomes)
{
    const int classes = predictions.width;
    Confusion confusion{classes, std::vector<double>(std::size_t(classes) * classes)};
    for (int i = 0; i < std::ssize(outcomes); ++i)
        ++confusion.counts[outcomes[i] * classes + predictions.likeliest(i)];
    return confusion;
}

} // namespace hunch
