#include "core/knowledge/knowledge.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/bayesnet/network_json.h"

#include <ranges>

namespace hunch {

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

Json importanceToJson(const Importance &importance)
{
    Json json = statedValueToJson({importance.value, importance.source, importance.detail});
    if (importance.direction != Direction::Unknown)
        json["direction"] = directionName(importance.direction);
    if (!importance.directionOf.empty())
        json["directionOf"] = importance.directionOf;
    if (importance.ofLastValue)
        json["ofLastValue"] = true;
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
                          .ofLastValue = json.value("ofLastValue", false)};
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

/// A line an item, so that the rules can be read in the file.
Json ruleLinesToJson(const std::string &rules)
{
    Json lines = Json::array();
    for (const auto line : std::views::split(rules, '\n'))
        lines.push_back(std::string(line.begin(), line.end()));
    return lines;
}

} // namespace

Fingerprint Knowledge::fingerprint() const
{
    Fingerprint print;
    for (const auto &[name, importance] : *importances) {
        if (importance.value == defaultImportance && importance.direction == Direction::Unknown &&
            !importance.isFromCases())
            continue;
        print.add(name).add(importance.value).add(importance.direction);
        if (!importance.directionOf.empty())
            print.add(importance.directionOf);
        // Folds see what was stated, so that counts too.
        const Importance stated = importance.asStated();
        print.add(stated.value).add(stated.direction);
    }
    return print.add(*rules).add(network->fingerprint());
}

bool Knowledge::operator==(const Knowledge &other) const
{
    const auto same = [](const auto &a, const auto &b) { return a == b || *a == *b; };
    return same(importances, other.importances) && same(rules, other.rules) && same(network, other.network);
}

Json toJson(const Knowledge &knowledge)
{
    // The names are distinct already, and looking each up in an ordered object would take quadratic time.
    Json::object_t importances;
    importances.reserve(knowledge.importances->size());
    for (const auto &[name, importance] : *knowledge.importances)
        importances.emplace_back(name, importanceToJson(importance));

    Json json{{"importances", std::move(importances)}, {"rules", ruleLinesToJson(*knowledge.rules)}};
    if (*knowledge.network != Network())
        json["network"] = toJson(*knowledge.network);
    return json;
}

Result<Knowledge> knowledgeFromJson(const Json &json)
{
    Knowledge knowledge;
    Importances importances;
    for (const auto &[name, entry] : json.at("importances").get_ref<const Json::object_t &>()) {
        auto importance = importanceFromJson(entry);
        if (!importance)
            return failAt(fmt::format("The importance of \"{}\"", name), importance.error());
        importances[name] = std::move(*importance);
    }
    knowledge.importances = std::make_shared<Importances>(std::move(importances));
    knowledge.rules =
        std::make_shared<std::string>(joinList(json.at("rules").get<std::vector<std::string>>(), "\n"));
    if (json.contains("network")) {
        HUNCH_TRY(Network network, networkFromJson(json.at("network")));
        knowledge.network = std::make_shared<Network>(std::move(network));
    }
    return knowledge;
}

} // namespace hunch
