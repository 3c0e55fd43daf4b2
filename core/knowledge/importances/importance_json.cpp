#include "core/knowledge/importances/importance_json.h"

#include "core/base/json_keys.h"
#include "core/knowledge/importances/effects.h"

namespace hunch {

HUNCH_JSON_WORDS(StatedEffect::Scale, std::array{"sign", "ratio", "difference"})
HUNCH_JSON_KEYS(StatedEffect, JsonKey("scale", &T::scale, Needed), JsonKey("size", &T::size, Needed),
                JsonKey("value", &T::value), JsonKey("against", &T::against), JsonKey("per", &T::per),
                JsonKey("low", &T::low), JsonKey("high", &T::high))

namespace {

Json statedValueToJson(const StatedValue &stated)
{
    Json json{{"value", stated.value}, {"source", sourceName(stated.source)}};
    if (!stated.detail.empty())
        json["detail"] = stated.detail;
    return json;
}

Result<StatedValue> statedValueFromJson(const Json &json)
{
    const double value = json.at("value").get<double>();
    if (!(value >= 0 && value <= 1))
        return fail("{} is not between 0 and 1.", value);
    const std::string source = json.value("source", "user");
    const auto known = sourceNamed(source);
    if (!known)
        return fail("\"{}\" is not a source of importances.", source);
    return StatedValue{value, *known, json.value("detail", "")};
}

Result<Direction> directionFromJson(const Json &json)
{
    const auto name = json.get<std::string>();
    if (const auto direction = directionNamed(name))
        return *direction;
    return fail("\"{}\" is not a direction. Write \"raises\" or \"lowers\".", name);
}

} // namespace

Json effectsToJson(const std::vector<StatedEffect> &effects)
{
    return effects;
}

Json importanceToJson(const Importance &importance)
{
    Json json = statedValueToJson({importance.value, importance.source, importance.detail});
    if (importance.direction != Direction::Unknown)
        json["direction"] = directionName(importance.direction);
    if (!importance.directionOf.empty())
        json["directionOf"] = importance.directionOf;
    if (importance.ofLastValue)
        json["ofLastValue"] = true;
    if (!importance.effects.empty())
        json["effects"] = importance.effects;
    if (!importance.note.empty())
        json["note"] = importance.note;
    if (importance.valueBeforeCases)
        json["valueBeforeCases"] = statedValueToJson(*importance.valueBeforeCases);
    if (importance.directionBeforeCases)
        json["directionBeforeCases"] = directionName(*importance.directionBeforeCases);
    return json;
}

Result<Importance> importanceFromJson(const Json &json)
{
    HUNCH_TRY(const StatedValue stated, statedValueFromJson(json));
    Importance importance{.value = stated.value,
                          .source = stated.source,
                          .detail = stated.detail,
                          .note = json.value("note", ""),
                          .directionOf = json.value("directionOf", ""),
                          .ofLastValue = json.value("ofLastValue", false),
                          .effects = json.value("effects", std::vector<StatedEffect>())};
    for (const StatedEffect &effect : importance.effects)
        HUNCH_CHECK(checkEffectNumbers(effect));
    if (json.contains("direction")) {
        HUNCH_TRY(importance.direction, directionFromJson(json.at("direction")));
    }
    if (json.contains("valueBeforeCases")) {
        HUNCH_TRY(importance.valueBeforeCases, statedValueFromJson(json.at("valueBeforeCases")));
    }
    if (json.contains("directionBeforeCases")) {
        HUNCH_TRY(importance.directionBeforeCases, directionFromJson(json.at("directionBeforeCases")));
    }
    return importance;
}

} // namespace hunch
