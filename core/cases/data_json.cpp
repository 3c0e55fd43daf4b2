#include "core/cases/data_json.h"

#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/table/limits.h"
#include "core/table/sequence.h"

namespace hunch {

HUNCH_JSON_WORDS(Role, std::array{"input", "ignored", "group"})
HUNCH_JSON_WORDS(Suspicion, std::array{"identifier", "recoded outcome", "follow-up time", "new"})
HUNCH_JSON_WORDS(SequenceEnd, std::array{"start", "end"})
HUNCH_JSON_WORDS(Rescaling, std::array{"none", "durations", "fractions"})
HUNCH_JSON_WORDS(Alphabet, std::array{"dna", "protein"})
HUNCH_JSON_WORDS(Tidying, tidyingNames)
HUNCH_JSON_WORDS(ColumnKind, transformed(columnKinds, [](ColumnKind kind) { return kindName(kind); }))

namespace {

using Words = std::vector<std::string>;

struct SeparatorForm {
    static Json write(std::optional<char> letter) { return separatorName(letter.value_or(',')); }
    static void read(const Json &json, std::optional<char> &letter)
    {
        const Result<char> named = separatorNamed(json.get<std::string>());
        if (!named)
            throwDamaged(json.dump() + " is not a separator");
        letter = *named;
    }
};

struct DecimalMarkForm {
    static Json write(std::optional<char> mark) { return mark == ',' ? "comma" : "point"; }
    static void read(const Json &json, std::optional<char> &mark) { mark = json == "comma" ? ',' : '.'; }
};

struct PositionForm : PlainForm {
    static void read(const Json &json, int &position)
    {
        PlainForm::read(json, position);
        if (position == 0 || std::abs(position) > tableLimits::farthestPosition)
            throwDamaged(json.dump() + " is not a position in a sequence");
    }
};

template <int least, int most>
struct ClampedForm : PlainForm {
    static void read(const Json &json, auto &number) { number = int(std::clamp<double>(json, least, most)); }
};

} // namespace

HUNCH_JSON_KEYS(LetterRun, JsonKey("first", &T::first, Needed), JsonKey("last", &T::last, Needed))
HUNCH_JSON_KEYS(ReadOptions, JsonKey("encoding", &T::encoding), JsonKey("sheet", &T::sheet),
                JsonKey("separator", &T::separator, Sparse, SeparatorForm()),
                JsonKey("decimal", &T::decimalMark, Sparse, DecimalMarkForm()),
                JsonKey("header", &T::hasHeader),
                JsonKey("skip", &T::skippedLines, Sparse, ClampedForm<0, tableLimits::rows>()),
                JsonKey("headerRows", &T::headerRows, Sparse, ClampedForm<1, tableLimits::rows>()),
                JsonKey("transpose", &T::isTransposed), JsonKey("skipHiddenRows", &T::skipsHiddenRows),
                JsonKey("asIs", &T::asIs), JsonKey("kinds", &T::kinds), JsonKey("missing", &T::missingCodes),
                JsonKey("keep", &T::keptValues), JsonKey("asWritten", &T::asWritten),
                JsonKey("orders", &T::orders), JsonKey("recogniseScales", &T::recognisesScales),
                JsonKey("sequences", &T::letterRuns))
HUNCH_JSON_KEYS(Roles, JsonKey("outcome", &T::outcome, Written), JsonKey("positive", &T::positive),
                JsonKey("positiveIsGuess", &T::positiveIsGuess), JsonKey("classLabels", &T::classLabels),
                JsonKey("columns", &T::columns), JsonKey("suspects", &T::suspects), JsonKey("kind", &T::kind),
                JsonKey("time", &T::time), JsonKey("start", &T::start), JsonKey("horizon", &T::horizon),
                JsonKey("screened", &T::screened),
                JsonKey("firstPosition", &T::firstPosition, Sparse, PositionForm()),
                JsonKey("align", &T::alignedEnd), JsonKey("meaningfulBlanks", &T::meaningfulBlanks),
                JsonKey("hidesSmallGroups", &T::hidesSmallGroups))
HUNCH_JSON_KEYS(SequencePlace, JsonKey("sequence", &T::column, Needed),
                JsonKey("position", &T::position, Needed, PositionForm()),
                JsonKey("alphabet", &T::alphabet, Needed))
HUNCH_JSON_KEYS(ColumnPart, JsonKey("column", &T::column, Needed),
                JsonKey("separator", &T::separator, Needed), JsonKey("answer", &T::answer, Written),
                JsonKey("second", &T::isSecond, Written))
HUNCH_JSON_KEYS(DerivedColumn, JsonKey("name", &T::name, Needed), JsonKey("formula", &T::formula, Needed),
                JsonKey("reads", &T::reads, Needed))
HUNCH_JSON_KEYS(Feature, JsonKey("name", &T::name, Needed), JsonKey("values", &T::values),
                JsonKey("missing", &T::missingCodes), JsonKey("ordered", &T::ordered),
                JsonKey("blankIsValue", &T::blankIsValue), JsonKey("blanksOf", &T::blanksOf),
                JsonKey("label", &T::label), JsonKey("unit", &T::unit), JsonKey("asWritten", &T::isAsWritten),
                JsonKey("rescaling", &T::rescaling), JsonKey("partOf", &T::partOf),
                JsonKey("pooled", &T::pooledValue, Sparse,
                        ClampedForm<-1, tableLimits::categoryValues + 1>()))

namespace {

/// A feature's kind and place have no keys of their own.
struct FeaturesForm {
    static Json write(const std::vector<Feature> &features)
    {
        return transformed(features, [](const Feature &feature) {
            Json json = feature;
            if (feature.isCategory())
                json["values"] = feature.values;
            if (feature.place)
                json.update(*feature.place);
            return json;
        });
    }

