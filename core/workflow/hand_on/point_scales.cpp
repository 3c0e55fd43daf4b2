#include "core/workflow/hand_on/point_scales.h"

#include "core/base/lists.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/small_groups.h"
#include "core/table/written_values.h"
#include "core/workflow/hand_on/calculation.h"

namespace hunch {
namespace {

double termsScore(const ModelEquation &equation, std::span<const double> values)
{
    double score = equation.intercept;
    for (std::size_t t = 0; t < equation.terms.size(); ++t)
        score += equation.terms[t].coefficient == 0 ? 0 : equation.terms[t].coefficient * values[t];
    return score;
}

/// Each case is a place among each input's values.
Cases casesAtPlaces(const Model &model, const PointScales &scales, const std::vector<std::vector<int>> &cases)
{
    std::vector<Cases::Values> columns(model.schema->featureCount(), Cases::Values(cases.size()));
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (std::size_t k = 0; k < scales.inputs.size(); ++k)
            columns[scales.inputs[k].feature][i] = scales.inputs[k].values[cases[i][k]];
    }
    return {model.schema, std::move(columns), {std::vector<int>(cases.size(), -1)}};
}

std::vector<double> scoresAtPlaces(const Model &model, const PointScales &scales,
                                   const std::vector<std::vector<int>> &cases)
{
    const std::vector<double> values = scales.equation.termValues(casesAtPlaces(model, scales, cases));
    return transformed(indicesBelow(cases.size()), [&](int i) {
        return termsScore(scales.equation, std::span(values).subspan(i * scales.equation.terms.size()));
    });
}

/// A model keeps no values, but its quantiles tie where many cases share one.
bool gathersOnWholeNumbers(const Model &model, int feature)
{
    const std::vector<double> &quantiles = model.blanks->quantiles(feature);
    std::set<double> wholes;
    bool hasTies = false;
    for (std::size_t i = 0; i < quantiles.size(); ++i) {
        const bool isTie = i > 0 && quantiles[i] == quantiles[i - 1];
        hasTies = hasTies || isTie;
        if (quantiles[i] == std::round(quantiles[i]))
            wholes.insert(quantiles[i]);
        else if (isTie)
            return false;
    }
    return hasTies && wholes.size() > 1;
}

/// The start of a range may be outside a formula's domain, as 0 is for a logarithm.
void startWithinDomains(const Model &model, PointScales &scales)
{
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        std::vector<int> places =
            transformed(scales.inputs, [](const InputScale &input) { return int(input.values.size() / 2); });
        places[k] = 0;
        std::vector<float> &values = scales.inputs[k].values;
        if (scales.inputs[k].isContinuous && values.size() > 1 &&
            !model.predictor->undefinedCases(casesAtPlaces(model, scales, {places})).empty())
            values[0] +=
                scales.inputs[k].isCount && values[1] - values[0] > 1 ? 1 : (values[1] - values[0]) / 10;
    }
}

/// Round values over the training range, and closer together while the points between two are far from even.
void refineScale(const Model &model, PointScales &scales, std::size_t input)
{
    constexpr int rounds = 3;
    InputScale &scale = scales.inputs[input];
    for (int round = 0; round < rounds; ++round) {
        const std::vector<float> coarse = std::exchange(scale.values, {});
        for (std::size_t i = 0; i + 1 < coarse.size(); ++i) {
            const double gap = double(coarse[i + 1]) - coarse[i];
            const double step = roundStep(gap / 1.99);
            scale.values.insert(scale.values.end(),
                                {coarse[i], float(std::round((coarse[i] + 0.49 * gap) / step) * step)});
        }
        scale.values.push_back(coarse.back());
        std::vector<std::vector<int>> cases(scale.values.size(), std::vector<int>(scales.inputs.size()));
        for (int i = 0; i < std::ssize(cases); ++i)
            cases[i][input] = i;
        const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
        const std::vector<float> fine = std::exchange(scale.values, {});
        const auto [least, greatest] = std::ranges::minmax(scores);
        for (std::size_t i = 0; i < fine.size(); ++i) {
            const auto between = [&] {
                return std::lerp(scores[i - 1], scores[i + 1],
                                 double(fine[i] - fine[i - 1]) / (fine[i + 1] - fine[i - 1]));
            };
            if (i % 2 == 0 || ((!scale.isCount || fine[i] == std::round(fine[i])) &&
                               std::abs(scores[i] - between()) > 0.01 * (greatest - least) + 1e-9))
                scale.values.push_back(fine[i]);
        }
    }
}

