#include "core/workflow/data/sequence_logo.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace hunch {
namespace {

/// DNA in its customary colours; amino acids as polar, basic, acidic, amide or hydrophobic.
Hue hueOfLetter(char letter, Alphabet alphabet)
{
    constexpr std::array hues{Hue::Green, Hue::Blue, Hue::Orange, Hue::Vermilion, Hue::Purple};
    constexpr std::array<std::string_view, 5> dna{"A", "C", "G", "T", ""};
    constexpr std::array<std::string_view, 5> protein{"GSTYC", "KRH", "", "DE", "NQ"};
    for (std::size_t i = 0; i < hues.size(); ++i) {
        if ((alphabet == Alphabet::Dna ? dna : protein)[i].find(letter) != std::string_view::npos)
            return hues[i];
    }
    return Hue::Ink;
}

double informationInBits(std::span<const int> counts, double total)
{
    const auto letters = double(counts.size());
    double bits = std::log2(letters) - (letters - 1) / (2 * std::numbers::ln2 * total);
    for (const int count : counts)
        bits += count > 0 ? count / total * std::log2(count / total) : 0;
    return std::max(bits, 0.0);
}

/// The commonest letter goes on top. Gives the stack's height.
double stackLetters(Figure &logo, const Feature &position, std::span<const int> counts)
{
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    const double bits = total > 0 ? informationInBits(counts, total) : 0;
    std::vector<int> order = indicesBelow(counts.size());
    std::ranges::stable_sort(order, {}, [&](int letter) { return counts[letter]; });
    double top = 0;
    for (const int letter : order) {
        if (counts[letter] == 0 || bits == 0)
            continue;
        const double height = bits * counts[letter] / total;
        Series &series = logo.series[letter];
        series.x.push_back(position.place->position);
        series.y.push_back(height);
        series.low.push_back(top);
        series.high.push_back(top += height);
        series.labels.push_back(position.values[letter]);
    }
    return top;
}

/// Round positions, with +1 where 0 would be.
std::vector<double> positionTicks(int first, int last)
{
    constexpr int mostTicks = 14;
    int step = 1;
    for (int i = 0; (last - first) / step > mostTicks; ++i)
        step *= i % 2 == 0 ? 5 : 2;
    std::vector<double> ticks;
    for (int position = first; position <= last; ++position) {
        if (position != 0 && (position % step == 0 || position == 1))
            ticks.push_back(position);
    }
    return ticks;
}

Figure emptyLogo(const Feature &first, const Feature &last, std::string title)
{
    Figure logo{.title = std::move(title),
                .x = {.label = "Position",
                      .minimum = first.place->position - 0.5,
                      .maximum = last.place->position + 0.5},
                .y = {.label = "Information (bits)", .minimum = 0}};
    logo.x.ticks = positionTicks(first.place->position, last.place->position);
    for (const std::string &letter : first.values)
        logo.series.push_back({.mark = Mark::Letters, .hue = hueOfLetter(letter[0], first.place->alphabet)});
    return logo;
}

} // namespace

std::vector<std::string> sequenceColumnsOf(const Schema &schema)
{
    std::vector<std::string> columns;
    for (const Feature &feature : schema.features) {
        if (feature.place && (columns.empty() || columns.back() != feature.place->column))
            columns.push_back(feature.place->column);
    }
    return columns;
}

std::vector<Figure> sequenceLogos(const Cases &cases, const std::string &column)
{
    const Schema &schema = cases.schema();
    std::vector<int> positions;
    for (int f = 0; f < schema.featureCount(); ++f) {
        if (schema.features[f].place && schema.features[f].place->column == column)
            positions.push_back(f);
    }
    if (positions.empty())
        return {};
    std::vector<Figure> logos;
    const std::vector<int> sizes = cases.classCounts();
    logos.reserve(schema.classCount());
    for (int outcome = 0; outcome < schema.classCount(); ++outcome)
        logos.push_back(emptyLogo(
            schema.features[positions.front()], schema.features[positions.back()],
            fmt::format("Class {} ({})", schema.classLabels[outcome], counted(sizes[outcome], "sequence"))));
    double tallest = 0.1;
    for (const int f : positions) {
        std::vector<std::vector<int>> counts(logos.size(),
                                             std::vector<int>(schema.features[f].values.size()));
        const std::span<const float> letters = cases.column(f);
        for (int row = 0; row < cases.size(); ++row) {
            if (!isBlank(letters[row]) && cases.outcomes()[row] >= 0)
                ++counts[cases.outcomes()[row]][int(letters[row])];
        }
        for (std::size_t outcome = 0; outcome < logos.size(); ++outcome)
            tallest = std::max(tallest, stackLetters(logos[outcome], schema.features[f], counts[outcome]));
    }
    for (Figure &logo : logos)
        logo.y.maximum = std::ceil(tallest * 4) / 4;
    return logos;
}

} // namespace hunch
