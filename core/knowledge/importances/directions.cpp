#include "core/knowledge/importances/directions.h"

#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/value_meanings.h"

namespace hunch {

bool hasOneAxis(const Feature &feature)
{
    return !feature.isCategory() || feature.values.size() == 2 || feature.isRanked();
}

Result<int> directedValue(const Importance &importance, const Feature &feature)
{
    if (!importance.directionOf.empty()) {
        if (const int named = matchValues({importance.directionOf}, feature.values)[0]; named >= 0)
            return named;
        return fail("\"{}\" has no value \"{}\". Its values are {}.{}", feature.name, importance.directionOf,
                    listInWords(feature.values), didYouMean(importance.directionOf, feature.values));
    }
    const std::vector<std::string> given(feature.values.begin(), feature.values.end() - feature.blankIsValue);
    if (feature.ordered && !given.empty())
        return int(given.size()) - 1;
    if (const std::optional<int> higher = plainlyHigher(given))
        return *higher;
    if (given.size() == 1 && polarityOf(given[0]) > 0)
        return 0;
    return fail("\"{}\" has the values {}, in no plain order, so \"{}\" alone does not say which is meant. "
                "Name it in a column \"value\" of the list, or on the Importance page.",
                feature.name, listInWords(feature.values), directionName(importance.direction));
}

Result<> checkDirection(const Importance &importance, const Feature &feature)
{
    if (importance.direction == Direction::Unknown)
        return {};
    if (feature.isCategory())
        HUNCH_CHECK(directedValue(importance, feature));
    else if (!importance.directionOf.empty())
        return fail("\"{}\" holds numbers, so its direction is that of a higher one and cannot name \"{}\". "
                    "State it without a value, or make the column a category.",
                    feature.name, importance.directionOf);
    return {};
}

Lean leanOf(const Importance &importance, const Feature &feature)
{
    const int sign =
        int(importance.direction == Direction::Raises) - int(importance.direction == Direction::Lowers);
    if (sign == 0 || !feature.isCategory())
        return {importance.directionOf.empty() ? sign : 0};
    const Result<int> value = directedValue(importance, feature);
    // Pooled authors may each say the same of another of two values.
    const bool cancels = feature.values.size() == 2 && importance.effects.size() == 2 &&
                         importance.effects[0].direction() == importance.effects[1].direction();
    if (!value || cancels)
        return {};
    if (hasOneAxis(feature) && (*value == 0 || *value + 1 == std::ssize(feature.values)))
        return {*value == 0 ? -sign : sign};
    return {sign, *value};
}

std::string directedWords(const Importance &importance, const Feature &feature)
{
    if (!feature.isCategory())
        return importance.directionOf.empty() ? "higher" : "";
    const Result<int> value = directedValue(importance, feature);
    if (!value)
        return {};
    const bool isEnd = feature.isRanked() && (*value == 0 || *value + 1 == std::ssize(feature.values));
    return (isEnd ? "towards " : "") + feature.values[*value];
}

std::string directedSubject(const Importance &importance, const Feature &feature)
{
    if (!feature.isCategory())
        return "A higher " + feature.name;
    const std::string words = directedWords(importance, feature);
    const Result<int> value = directedValue(importance, feature);
    return feature.name + (!value ? "" : words == feature.values[*value] ? " = " : " ") + words;
}

Importances withLastValuesNamed(Importances importances, const Schema &schema)
{
    for (auto &[name, importance] : importances) {
        const auto found = importance.ofLastValue ? schema.findFeature(name) : std::nullopt;
        if (!found)
            continue;
        importance.ofLastValue = false;
        const Feature &feature = schema.features[*found];
        if (feature.values.size() == 2)
            importance.directionOf = feature.values.back();
        else if (feature.isCategory())
            importance.setDirection(Direction::Unknown);
    }
    return importances;
}

} // namespace hunch
