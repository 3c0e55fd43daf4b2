#include "core/knowledge/importances/effect_words.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/importances/effects.h"

#include <cmath>

namespace hunch {
namespace {

/// For showing what a ratio does, where no share is stated.
constexpr double exampleRisk = 0.2;

bool isBareSign(const StatedEffect &effect)
{
    return effect.scale == StatedEffect::Scale::Sign;
}

std::string effectRangeInWords(const StatedEffect &effect)
{
    const auto [low, high] = effect.range();
    return fmt::format("{} to {}", formatNumber(low), formatNumber(high));
}

/// "Each 10 years more of age", "stage = III, against I,".
std::string effectSubject(const Importance &importance, std::size_t index, int feature, const Schema &schema)
{
    const StatedEffect &effect = importance.effects[index];
    const Feature &input = schema.features[feature];
    if (effect.value.empty() && effect.against.empty() && hasSteps(input)) {
        const std::string unit = input.isCategory() && !parseNumber(input.values[0]) ? "step" : input.unit;
        if (unit == "step")
            return fmt::format("Each {} up in {}",
                               effect.per == 1 ? unit : formatNumber(effect.per, 6) + " steps", input.name);
        return fmt::format("Each {}{} more of {}", formatNumber(effect.per, 6),
                           unit.empty() ? "" : " " + unit, input.name);
    }
    const auto bound = bindEffects(importance, feature, schema).value_or(std::vector<BoundEffect>());
    if (index >= bound.size())
        return fmt::format("{} = {}", input.name, effect.value);
    return fmt::format("{} = {}, against {},", input.name, input.values[bound[index].value],
                       bound[index].against < 0 ? "the rest" : input.values[bound[index].against]);
}

std::string effectPredicate(const StatedEffect &effect, const Schema &schema)
{
    const std::string &positive = schema.classLabels[schema.positive];
    const bool isNumber = effectScaleOf(schema) == StatedEffect::Scale::Difference;
    if (isBareSign(effect))
        return fmt::format("{} {}", directionName(effect.direction()), directedOutcome(schema));
    const std::string range = fmt::format(
        effect.low || effect.high ? fmt::runtime("surely {}") : fmt::runtime("{}, as no range is given"),
        effectRangeInWords(effect));
    if (isNumber)
        return fmt::format("{} {} by {} (a change of {})", effect.size < 0 ? "lowers" : "raises",
                           schema.outcome, formatNumber(std::abs(effect.size)), range);
    const std::string what =
        fmt::format("the {} of “{}”", schema.kind->givesProbabilities ? "odds" : "hazard", positive);
    if (effect.size == 2 || effect.size == 0.5)
        return fmt::format("{} {} ({})", effect.size == 2 ? "doubles" : "halves", what, range);
    return fmt::format("multiplies {} by {} ({})", what, formatNumber(effect.size), range);
}

} // namespace

std::string directedOutcome(const Schema &schema)
{
    return effectScaleOf(schema) == StatedEffect::Scale::Difference
               ? schema.outcome
               : fmt::format("the chance of “{}”", schema.classLabels[schema.positive]);
}

std::string effectTitle(const Schema &schema)
{
    if (effectScaleOf(schema) == StatedEffect::Scale::Difference)
        return "Difference";
    return schema.kind->givesProbabilities ? "Odds ratio" : "Hazard ratio";
}

std::string effectsInBrief(const Importance &importance)
{
    const auto inBrief = [](const StatedEffect &effect) {
        const std::string value = effect.value.empty() ? "" : effect.value + " ";
        if (isBareSign(effect))
            return value + std::string(directionName(effect.direction()));
        return fmt::format("{}{}{}{}{}{}", value,
                           effect.scale == StatedEffect::Scale::Ratio ? "×"
                           : effect.size > 0                          ? "+"
                                                                      : "",
                           formatNumber(effect.size),
                           effect.per == 1 ? "" : " per " + formatNumber(effect.per, 6),
                           effect.against.empty() ? "" : " against " + effect.against,
                           effect.low || effect.high ? " (" + effectRangeInWords(effect) + ")" : "");
    };
    return joinList(transformed(importance.effects, inBrief), "; ");
}

std::string effectsInWords(const Importance &importance, int feature, const Schema &schema,
                           std::optional<double> share)
{
    std::vector<std::string> sentences;
    for (std::size_t i = 0; i < importance.effects.size(); ++i) {
        const StatedEffect &effect = importance.effects[i];
        sentences.push_back(fmt::format("{} {}.", effectSubject(importance, i, feature, schema),
                                        effectPredicate(effect, schema)));
        if (i > 0 || effect.scale != StatedEffect::Scale::Ratio)
            continue;
        const double risk = share.value_or(exampleRisk);
        const double changed = schema.kind->givesProbabilities
                                   ? risk * effect.size / (1 - risk + risk * effect.size)
                                   : 1 - std::pow(1 - risk, effect.size);
        const int decimals = int(std::abs(changed - risk) < 0.02);
        sentences.push_back(fmt::format("A risk of {} becomes {}.", formatPercent(risk, decimals),
                                        formatPercent(changed, decimals)));
    }
    return joinList(sentences, " ");
}

Figure effectsFigure(const Importance &importance, int feature, const Schema &schema)
{
    const bool areSigns = std::ranges::all_of(importance.effects, isBareSign);
    const bool areRatios = !areSigns && effectScaleOf(schema) == StatedEffect::Scale::Ratio;
    Figure figure{.title = "The stated effect of " + schema.features[feature].name,
                  .x = {.label = areSigns ? "← lowers, raises →" : effectTitle(schema),
                        .logarithmic = areRatios,
                        .hideTicks = areSigns}};
    Series marks{.mark = areSigns ? Mark::LyingBars : Mark::Intervals};
    double reach = 0;
    for (const StatedEffect &effect : importance.effects) {
        if (isBareSign(effect) != areSigns)
            continue;
        const auto [low, high] = effect.range();
        reach = std::max({reach, -effect.linear(low), effect.linear(high)});
        marks.y.push_back(double(marks.x.size()));
        marks.x.push_back(effect.size);
        figure.y.categories.push_back(effect.value.empty() ? "per " + formatNumber(effect.per, 6)
                                                           : effect.value);
        if (!areSigns) {
            marks.low.push_back(low);
            marks.high.push_back(high);
        }
    }
    reach = 1.2 * std::max(reach, 1e-6);
    figure.x.minimum = areRatios ? std::exp(-reach) : -reach;
    figure.x.maximum = areRatios ? std::exp(reach) : reach;
    const double none = areRatios ? 1 : 0;
    figure.series = {
        {.hue = Hue::Grey, .dashed = true, .x = {none, none}, .y = {-0.5, double(marks.x.size()) - 0.5}},
        marks};
    return figure;
}

std::string shareInWords(double share, const Schema &schema)
{
    const int cases = std::min(share, 1 - share) < 0.02 ? 10'000 : 100;
    if (const auto *survival = schema.kind.as<SurvivalOutcome>())
        return fmt::format("Of {} like these, about {} are expected to have “{}” by the time {}.",
                           counted(cases, "case"), std::lround(share * cases),
                           schema.classLabels[schema.positive], formatNumber(survival->horizon, 6));
    return fmt::format("Of {} like these, about {} are expected to be “{}”.", counted(cases, "case"),
                       std::lround(share * cases), schema.classLabels[schema.positive]);
}

Figure shareFigure(double share, const Schema &schema)
{
    return {
        .title = "The expected share",
        .x = {.label = "Share of cases", .percent = true, .minimum = 0, .maximum = 1},
        .y = {.categories = {schema.classLabels[schema.positive], schema.classLabels[1 - schema.positive]}},
        .series = {{.mark = Mark::LyingBars, .x = {share, 1 - share}, .y = {0, 1}}}};
}

} // namespace hunch
