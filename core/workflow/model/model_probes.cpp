#include "core/workflow/model/model_probes.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/workflow/model/model_effects.h"

namespace hunch {
namespace {

std::vector<double> meansOfRuns(const std::vector<double> &values, int run)
{
    std::vector<double> means(values.size() / run);
    for (std::size_t i = 0; i < values.size(); ++i)
        means[i / run] += values[i] / run;
    return means;
}

/// A category's values, or steps along a number that stop short of its most extreme cases.
std::vector<InputProbe> probesAlong(const Cases &cases, int f)
{
    constexpr int steps = 40;
    const Feature &feature = cases.schema().features[f];
    if (feature.isCategory())
        return transformed(indicesBelow(feature.values.size()),
                           [&](int v) { return InputProbe{f, float(v)}; });
    const std::vector<float> known = sortedKnown(cases.column(f));
    if (known.empty())
        return {};
    std::pair ends(quantileOf(known, 0.025), quantileOf(known, 0.975));
    if (ends.first == ends.second)
        ends = {known.front(), known.back()};
    return transformed(indicesBelow(steps + 1), [&](int step) {
        return InputProbe{f, float(std::lerp(ends.first, ends.second, double(step) / steps))};
    });
}

} // namespace

Cases typicalCase(const Cases &cases)
{
    std::vector<Cases::Values> columns;
    columns.reserve(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        if (feature.isCategory()) {
            const std::vector<int> counts = countsOfCodes(cases.column(f), feature.values.size());
            columns.push_back({float(std::ranges::max_element(counts) - counts.begin())});
        } else {
            columns.push_back({upperMedian(sortedKnown(cases.column(f)))});
        }
    }
    return {cases.sharedSchema(), std::move(columns), {.outcomes = {-1}}};
}

Cases backgroundCases(const Model &model, const Cases &cases, std::size_t probes)
{
    constexpr long mostAnswers = 6000;
    const long count = std::min<long>(cases.size(), std::clamp<long>(mostAnswers / long(probes + 1), 1, 100));
    if (count <= 1)
        return typicalCase(cases);
    const auto rows =
        transformed<int>(indicesBelow(count), [&](int i) { return long(i) * cases.size() / count; });
    return model.blanks->fill(cases.subset(rows)).withBlanksForgotten();
}

Cases probedCases(const Cases &background, const std::vector<InputProbe> &probes)
{
    const int size = background.size();
    const Cases copies =
        background.subset(transformed(indicesBelow(probes.size() * size), [&](int i) { return i % size; }));
    std::map<int, Cases::Values> changed;
    for (long i = 0; i < std::ssize(probes); ++i) {
        const std::span<const float> column = copies.column(probes[i].feature);
        Cases::Values &values =
            changed.try_emplace(probes[i].feature, column.begin(), column.end()).first->second;
        std::fill_n(values.begin() + i * size, size, probes[i].value);
    }
    return copies.withColumns({changed.begin(), changed.end()});
}

std::vector<double> meanScoresOf(const Model &model, const Cases &cases, int run)
{
    const Outcome &kind = model.schema->kind;
    std::vector<double> scores = risksOf(model.predict(cases), kind->rankedBy(*model.schema));
    if (!kind.as<NumberOutcome>()) {
        for (double &score : scores) {
            // A tree can be quite sure, which has no log-odds.
            const double risk = std::clamp(score, 1e-4, 1 - 1e-4);
            score = std::log(kind->givesProbabilities ? risk / (1 - risk) : -std::log1p(-risk));
        }
    }
    return meansOfRuns(scores, run);
}

Figure effectCurveFigure(const ModelEffects &effects, const Study &study, int feature)
{
    const Model &model = *effects.model;
    const Schema &schema = *model.schema;
    const Feature &input = schema.features[feature];
    const Cases &cases = effects.withheldCases > 0 ? study.openCases() : study.data->all;
    const bool isRisk = !schema.kind.as<NumberOutcome>();
    const std::vector<InputProbe> probes = probesAlong(cases, feature);
    const Cases background =
        effects.equation ? typicalCase(cases) : backgroundCases(model, cases, probes.size());
    const Cases probed = probedCases(background, probes);
    // A number's interval is that of a case's own value, and the ends of intervals cannot be averaged.
    Predictions answers =
        isRisk && effects.equation ? model.predictWithIntervals(probed) : model.predict(probed);
    const auto shown = [&](std::vector<double> values) {
        answers.values = std::move(values);
        return meansOfRuns(risksOf(answers, schema.kind->rankedBy(schema)), background.size());
    };
    const Series curve{.mark = input.isCategory() ? Mark::Points : Mark::Line,
                       .hue = model.choice.learner->hue,
                       .x = transformed<double>(probes, &InputProbe::value),
                       .y = shown(answers.values),
                       .low = shown(answers.low),
                       .high = shown(answers.high)};
    return {.title = fmt::format("Effect of {} in {}", titleOf(input), model.choice.title),
            .caption =
                fmt::format("{}{}",
                            effects.equation ? "With each other input at its median or commonest value."
                                             : "The mean over " + counted(background.size(), "case") +
                                                   ", each given this value in turn (partial dependence).",
                            curve.low.empty() ? "" : " With its 95% interval."),
            .x = {.label = titleOf(input), .categories = input.values},
            .y = {.label = schema.kind->answerInWords(schema),
                  .percent = isRisk,
                  .minimum = isRisk ? std::optional(0.0) : std::nullopt},
            .series = {curve}};
}

} // namespace hunch