    static void read(const Json &list, std::vector<Feature> &features)
    {
        for (const Json &json : list) {
            Feature &feature = features.emplace_back(json.get<Feature>());
            feature.kind = json.contains("values") ? FeatureKind::Category : FeatureKind::Number;
            feature.ordered = feature.ordered && feature.isCategory();
            std::size_t fewest = !feature.blanksOf.empty() ? 2 : feature.isCategory() || feature.blankIsValue;
            if (json.contains("sequence"))
                fewest = lettersOf(feature.place.emplace(json.get<SequencePlace>()).alphabet).size();
            if (feature.values.size() < std::max(fewest, std::size_t(feature.pooledValue) + 1) ||
                feature.values.size() > tableLimits::categoryValues + 1)
                throwDamaged(fmt::format("the feature \"{}\" has the wrong number of values", feature.name));
        }
    }
};

/// A sequence's letters are coded by its first position's alphabet.
bool mixesAlphabets(const Feature &one, const Feature &next)
{
    return one.place && next.place && one.place->column == next.place->column &&
           one.place->alphabet != next.place->alphabet;
}

} // namespace

HUNCH_JSON_KEYS(Lineage, JsonKey("recodings", &T::recodings), JsonKey("derived", &T::derived),
                JsonKey("operands", &T::operands, Sparse, FeaturesForm()))
// All but the outcome and the lineage.
HUNCH_JSON_KEYS(Schema, JsonKey("features", &T::features, Needed, FeaturesForm()),
                JsonKey("align", &T::alignedEnd), JsonKey("letterColumns", &T::letterColumns),
                JsonKey("decimalComma", &T::decimalComma), JsonKey("outcomeMissing", &T::outcomeCodes),
                JsonKey("unnamedColumns", &T::unnamedColumns, Sparse, ClampedForm<0, tableLimits::columns>()))

Json toJson(const DataSource &source, const Path &folder)
{
    Json json{{"files", Json::array()}};
    for (const DataFile &file : source.files) {
        Json entry{{"path", file.path.lexically_proximate(folder).generic_string()}};
        if (!file.className.empty())
            entry["class"] = file.className;
        json["files"].push_back(std::move(entry));
    }
    json.update(source.options);
    return json;
}

DataSource dataSourceFromJson(const Json &json, const Path &folder)
{
    DataSource source{.options = json};
    for (const Json &file : json.at("files"))
        source.files.push_back(
            {(folder / file.at("path").get<std::string>()).lexically_normal(), file.value("class", "")});
    return source;
}

Json toJson(const Roles &roles)
{
    return roles;
}

Roles rolesFromJson(const Json &json)
{
    return json.get<Roles>();
}

Json toJson(const Schema &schema)
{
    Json json{{"outcome", schema.outcome},
              {"classes", schema.classes},
              {"classLabels", schema.classLabels},
              {"positive", schema.positive}};
    schema.kind.addTo(json);
    json.update(schema);
    json.update(schema.lineage);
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
    if (schema.kind != Outcome() && schema.classCount() != 2)
        return fail("The file is damaged: its classes do not suit its kind of outcome.");
    HUNCH_CHECK(readingJson([&]() -> Result<> {
        json.get_to(schema).lineage = json;
        return {};
    }));
    if (std::ranges::adjacent_find(schema.features, mixesAlphabets) != schema.features.end())
        return fail("The file is damaged: a sequence has two alphabets.");
    return schema;
}

} // namespace hunch
