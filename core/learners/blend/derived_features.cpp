#include "core/learners/blend/derived_features.h"

#include "core/base/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

constexpr int mostValuesToStraighten = 1000;
/// The log likelihood that a transformation must gain, so that chance alone seldom chooses one.
constexpr double leastStraighteningGain = 1.5;
/// About a turn of the double helix.
constexpr int shortestStretch = 10;
constexpr int mostStretches = 8;

/// Of the values under the best Gaussian for their transforms, Jacobian included (Box and Cox 1964).
double straightenedLikelihood(std::span<const double> values, double scale)
{
    double sum = 0;
    double squares = 0;
    double logSlopes = 0;
    const auto transform = [&](double value) { return scale > 0 ? std::asinh(value / scale) : value; };
    const double first = transform(values.front());
    for (const double value : values) {
        const double transformed = transform(value) - first;
        sum += transformed;
        squares += transformed * transformed;
        logSlopes -= scale > 0 ? std::log(value * value + scale * scale) / 2 : 0;
    }
    const auto count = double(values.size());
    return logSlopes - count / 2 * std::log(std::max(squares - sum * sum / count, 1e-300));
}

double bestStraightening(std::span<const float> column)
{
    std::vector<double> values;
    std::vector<double> sizes;
    for (std::size_t i = 0; i < column.size(); i += column.size() / mostValuesToStraighten + 1) {
        values.push_back(column[i]);
        if (column[i] != 0)
            sizes.push_back(std::abs(column[i]));
    }
    if (sizes.empty() || std::ranges::min(sizes) == std::ranges::max(sizes))
        return 0;
    double best = 0;
    double bestLikelihood = straightenedLikelihood(values, 0) + leastStraighteningGain;
    // A power of two, since the median is one case's own value.
    const double typical = std::exp2(std::round(std::log2(upperMedian(std::move(sizes)))));
    for (const double scale : {typical, typical / 8}) {
        if (const double likelihood = straightenedLikelihood(values, scale); likelihood > bestLikelihood) {
            bestLikelihood = likelihood;
            best = scale;
        }
    }
    return best;
}

struct CompositionColumns {
    std::vector<Feature> features;
    std::vector<Cases::Values> columns;

    /// A column for each word of `length` letters: its share among the positions `first` … `end` - 1.
    void addWords(const Cases &cases, int first, int end, int length)
    {
        const auto letters = std::max<int>(1, int(cases.schema().features[first].values.size()));
        const std::size_t start = columns.size();
        for (int word = 0; word < std::lround(std::pow(letters, length)); ++word) {
            features.push_back({.name = fmt::format("(composition {})", columns.size())});
            columns.emplace_back(cases.size());
        }
        const float share = 1.0F / float(std::max(1, end - first - length + 1));
        for (int position = first; position + length <= end; ++position) {
            std::vector<int> words(cases.size());
            for (int offset = 0; offset < length; ++offset) {
                const std::span<const float> column = cases.column(position + offset);
                for (std::size_t i = 0; i < words.size(); ++i)
                    words[i] = words[i] * letters + int(column[i]);
            }
            for (int i = 0; i < cases.size(); ++i)
                columns[start + words[i]][i] += share;
        }
    }

    void addSequence(const Cases &cases, int first, int end)
    {
        addWords(cases, first, end, 1);
        if (cases.schema().features[first].place->alphabet != Alphabet::Dna)
            return;
        addWords(cases, first, end, 2);
        const int stretches = std::min(mostStretches, (end - first + shortestStretch / 2) / shortestStretch);
        for (int s = 0; stretches > 1 && s < stretches; ++s)
            addWords(cases, first + (end - first) * s / stretches,
                     first + (end - first) * (s + 1) / stretches, 1);
    }
};

bool continuesSequence(const Feature &first, const Feature &next)
{
    return next.place && next.isCategory() && next.place->column == first.place->column &&
           next.values == first.values;
}

} // namespace

std::vector<double> fitStraightening(const Cases &cases)
{
    std::vector<double> scales(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f) {
        if (!cases.schema().features[f].isCategory())
            scales[f] = bestStraightening(cases.column(f));
    }
    return scales;
}

Cases straightened(const Cases &cases, std::span<const double> straightening)
{
    std::vector<std::pair<int, Cases::Values>> replacements;
    for (int f = 0; f < std::ssize(straightening); ++f) {
        if (straightening[f] <= 0 || cases.schema().features[f].isCategory())
            continue;
        Cases::Values &values = replacements.emplace_back(f, cases.size()).second;
        std::ranges::transform(cases.column(f), values.begin(),
                               [&](float value) { return float(std::asinh(value / straightening[f])); });
    }
    return cases.withBlanksFilled(std::move(replacements));
}

Cases withComposition(const Cases &cases)
{
    const std::vector<Feature> &features = cases.schema().features;
    CompositionColumns composition;
    for (int first = 0, end = 1; first < cases.featureCount(); first = end++) {
        if (!features[first].place || !features[first].isCategory())
            continue;
        while (end < cases.featureCount() && continuesSequence(features[first], features[end]))
            ++end;
        composition.addSequence(cases, first, end);
    }
    return composition.columns.empty()
               ? cases
               : cases.withFeatures(composition.features, std::move(composition.columns));
}

} // namespace hunch
