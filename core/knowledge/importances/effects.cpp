#include "core/knowledge/importances/effects.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"

#include <cmath>

namespace hunch {
namespace {

using EffectScale = StatedEffect::Scale;

/// Standard deviations from end to end of a 95% range.
constexpr double widthOfRange = 2 * 1.96;

/// Where each value of a category lies: at its own number, or else at its step. Empty without an order.
std::vector<double> stepsOf(const Feature &feature)
{
    const std::vector<std::string> given(feature.values.begin(), feature.values.end() - feature.blankIsValue);
    std::vector<double> steps =
        ownNumbersOf(given, [](const std::string &value) { return parseNumber(value); });
    if (steps.empty() && feature.ordered)
        steps = transformed<double>(indicesBelow(given.size()), std::identity());
    return steps;
}

BoundEffect onRegressionScale(const StatedEffect &effect, int feature, double units)
{
    const auto [low, high] = effect.range();
    const double mean = effect.linear(effect.size);
    // A paper's rounding can close a range, but nothing is known exactly.
    const double width = std::max({effect.linear(high) - effect.linear(low), 0.05 * std::abs(mean), 1e-9});
    const double factor = units / effect.per;
    return {.feature = feature, .mean = factor * mean, .spread = std::abs(factor) * width / widthOfRange};
}

Result<int> valueNamed(const std::string &name, const Feature &feature)
{
    return directedValue({.direction = Direction::Raises, .directionOf = name}, feature);
}

Result<std::vector<BoundEffect>> bindByStep(const StatedEffect &effect, int index, const Feature &feature)
{
    if (!feature.isCategory())
        return std::vector{onRegressionScale(effect, index, 1)};
    const std::vector<double> steps = stepsOf(feature);
    const int lowest = int(std::ranges::min_element(steps) - steps.begin());
    std::vector<BoundEffect> bound;
    for (int value = 0; value < std::ssize(steps); ++value) {
        if (value == lowest)
            continue;
        bound.push_back(onRegressionScale(effect, index, steps[value] - steps[lowest]));
        bound.back().value = value;
        bound.back().against = lowest;
    }
    return bound;
}

Result<int> referenceOf(const std::vector<StatedEffect> &effects, const std::vector<int> &values,
                        const Feature &feature)
{
    int reference = -1;
    for (const StatedEffect &effect : effects) {
        if (effect.against.empty())
            continue;
        HUNCH_TRY(const int named, valueNamed(effect.against, feature));
        if (reference >= 0 && named != reference)
            return fail(
                "The effects of \"{}\" are held against both {} and {}. State them all against one value.",
                feature.name, feature.values[reference], feature.values[named]);
        if (std::ranges::count(values, named) > 0)
            return fail(
                "\"{}\" = {} has an effect, and is also what effects are held against. Keep one of the two.",
                feature.name, feature.values[named]);
        reference = named;
    }
    std::vector<int> left = indicesBelow(feature.values.size());
    std::erase_if(left, [&](int value) { return std::ranges::count(values, value) > 0; });
    if (left.empty())
        return fail(
            "Every value of \"{}\" has an effect. Leave one without, for the others to be held against.",
            feature.name);
    return reference < 0 && (left.size() == 1 || (feature.ordered && left[0] == 0)) ? left[0] : reference;
}

Result<std::vector<BoundEffect>> bindByValue(const std::vector<StatedEffect> &effects, int index,
                                             const Feature &feature)
{
    std::vector<int> values;
    double sizes = 0;
    int sized = 0;
    for (const StatedEffect &effect : effects) {
        HUNCH_TRY(const int value, valueNamed(effect.value, feature));
        if (std::ranges::count(values, value) > 0)
            return fail("\"{}\" = {} is listed twice, differently. Keep one.", feature.name,
                        feature.values[value]);
        if (effect.per != 1)
            return fail("\"{}\" = {} is one value, so its effect has no \"per\".", feature.name,
                        feature.values[value]);
        values.push_back(value);
        sized += effect.scale != EffectScale::Sign;
        sizes += effect.scale != EffectScale::Sign ? std::abs(effect.linear(effect.size)) : 0;
    }
    if (sized == 0 && effects.size() == feature.values.size() &&
        std::ranges::count(effects, effects[0].size, &StatedEffect::size) == std::ssize(effects))
        return fail("Every value of \"{}\" {} the outcome, but they cannot all. Keep those that stand out.",
                    feature.name, directionName(effects[0].direction()));
    if (sized == 0)
        return {};
    HUNCH_TRY(const int reference, referenceOf(effects, values, feature));
    std::vector<BoundEffect> bound;
    bound.reserve(effects.size());
    for (std::size_t i = 0; i < effects.size(); ++i) {
        // A bare direction beside sizes is taken to be about as large as they are.
        const double units = effects[i].scale == EffectScale::Sign ? sizes / sized : 1;
        bound.push_back(onRegressionScale(effects[i], index, units));
        bound.back().value = values[i];
        bound.back().against = reference;
    }
    return bound;
}

} // namespace

StatedEffect::Scale effectScaleOf(const Schema &schema)
{
    return schema.kind.as<NumberOutcome>() ? EffectScale::Difference : EffectScale::Ratio;
}

bool hasSteps(const Feature &feature)
{
    return !feature.isCategory() || stepsOf(feature).size() > 1;
}

Result<> checkEffectNumbers(const StatedEffect &effect)
{
    constexpr double largest = 1e12;
    const bool isRatio = effect.scale == EffectScale::Ratio;
    const double low = effect.low.value_or(effect.size);
    const double high = effect.high.value_or(effect.size);
    if (isRatio && !(std::min({effect.size, low, high}) > 1 / largest))
        return fail("A ratio and its range are above 0: 2 doubles, and 0.5 halves.");
    if (!(low <= effect.size && effect.size <= high))
        return fail("The range {} to {} does not hold {}.", formatNumber(low), formatNumber(high),
                    formatNumber(effect.size));
    if (!(std::max(-low, high) < largest))
        return fail("The effect is too large to be one.");
    if (!(effect.per > 1 / largest && effect.per < largest))
        return fail("\"Per\" is a number of units above 0, such as 10.");
    if (!isRatio && effect.size == 0 && !effect.low && !effect.high)
        return fail("A difference of 0 needs its range.");
    return {};
}

Result<std::vector<BoundEffect>> bindEffects(const Importance &importance, int feature, const Schema &schema)
{
    const Feature &input = schema.features[feature];
    const std::vector<StatedEffect> &effects = importance.effects;
    for (const StatedEffect &effect : effects) {
        if (const Result<> sound = checkEffectNumbers(effect); !sound)
            return failAt(fmt::format("The effect of \"{}\"", input.name), sound.error());
        if (effect.scale != EffectScale::Sign && effect.scale != effectScaleOf(schema))
            return fail("The effect of \"{}\" is {}.", input.name,
                        effect.scale == EffectScale::Ratio
                            ? "a ratio, but the outcome is a number. State it as a difference"
                            : "a difference, but the outcome is no number. State it as a ratio");
        if (!input.isCategory() && !(effect.value + effect.against).empty())
            return fail("\"{}\" holds numbers, so its effect is that of more of it and cannot name a value. "
                        "State it per some units, or make the column a category.",
                        input.name);
        if (effect.scale != EffectScale::Sign && importance.value == 0 && !importance.isFromCases())
            return fail("\"{}\" is Irrelevant, yet has an effect. Raise its importance or remove the effect.",
                        input.name);
    }
    const bool byStep = hasSteps(input) && std::ranges::any_of(effects, [](const StatedEffect &effect) {
                            return effect.value.empty() && effect.against.empty();
                        });
    if (byStep && effects.size() > 1)
        return fail("\"{}\" is listed twice, differently. An effect of more of it must stand alone.",
                    input.name);
    if (effects.empty() || (byStep && effects[0].scale == EffectScale::Sign))
        return {};
    return byStep ? bindByStep(effects[0], feature, input) : bindByValue(effects, feature, input);
}

std::vector<BoundEffect> boundEffects(const Importances &importances, const Schema &schema)
{
    std::vector<BoundEffect> all;
    const std::vector<Importance> stated = importancesByFeature(importances, schema);
    for (int f = 0; f < schema.featureCount(); ++f) {
        // An accepted hint overrules the effect that it contradicts.
        if (stated[f].directionBeforeCases || stated[f].value == 0)
            continue;
        if (const auto bound = bindEffects(stated[f], f, schema))
            all.insert(all.end(), bound->begin(), bound->end());
    }
    return all;
}

std::vector<Lean> leansOf(const Importance &importance, const Feature &feature)
{
    std::vector<Lean> leans;
    if (importance.effects.size() < 2 || feature.values.size() <= 2 || importance.directionBeforeCases) {
        leans.push_back(leanOf(importance, feature));
    } else {
        for (const StatedEffect &effect : importance.effects) {
            const double size = effect.linear(effect.size);
            if (const Result<int> value = valueNamed(effect.value, feature))
                leans.push_back({int(size > 0) - int(size < 0), *value});
        }
    }
    std::erase_if(leans, [](const Lean &lean) { return lean.sign == 0; });
    return leans;
}

Result<> checkShare(double share, const Schema &schema)
{
    if (!(share > 0 && share < 1))
        return fail("An expected share lies between 0 and 1, such as 0.2 or 20%.");
    if (schema.kind.as<NumberOutcome>() || schema.classCount() != 2)
        return fail(
            "An expected share needs two classes or a time to an event. Remove it, in the list or on the "
            "Importance page.");
    return {};
}

} // namespace hunch
