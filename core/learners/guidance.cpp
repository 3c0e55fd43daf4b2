#include "core/learners/guidance.h"

#include "core/knowledge/importances/directions.h"
#include "core/numerics/matrix.h"
#include "core/numerics/mixture.h"

#include <algorithm>
#include <numeric>

namespace hunch {
namespace {

struct ChiSquare {
    double value = 0;
    double degrees = 0;
};

ChiSquare chiSquareOf(const ClassProfile &profile, int cases)
{
    const int classes = int(profile.classCounts.size());
    const auto classesSeen = double(classes - std::ranges::count(profile.classCounts, 0));
    if (profile.valueCounts.empty()) {
        if (!(profile.totalSquares > 0))
            return {};
        const double within = std::reduce(profile.squares.begin(), profile.squares.end());
        return {(cases - 1) * (1 - within / profile.totalSquares), classesSeen - 1};
    }
    ChiSquare test{.degrees = 1 - classesSeen};
    for (auto counts = profile.valueCounts.begin(); counts != profile.valueCounts.end(); counts += classes) {
        const double withValue = std::reduce(counts, counts + classes);
        test.degrees += withValue > 0 ? classesSeen - 1 : 0;
        for (int k = 0; k < classes; ++k) {
            const double expected = withValue * profile.classCounts[k] / cases;
            test.value += expected > 0 ? (counts[k] - expected) * (counts[k] - expected) / expected : 0;
        }
    }
    return test;
}

/// Features × sizes: how likely each statistic is if the true effect has `size` times the variance of
/// chance, as a share of the likeliest size.
Matrix effectLikelihoods(const Cases &cases, std::span<const double> importances,
                         std::span<const int> features, std::span<const double> sizes)
{
    Matrix likelihoods(int(features.size()), int(sizes.size()));
    for (int f = 0; f < likelihoods.rows(); ++f) {
        const ChiSquare test = chiSquareOf(ClassProfile::of(cases, features[f]), cases.size());
        const std::span<double> row = rowSpan(likelihoods, f);
        for (std::size_t s = 0; s < sizes.size(); ++s) {
            const double size = sizes[s] * importances[features[f]] * importances[features[f]];
            row[s] = (test.value * size / (1 + size) - test.degrees * std::log1p(size)) / 2;
        }
        const double largest = std::ranges::max(row);
        for (double &value : row)
            value = std::exp(value - largest);
    }
    return likelihoods;
}

} // namespace

Guidance Guidance::of(const Knowledge &knowledge, const Schema &schema)
{
    Guidance guidance{.importances = relativeImportances(*knowledge.pooled<Importances>(), schema)};
    const std::vector<Importance> stated = importancesByFeature(*knowledge.pooled<Importances>(), schema);
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Lean lean = guidance.importances[f] > 0 ? leanOf(stated[f], schema.features[f]) : Lean();
        guidance.signs.push_back(lean.sign);
        if (lean.value >= 0)
            guidance.signedValues[f] = lean.value;
    }
    return guidance;
}

int Guidance::signedValue(int feature) const
{
    const auto found = signedValues.find(feature);
    return found == signedValues.end() ? -1 : found->second;
}

int Guidance::signedInput(const Encoding::Entry &entry) const
{
    if (const int value = signedValue(entry.feature); value >= 0)
        return entry.isCategory ? entry.firstInput + value : -1;
    return entry.inputCount <= 2 ? entry.firstInput + entry.inputCount - 1 : -1;
}

double Guidance::directedMean() const
{
    return std::min(0.8, 2 / std::sqrt(double(std::ranges::count_if(signs, std::identity())) + 1));
}

ClassProfile ClassProfile::of(const Cases &cases, int feature)
{
    const int classes = cases.classCount();
    const std::span<const float> column = cases.column(feature);
    const std::vector<int> &outcomes = cases.outcomes();
    ClassProfile profile{.classCounts = cases.classCounts()};
    if (const Feature &source = cases.schema().features[feature]; source.isCategory()) {
        profile.valueCounts.resize(std::max<std::size_t>(1, source.values.size()) * classes);
        for (int i = 0; i < cases.size(); ++i)
            ++profile.valueCounts[int(column[i]) * classes + outcomes[i]];
        return profile;
    }
    profile.means.resize(classes);
    profile.squares.resize(classes);
    for (int i = 0; i < cases.size(); ++i)
        profile.means[outcomes[i]] += column[i];
    profile.mean = std::reduce(profile.means.begin(), profile.means.end()) / std::max(1, cases.size());
    for (int k = 0; k < classes; ++k)
        profile.means[k] = profile.classCounts[k] ? profile.means[k] / profile.classCounts[k] : profile.mean;
    for (int i = 0; i < cases.size(); ++i) {
        const double deviation = column[i] - profile.means[outcomes[i]];
        profile.squares[outcomes[i]] += deviation * deviation;
        profile.totalSquares += (column[i] - profile.mean) * (column[i] - profile.mean);
    }
    return profile;
}

std::vector<FeatureSignal> featureSignals(const Cases &cases, std::span<const double> importances)
{
    std::vector<double> sizes{0, 0.5};
    while (sizes.back() < cases.size())
        sizes.push_back(3 * sizes.back());
    const std::vector<int> features = relevantFeatures(importances);
    const Matrix likelihoods = effectLikelihoods(cases, importances, features, sizes);
    // How common each size is among the features. Two imagined features keep every size possible.
    const std::vector<double> shares =
        mixtureShares(likelihoods, std::vector(sizes.size(), 1 / double(sizes.size())), 2, 30);

    std::vector<FeatureSignal> signals(importances.size());
    for (int f = 0; f < likelihoods.rows(); ++f) {
        const double total = likelihoods.row(f).dot(asRow(shares));
        for (int s = 0; s < likelihoods.cols(); ++s) {
            const double size = sizes[s] * importances[features[f]] * importances[features[f]];
            const double chance = likelihoods(f, s) * shares[s] / total;
            signals[features[f]].believed += chance * size / (1 + size);
            signals[features[f]].strength += chance * size;
        }
    }
    return signals;
}

} // namespace hunch