Result<InputScale> valuesToList(const Model &model, const ModelEquation &equation, int index)
{
    const Feature &feature = model.schema->features[index];
    InputScale scale{index, transformed<float>(indicesBelow(feature.values.size()), std::identity()),
                     feature.values};
    if (feature.isCategory())
        return scale;
    std::set<double> allCuts;
    for (const ModelEquation::Term &term : equation.terms) {
        if (term.feature == index)
            allCuts.insert(term.cuts.begin(), term.cuts.end());
    }
    if (const std::vector<double> cuts(allCuts.begin(), allCuts.end()); !cuts.empty()) {
        scale.values = {std::numeric_limits<float>::lowest()};
        scale.labels = {fmt::format("below {}", cuts[0])};
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            scale.values.push_back(float(cuts[i]));
            scale.labels.push_back(i + 1 < cuts.size() ? fmt::format("{} to <{}", cuts[i], cuts[i + 1])
                                                       : fmt::format("{} or more", cuts[i]));
        }
        if (cuts == std::vector{1.0} && model.ranges[index].least == 0 && model.ranges[index].greatest == 1)
            scale.labels = {"0", "1"};
        return scale;
    }
    const auto [least, greatest] = model.ranges[index];
    if (model.ranges[index].isEmpty())
        return fail("Too few training cases have {} to tell its range. The calculator needs none.",
                    quotedCell(feature.name));
    std::set<float> values{least, greatest};
    scale.isCount = gathersOnWholeNumbers(model, index);
    for (const double value : roundValuesWithin(least, greatest, 8))
        values.insert(float(value));
    if (scale.isCount)
        std::erase_if(values, [&](float value) { return value != std::round(value) && value != least; });
    scale.values.assign(values.begin(), values.end());
    scale.isContinuous = true;
    // A range from 0 to 1 is most often a sign that is absent or present.
    if (least == 0 && greatest == 1)
        scale = {index, {0, 1}, {"0", "1"}};
    return scale;
}

/// Tries the sum of the inputs' own points against the equation on random cases.
bool addsUp(const Model &model, const PointScales &scales)
{
    Random random(Seed{});
    std::vector<std::vector<int>> cases(200);
    for (std::vector<int> &places : cases)
        places = transformed(scales.inputs,
                             [&](const InputScale &input) { return random.below(int(input.values.size())); });
    const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
    return std::ranges::all_of(indicesBelow(cases.size()), [&](int i) {
        double total = 0;
        for (std::size_t k = 0; k < scales.inputs.size(); ++k)
            total += scales.inputs[k].points[cases[i][k]];
        return std::abs(scales.base + scales.perPoint * total - scores[i]) < 1e-4 * (1 + std::abs(scores[i]));
    });
}

void measurePoints(const Model &model, PointScales &scales)
{
    std::vector<std::vector<int>> cases{std::vector<int>(scales.inputs.size())};
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        for (int place = 0; place < std::ssize(scales.inputs[k].values); ++place)
            cases.emplace_back(scales.inputs.size())[k] = place;
    }
    const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
    scales.base = scores[0];
    double widest = 0;
    auto next = scores.begin() + 1;
    for (InputScale &input : scales.inputs) {
        input.points.assign(next, next + std::ssize(input.values));
        next += std::ssize(input.values);
        const auto [least, greatest] = std::ranges::minmax(input.points);
        scales.base += least - scores[0];
        widest = std::max(widest, greatest - least);
        for (double &points : input.points)
            points -= least;
    }
    scales.perPoint = scales.isWhole() ? std::abs(scales.equation.perPoint) : widest > 0 ? widest / 100 : 1;
    for (InputScale &input : scales.inputs) {
        for (double &points : input.points)
            points = scales.isWhole() ? std::round(points / scales.perPoint) : points / scales.perPoint;
        scales.greatestTotal += std::ranges::max(input.points);
    }
}

} // namespace

std::vector<double> roundValuesWithin(double low, double high, int count)
{
    std::vector<double> values;
    const double step = high > low ? roundStep(1.5 * (high - low) / count) : 0;
    for (double at = std::ceil(low / step - 1e-6); step > 0 && at <= high / step + 1e-6; ++at)
        values.push_back(at * step + 0.0);
    return values;
}

Result<PointScales> pointScalesOf(const Model &model, std::size_t mostInputs)
{
    PointScales scales;
    HUNCH_TRY(scales.equation, equationToHandOn(model));
    HUNCH_TRY(const std::vector<int> features, featuresIn(model, scales.equation));
    if (features.empty() || features.size() > mostInputs)
        return fail(
            "The model reads {}, and a page has room for 1 to {}. The learner Point score chooses a few.",
            counted(std::ssize(features), "input"), mostInputs);
    for (const int feature : features) {
        HUNCH_TRY(scales.inputs.emplace_back(), valuesToList(model, scales.equation, feature));
    }
    startWithinDomains(model, scales);
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        if (!scales.inputs[k].isContinuous)
            continue;
        refineScale(model, scales, k);
        scales.inputs[k].labels =
            transformed(scales.inputs[k].values, [](float value) { return fmt::format("{:.6g}", value); });
    }
    measurePoints(model, scales);
    if (!addsUp(model, scales))
        return fail(
            "In this equation the effect of one input depends on another, so points cannot be added up. "
            "The calculator and the workbook serve.");
    return scales;
}

std::string usageCaption(const Model &model, const PointScales &scales)
{
    std::string caption;
    for (const InputScale &input : scales.inputs) {
        const Feature &feature = model.schema->features[input.feature];
        const auto derived =
            std::ranges::find(model.schema->lineage.derived, feature.name, &DerivedColumn::name);
        if (derived != model.schema->lineage.derived.end())
            caption += fmt::format(" {} = {}.", feature.name, derived->formula);
    }
    // Either may be left from an earlier outcome.
    if (model.card.threshold && !model.schema->kind.as<NumberOutcome>())
        caption += fmt::format(" The threshold is {}%.", formatNumber(100 * *model.card.threshold));
    if (model.card.prevalence && model.schema->kind->givesProbabilities)
        caption +=
            fmt::format(" Risks are for a prevalence of {}%.", formatNumber(100 * *model.card.prevalence));
    return caption;
}

} // namespace hunch
