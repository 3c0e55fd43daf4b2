#include "core/knowledge/importances/effect_list.h"

#include "core/base/text.h"

#include <limits>

namespace hunch {
namespace {

std::string effectCellText(const Column *column, int row)
{
    const std::string written = column ? column->written(row) : "";
    return !column || column->isMissing(row) || written.ends_with('%') ? written : column->text(row);
}

Result<std::optional<double>> effectCellNumber(const Column *column, int row)
{
    const auto number = optionalNumber(effectCellText(column, row));
    return number ? number : failAt(column->name, number.error());
}

} // namespace

Result<std::optional<double>> optionalNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.empty() || text == "-" || text == "NA")
        return std::nullopt;
    if (text.find('%') != std::string_view::npos)
        return fail("Write \"{}\" as a plain number, such as 1.2 for a ratio that is 20% higher.", text);
    HUNCH_TRY(const double number, parseTypedNumber(text));
    return number;
}

Result<std::optional<double>> typedShare(std::string_view text)
{
    if (!trimmed(text).ends_with('%'))
        return optionalNumber(text);
    HUNCH_TRY(const double percent, parseTypedNumber(trimmed(text)));
    return percent / 100;
}

EffectColumns EffectColumns::of(const Dataset &table)
{
    const NameIndex index(table.columnNames(), Likeness::Spelling);
    const auto named = [&](std::initializer_list<std::string_view> names) -> const Column * {
        for (const std::string_view name : names) {
            if (const auto found = index.find(name))
                return &table.columns[*found];
        }
        return nullptr;
    };
    return {named({"against"}),      named({"ratio", "odds ratio", "hazard ratio", "OR", "HR"}),
            named({"difference"}),   named({"per"}),
            named({"low", "lower"}), named({"high", "upper"}),
            named({"share"})};
}

Result<std::optional<StatedEffect>> EffectColumns::effectIn(int row, const std::string &value) const
{
    for (const Column *size : {ratio, difference}) {
        const std::string word = nameKey(effectCellText(size, row));
        if (!value.empty() && (word == "ref" || word == "reference"))
            return StatedEffect{.value = value, .against = value};
    }
    HUNCH_TRY(const auto times, effectCellNumber(ratio, row));
    HUNCH_TRY(const auto more, effectCellNumber(difference, row));
    HUNCH_TRY(const auto units, effectCellNumber(per, row));
    StatedEffect effect{times ? StatedEffect::Scale::Ratio : StatedEffect::Scale::Difference,
                        times.value_or(more.value_or(0)), value, against ? against->written(row) : "",
                        units.value_or(1)};
    HUNCH_TRY(effect.low, effectCellNumber(low, row));
    HUNCH_TRY(effect.high, effectCellNumber(high, row));
    if (times && more)
        return fail("The row has both a ratio and a difference. Keep one.");
    if (!times && !more && (effect.low || effect.high))
        return fail("The row has a range, but no ratio or difference.");
    if (!times && !more)
        return std::nullopt;
    return effect;
}

Result<std::optional<double>> EffectColumns::shareIn(int row) const
{
    return typedShare(effectCellText(share, row));
}

std::vector<StatedEffect> withReferenceRowTaken(std::vector<StatedEffect> effects)
{
    const auto reference = std::ranges::find_if(effects, [](const StatedEffect &effect) {
        return effect.direction() == Direction::Unknown && !effect.value.empty() &&
               effect.low.value_or(effect.size) == effect.high.value_or(effect.size) &&
               (effect.against.empty() || effect.against == effect.value);
    });
    if (reference == effects.end() || effects.size() == 1)
        return effects;
    const std::string value = reference->value;
    effects.erase(reference);
    for (StatedEffect &effect : effects) {
        if (effect.against.empty())
            effect.against = value;
    }
    return effects;
}

std::vector<OutputCell> effectCells(const std::optional<StatedEffect> &effect, std::optional<double> share)
{
    using enum StatedEffect::Scale;
    const StatedEffect shown = effect.value_or(StatedEffect{Sign});
    const double none = std::numeric_limits<double>::quiet_NaN();
    return {shown.against,
            shown.scale == Ratio ? shown.size : none,
            shown.scale == Difference ? shown.size : none,
            shown.per == 1 ? none : shown.per,
            shown.low.value_or(none),
            shown.high.value_or(none),
            share.value_or(none)};
}

} // namespace hunch
