#include "core/evaluation/leakage.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cases/screening/copies.h"
#include "core/cases/splits.h"
#include "core/evaluation/statistics.h"

#include <unordered_set>

namespace hunch {
namespace {

/// Warnings are made at this level, so that clean data seldom gets one.
constexpr double leakageLevel = 0.01;

/// One case of each group, and few enough to be quick, in random order.
Cases independentSample(const Cases &cases)
{
    constexpr std::size_t mostCases = 4000;
    std::vector<int> chosen;
    std::unordered_set<int> groupsSeen;
    for (const int i : Random(Seed().child("leakage")).permutation(cases.size())) {
        if (chosen.size() < mostCases &&
            (cases.groups().empty() || groupsSeen.insert(cases.groups()[i]).second))
            chosen.push_back(i);
    }
    return cases.subset(chosen);
}

/// Whether cases that are neighbours by value share their outcome, by at least `leastKappa` of the way from
/// chance to always. Unlike an AUC, this sees any number of classes, categories, and ids given out in
/// batches.
bool neighboursAgree(std::span<const float> values, const Cases &sample, double leastKappa, int looks)
{
    std::vector<std::pair<float, int>> ordered;
    std::vector<double> counts(sample.classCount());
    for (int i = 0; i < sample.size(); ++i) {
        if (!isBlank(values[i])) {
            ordered.emplace_back(values[i], i);
            ++counts[sample.outcomes()[i]];
        }
    }
    std::ranges::sort(ordered);
    const double size = double(ordered.size());
    double byChance = size;
    double changes = 1;
    for (const double count : counts) {
        byChance -= count * ratio(count, size);
        // Even a perfect order changes once from each class to the next.
        changes -= count > 0;
    }
    byChance += changes;
    for (std::size_t i = 1; i < ordered.size(); ++i)
        changes += sample.outcomes()[ordered[i].second] != sample.outcomes()[ordered[i - 1].second];
    const double kappa = 1 - ratio(changes, byChance);
    // Wald and Wolfowitz's runs test; a rare class has too few runs for it to be trusted on all the cases.
    const double score = kappa * std::sqrt(std::min(size, 2 * byChance));
    return kappa >= leastKappa && normalPValue(score) * looks < leakageLevel;
}

void pointOutTellingFeatures(const Cases &sample, const Task &task, Notices &found)
{
    std::vector<std::string> names;
    for (int f = 0; f < sample.featureCount() && !task.stopRequested(); ++f) {
        if (neighboursAgree(sample.column(f), sample, 0.88, sample.featureCount()))
            names.push_back("“" + sample.schema().features[f].name + "”");
    }
    if (!names.empty())
        found.push_back(
            fmt::format("{} {} the outcome almost without fail. Leave out any column that is an id, or is "
                        "filled in only once the outcome is known.",
                        listInWords(names, 5), names.size() == 1 ? "alone gives away" : "each give away"));
}

/// Whether it rises, or falls, from nearly each row to the next, as a running number or a batch does.
bool followsRowOrder(std::span<const float> values)
{
    int rises = 0;
    int falls = 0;
    float last = blankValue;
    for (const float value : values) {
        rises += value > last;
        falls += value < last;
        last = isBlank(value) ? last : value;
    }
    return rises + falls >= 10 && 20 * std::min(rises, falls) <= rises + falls;
}

void pointOutRowOrder(const Cases &cases, const Cases &sample, Notices &found)
{
    const std::vector<float> rows(sample.sourceRows().begin(), sample.sourceRows().end());
    if (!neighboursAgree(rows, sample, 0.3, 1))
        return;
    std::vector<std::string> names;
    for (int f = 0; f < cases.featureCount(); ++f) {
        if (followsRowOrder(cases.column(f)))
            names.push_back("“" + cases.schema().features[f].name + "”");
    }
    if (!names.empty())
        found.push_back(
            fmt::format("The row order gives away the outcome, and {} {} that order. Leave out any "
                        "running number, date or batch.",
                        listInWords(names, 5), names.size() == 1 ? "follows" : "follow"));
}

/// Adds to each test case's score what naive Bayes makes of this feature's being blank or not.
void addBlankEvidence(const Cases &sample, int feature, int positive, const Split &split,
                      std::vector<double> &scores)
{
    const std::span<const float> column = sample.column(feature);
    double counts[2][2] = {};
    for (const int i : split.training)
        ++counts[sample.outcomes()[i] == positive][isBlank(column[i])];
    const auto share = [&](int side, int blank) {
        return (counts[side][blank] + 1) / (counts[side][0] + counts[side][1] + 2);
    };
    const double evidence = std::log(share(1, 1) / share(0, 1) * share(0, 0) / share(1, 0));
    for (const int i : split.test)
        scores[i] += isBlank(column[i]) ? evidence : 0;
}

/// The features whose own blanks tell most about the class.
std::vector<std::string> mostTellingBlanks(const Cases &sample, const std::vector<int> &features,
                                           int positive)
{
    std::vector<std::pair<double, int>> ranked;
    for (const int f : features) {
        std::vector<double> blanks(sample.size());
        std::ranges::transform(sample.column(f), blanks.begin(), isBlank);
        ranked.emplace_back(-std::abs(areaUnderRoc(blanks, sample.outcomes(), positive) - 0.5), f);
    }
    std::ranges::sort(ranked);
    std::vector<std::string> names;
    for (const auto &[strength, f] : ranked) {
        if (names.size() < 3 && strength <= ranked.front().first / 4)
            names.push_back("“" + sample.schema().features[f].name + "”");
    }
    return names;
}

void pointOutBlanks(const Cases &sample, const Task &task, Notices &found)
{
    constexpr double leastArea = 0.65;
    std::vector<int> features;
    for (int f = 0; f < sample.featureCount(); ++f) {
        if (std::ranges::any_of(sample.column(f), isBlank))
            features.push_back(f);
    }
    const std::vector<Split> folds = stratifiedFolds(sample, 5, Seed());
    const std::vector<int> counts = sample.classCounts();
    std::pair<double, int> strongest(0, 0);
    for (int c = sample.classCount() == 2;
         c < sample.classCount() && !features.empty() && !task.stopRequested(); ++c) {
        std::vector<double> scores(sample.size());
        for (const Split &split : folds) {
            for (const int f : features)
                addBlankEvidence(sample, f, c, split, scores);
        }
        const double area = areaUnderRoc(scores, sample.outcomes(), c);
        const double spread = std::sqrt((ratio(1, counts[c]) + ratio(1, sample.size() - counts[c])) / 12);
        if (area >= leastArea && normalPValue((area - 0.5) / spread) * sample.classCount() < leakageLevel)
            strongest = std::max(strongest, {area, c});
    }
    if (strongest.first > 0)
        found.push_back(
            fmt::format("The pattern of blanks alone gives away the outcome (AUC {}), above all in {}. Hunch "
                        "fills blanks from a case's other values, so that learners do not rely on it.",
                        formatDecimals(strongest.first, 2),
                        listInWords(mostTellingBlanks(sample, features, strongest.second))));
}

} // namespace

Notices leakageWarnings(const Cases &cases, const Task &task)
{
    Notices found;
    const Cases sample = independentSample(cases);
    pointOutTellingFeatures(sample, task, found);
    pointOutBlanks(sample, task, found);
    pointOutRowOrder(cases, sample, found);
    return found;
}

int casesAlsoIn(const Cases &test, const Cases &training)
{
    const std::vector<std::uint64_t> hashes = inputHashes(training);
    const std::unordered_set<std::uint64_t> known(hashes.begin(), hashes.end());
    return int(
        std::ranges::count_if(inputHashes(test), [&](std::uint64_t hash) { return known.contains(hash); }));
}

} // namespace hunch
