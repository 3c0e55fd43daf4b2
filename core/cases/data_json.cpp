#include "core/cases/data_json.h"

#include "core/base/json.h"
#include "core/table/limits.h"
#include "core/table/sequence.h"

namespace hunch {
namespace {

using Words = std::vector<std::string>;

constexpr std::array<std::string_view, 3> roleWords{"input", "ignored", "group"};
constexpr std::array<std::string_view, 4> suspicionWords{"identifier", "recoded outcome", "follow-up time",
                                                         "new"};
constexpr std::array<std::string_view, 2> endWords{"start", "end"};
constexpr std::array<std::string_view, 3> rescalingWords{"none", "durations", "fractions"};
constexpr std::array<std::string_view, 2> alphabetWords{"dna", "protein"};

template <typename Enum>
Result<Enum> enumFromJson(const Json &json, std::span<const std::string_view> words)
{
    const auto word = json.get<std::string>();
    const auto found = std::ranges::find(words, word);
    if (found == words.end())
        return fail("The file is damaged: \"{}\" stands where a word such as \"{}\" should.", word, words[0]);
    return Enum(found - words.begin());
}

/// Defaults are left out, which keeps files short.
template <typename T>
void putUnlessEmpty(Json &json, const char *key, const T &value)
{
    if (!value.empty())
        json[key] = value;
}

Result<std::optional<SequenceEnd>> alignedEndFromJson(const Json &json)
{
    if (!json.contains("align"))
        return std::nullopt;
    return enumFromJson<SequenceEnd>(json.at("align"), endWords);
}

Result<int> positionFromJson(const Json &json)
{
    const auto position = json.get<double>();
    if (position == 0 || std::abs(position) > tableLimits::farthestPosition)
        return fail("The file is damaged: {} is not a position in a sequence.", position);
    return int(position);
}

Result<ReadOptions> readOptionsFromJson(const Json &json)
{
    ReadOptions options{.encoding = json.value("encoding", ""), .sheet = json.value("sheet", "")};
    for (const auto &[column, kind] : json.value("kinds", std::map<std::string, std::string>())) {
        HUNCH_TRY(options.kinds[column], kindNamed(kind));
    }
    if (json.contains("separator")) {
        HUNCH_TRY(options.separator, separatorNamed(json.at("separator").get<std::string>()));
    }
    if (json.contains("decimal"))
        options.decimalMark = json.at("decimal").get<std::string>() == "comma" ? ',' : '.';
    if (json.contains("header"))
        options.hasHeader = json.at("header").get<bool>();
    if (json.contains("skip"))
        options.skippedLines = int(std::clamp<double>(json.at("skip").get<double>(), 0, tableLimits::rows));
    if (json.contains("headerRows"))
        options.headerRows =
            int(std::clamp<double>(json.at("headerRows").get<double>(), 1, tableLimits::rows));
    options.isTransposed = json.value("transpose", false);
    options.skipsHiddenRows = json.value("skipHiddenRows", false);
    for (const std::string &name : json.value("asIs", Words())) {
        HUNCH_TRY(const Tidying tidying, tidyingNamed(name));
        options.asIs.insert(tidying);
    }
    options.missingCodes = json.value("missing", options.missingCodes);
    options.keptValues = json.value("keep", options.keptValues);
    options.asWritten = json.value("asWritten", options.asWritten);
    options.orders = json.value("orders", options.orders);
    options.recognisesScales = json.value("recogniseScales", true);
    for (const Json &run : json.value("sequences", Json::array()))
        options.letterRuns.push_back({run.at("first").get<std::string>(), run.at("last").get<std::string>()});
    return options;
}

Json featureToJson(const Feature &feature)
{
    Json json{{"name", feature.name}};
    if (feature.place) {
        json["sequence"] = feature.place->column;
        json["position"] = feature.place->position;
        json["alphabet"] = alphabetWords[int(feature.place->alphabet)];
    }
    if (feature.isCategory())
        json["values"] = feature.values;
    putUnlessEmpty(json, "missing", feature.missingCodes);
    if (feature.ordered)
        json["ordered"] = true;
    if (feature.blankIsValue)
        json["blankIsValue"] = true;
    putUnlessEmpty(json, "blanksOf", feature.blanksOf);
    putUnlessEmpty(json, "label", feature.label);
    putUnlessEmpty(json, "unit", feature.unit);
    if (feature.isAsWritten)
        json["asWritten"] = true;
    if (feature.rescaling != Rescaling::None)
        json["rescaling"] = rescalingWords[int(feature.rescaling)];
    if (const std::optional<ColumnPart> &part = feature.partOf)
        json["partOf"] = {{"column", part->column},
                          {"separator", std::string(1, part->separator)},
                          {"answer", part->answer},
                          {"second", part->isSecond}};
    if (feature.pooledValue >= 0)
        json["pooled"] = feature.pooledValue;
    return json;
}

Result<Feature> featureFromJson(const Json &json)
{
    Feature feature{.name = json.at("name").get<std::string>(),
                    .kind = json.contains("values") ? FeatureKind::Category : FeatureKind::Number,
                    .values = json.value("values", Words()),
                    .missingCodes = json.value("missing", Words()),
                    .blankIsValue = json.value("blankIsValue", false),
                    .blanksOf = json.value("blanksOf", "")};
    feature.label = json.value("label", "");
    feature.isAsWritten = json.value("asWritten", false);
    feature.unit = json.value("unit", "");
    HUNCH_TRY(feature.rescaling,
              enumFromJson<Rescaling>(json.value("rescaling", Json("none")), rescalingWords));
    if (const Json part = json.value("partOf", Json()); !part.is_null())
        feature.partOf = {part.at("column").get<std::string>(), part.at("separator").get<std::string>()[0],
                          part.value("answer", ""), part.value("second", false)};
    feature.ordered = feature.isCategory() && json.value("ordered", false);
    std::size_t fewestValues = !feature.blanksOf.empty() ? 2 : feature.isCategory() || feature.blankIsValue;
    if (json.contains("sequence")) {
        SequencePlace &place = feature.place.emplace(SequencePlace{json.at("sequence").get<std::string>()});
        HUNCH_TRY(place.position, positionFromJson(json.at("position")));
        HUNCH_TRY(place.alphabet, enumFromJson<Alphabet>(json.at("alphabet"), alphabetWords));
        fewestValues = lettersOf(place.alphabet).size();
    }
    feature.pooledValue =
        int(std::clamp<double>(json.value("pooled", -1.0), -1, tableLimits::categoryValues + 1));
    if (feature.values.size() < std::max(fewestValues, std::size_t(feature.pooledValue) + 1) ||
        feature.values.size() > tableLimits::categoryValues + 1)
        return fail("The file is damaged: the feature \"{}\" has the wrong number of values.", feature.name);
    return feature;
}

/// A sequence's letters are coded by its first position's alphabet.
bool mixesAlphabets(const Feature &one, const Feature &next)
{
    return one.place && next.place && one.place->column == next.place->column &&
           one.place->alphabet != next.place->alphabet;
}

} // namespace

Json toJson(const DataSource &source, const Path &folder)
{
    Json json{{"files", Json::array()}};
    for (const DataFile &file : source.files) {
        Json entry{{"path", file.path.lexically_proximate(folder).generic_string()}};
        putUnlessEmpty(entry, "class", file.className);
        json["files"].push_back(std::move(entry));
    }
    const ReadOptions &options = source.options;
    putUnlessEmpty(json, "encoding", options.encoding);
    putUnlessEmpty(json, "sheet", options.sheet);
    if (options.separator)
        json["separator"] = separatorName(*options.separator);
    if (options.decimalMark)
        json["decimal"] = *options.decimalMark == ',' ? "comma" : "point";
    if (options.hasHeader)
        json["header"] = *options.hasHeader;
    if (options.skippedLines)
        json["skip"] = *options.skippedLines;
    if (options.headerRows)
        json["headerRows"] = *options.headerRows;
    if (options.isTransposed)
        json["transpose"] = true;
    if (options.skipsHiddenRows)
        json["skipHiddenRows"] = true;
    for (const Tidying tidying : options.asIs)
        json["asIs"].push_back(tidyingNames[int(tidying)]);
    for (const auto &[column, kind] : options.kinds)
        json["kinds"][column] = kindName(kind);
    putUnlessEmpty(json, "missing", options.missingCodes);
    putUnlessEmpty(json, "keep", options.keptValues);
    putUnlessEmpty(json, "asWritten", options.asWritten);
    putUnlessEmpty(json, "orders", options.orders);
    if (!options.recognisesScales)
        json["recogniseScales"] = false;
    for (const LetterRun &run : options.letterRuns)
        json["sequences"].push_back({{"first", run.first}, {"last", run.last}});
    return json;
}

Result<DataSource> dataSourceFromJson(const Json &json, const Path &folder)
{
    DataSource source;
    for (const Json &file : json.at("files"))
        source.files.push_back(
            {(folder / file.at("path").get<std::string>()).lexically_normal(), file.value("class", "")});
    HUNCH_TRY(source.options, readOptionsFromJson(json));
    return source;
}

Json toJson(const Roles &roles)
{
    Json json{{"outcome", roles.outcome}};
    putUnlessEmpty(json, "positive", roles.positive);
    if (roles.positiveIsGuess)
        json["positiveIsGuess"] = true;
    putUnlessEmpty(json, "classLabels", roles.classLabels);
    for (const auto &[column, role] : roles.columns)
        json["columns"][column] = roleWords[int(role)];
    for (const auto &[column, suspicion] : roles.suspects)
        json["suspects"][column] = suspicionWords[int(suspicion)];
    if (roles.kind != Roles().kind)
        json["kind"] = roles.kind;
    if (roles.screened)
        json["screened"] = true;
    if (roles.firstPosition != 1)
        json["firstPosition"] = roles.firstPosition;
    if (roles.alignedEnd)
        json["align"] = endWords[int(*roles.alignedEnd)];
    putUnlessEmpty(json, "meaningfulBlanks", roles.meaningfulBlanks);
    if (!roles.hidesSmallGroups)
        json["hidesSmallGroups"] = false;
    return json;
}

Result<Roles> rolesFromJson(const Json &json)
{
    Roles roles{.outcome = json.value("outcome", ""), .positive = json.value("positive", "")};
    roles.positiveIsGuess = json.value("positiveIsGuess", false);
    roles.classLabels = json.value("classLabels", roles.classLabels);
    for (const auto &[column, role] : json.value("columns", std::map<std::string, std::string>())) {
        HUNCH_TRY(roles.columns[column], enumFromJson<Role>(role, roleWords));
    }
    for (const auto &[column, suspicion] : json.value("suspects", std::map<std::string, std::string>())) {
        HUNCH_TRY(roles.suspects[column], enumFromJson<Suspicion>(suspicion, suspicionWords));
    }
    roles.screened = json.value("screened", false);
    roles.kind = json.value("kind", roles.kind);
    HUNCH_TRY(roles.firstPosition, positionFromJson(json.value("firstPosition", Json(1))));
    HUNCH_TRY(roles.alignedEnd, alignedEndFromJson(json));
    roles.hidesSmallGroups = json.value("hidesSmallGroups", true);
    roles.meaningfulBlanks = json.value("meaningfulBlanks", roles.meaningfulBlanks);
    return roles;
}

Json toJson(const Schema &schema)
{
    Json json{{"outcome", schema.outcome},
              {"classes", schema.classes},
              {"classLabels", schema.classLabels},
              {"positive", schema.positive},
              {"features", Json::array()}};
    schema.kind.addTo(json);
    for (const Feature &feature : schema.features)
        json["features"].push_back(featureToJson(feature));
    if (schema.alignedEnd)
        json["align"] = endWords[int(*schema.alignedEnd)];
    putUnlessEmpty(json, "recodings", schema.lineage.recodings);
    for (const DerivedColumn &column : schema.lineage.derived)
        json["derived"].push_back(
            {{"name", column.name}, {"formula", column.formula}, {"reads", column.reads}});
    for (const Feature &operand : schema.lineage.operands)
        json["operands"].push_back(featureToJson(operand));
    putUnlessEmpty(json, "letterColumns", schema.letterColumns);
    if (schema.decimalComma)
        json["decimalComma"] = true;
    if (schema.unnamedColumns > 0)
        json["unnamedColumns"] = schema.unnamedColumns;
    return json;
}

Result<Schema> schemaFromJson(const Json &json)
{
    Schema schema{.outcome = json.at("outcome").get<std::string>(),
                  .classes = json.at("classes").get<Words>(),
                  .classLabels = json.at("classLabels").get<Words>()};
    const auto positive = json.at("positive").get<double>();
    if (schema.classCount() < 2 || schema.classCount() > tableLimits::classes ||
        schema.classLabels.size() != schema.classes.size() || positive < 0 || positive >= schema.classCount())
        return fail("The file is damaged: its classes, their labels and the positive class do not agree.");
    schema.positive = int(positive);
    HUNCH_TRY(schema.kind, Outcome::savedIn(json));
    for (const Json &feature : json.at("features")) {
        HUNCH_TRY(schema.features.emplace_back(), featureFromJson(feature));
    }
    if (std::ranges::adjacent_find(schema.features, mixesAlphabets) != schema.features.end())
        return fail("The file is damaged: a sequence has two alphabets.");
    HUNCH_TRY(schema.alignedEnd, alignedEndFromJson(json));
    schema.lineage.recodings = json.value("recodings", schema.lineage.recodings);
    for (const Json &column : json.value("derived", Json::array()))
        schema.lineage.derived.push_back(
            {column.at("name"), column.at("formula"), column.at("reads").get<Words>()});
    for (const Json &operand : json.value("operands", Json::array())) {
        HUNCH_TRY(schema.lineage.operands.emplace_back(), featureFromJson(operand));
    }
    schema.letterColumns = json.value("letterColumns", schema.letterColumns);
    schema.decimalComma = json.value("decimalComma", false);
    schema.unnamedColumns =
        int(std::clamp<double>(json.value("unnamedColumns", 0.0), 0, tableLimits::columns));
    return schema;
}

} // namespace hunch
