#include "core/base/json.h"
#include "core/base/text.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"

#include <algorithm>

namespace hunch {
namespace {

constexpr std::size_t mostStatementsListed = 80;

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

/// A row for each statement, with the features that share it.
Table statedImportanceTable(const Importances &importances, const Schema &schema)
{
    // The value is negated so that the most important come first.
    std::map<std::tuple<double, std::string, std::string, std::string>, std::vector<std::string>> statements;
    const std::vector<Importance> stated = importancesByFeature(importances, schema);
    for (std::size_t feature = 0; feature < stated.size(); ++feature) {
        const Importance &it = stated[feature];
        const std::string source = it.source == ImportanceSource::User ? "stated" : it.sourceText();
        const std::string effect =
            it.direction == Direction::Unknown
                ? ""
                : fmt::format("{} {} the chance of {}", directedWords(it, schema.features[feature]),
                              directionName(it.direction), schema.classLabels[schema.positive]);
        if (it != Importance())
            statements[{-it.value, effect,
                        source + (it.directionBeforeCases ? "; direction from the cases" : ""), it.note}]
                .push_back(schema.features[feature].name);
    }
    Table table{"Stated importances",
                {"Features", "Importance", "Direction", "Source"},
                {},
                fmt::format("From 0 (irrelevant) to 1 (high). Features not listed have the default, {}.",
                            defaultImportance)};
    for (const auto &[statement, names] : statements) {
        const auto &[value, effect, source, note] = statement;
        table.rows.push_back({{listInWords(names, 40)},
                              {formatDecimals(-value, 2), -value},
                              {effect},
                              {note.empty() ? source : fmt::format("{}: {}", source, note)}});
    }
    if (std::ranges::all_of(table.rows, [](const auto &row) { return row[2].text.empty(); })) {
        table.header.erase(table.header.begin() + 2);
        for (auto &row : table.rows)
            row.erase(row.begin() + 2);
    }
    if (table.rows.size() > mostStatementsListed) {
        table.caption = fmt::format("From 0 (irrelevant) to 1 (high). The first {} of {} statements.",
                                    mostStatementsListed, table.rows.size());
        table.rows.resize(mostStatementsListed);
    }
    return table;
}

class ImportancesKind : public KindOf<Importances>
{
public:
    using KindOf::KindOf;

    Result<Source> read(const KnowledgeFile &file, const Schema &schema, Notices &notices) const override
    {
        HUNCH_TRY(Importances list, readImportanceList(file.path, schema, notices, file.options));
        return Source(std::move(list), file.author);
    }

    Json save(const Source &source) const override
    {
        // The names are distinct already, and looking each up in an ordered object would take quadratic time.
        Json::object_t json;
        json.reserve(of(source).size());
        for (const auto &[name, importance] : of(source))
            json.emplace_back(name, importanceToJson(importance));
        return json;
    }

    Result<Source> load(const Json &json) const override
    {
        Importances loaded;
        for (const auto &[name, entry] : json.get_ref<const Json::object_t &>()) {
            auto importance = importanceFromJson(entry);
            if (!importance)
                return failAt(fmt::format("The importance of \"{}\"", name), importance.error());
            loaded[name] = std::move(*importance);
        }
        return Source(std::move(loaded));
    }

    void addTo(Fingerprint &print, const Source &source) const override
    {
        for (const auto &[name, importance] : of(source)) {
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
    }

    SourceBinding bind(const Source &source, const Schema &schema,
                       const std::vector<std::string> &columns) const override
    {
        SourceBinding binding{.speaksOfPositive = states(source, "directions")};
        const std::vector<std::string> unbound = unboundImportances(of(source), schema);
        if (!unbound.empty())
            binding.unused = {
                fmt::format("No input has the name of these importances: {}.", listInWords(unbound))};
        // An importance may wait for a column that is only left out.
        for (const std::string &name : unbound) {
            if (binding.check && !findName(columns, name))
                binding.check =
                    fail("An importance is stated for \"{}\", but no column has that name.{} Correct it or "
                         "remove it, in the list or on the Importance page.",
                         name, didYouMean(name, schema.featureNames()));
        }
        const std::vector<Importance> stated = importancesByFeature(of(source), schema);
        for (int f = 0; binding.check && f < schema.featureCount(); ++f)
            binding.check = checkDirection(stated[f], schema.features[f]);
        if (const long count = std::ssize(stated) - std::ranges::count(stated, Importance()); count > 0)
            binding.summary = "importances for " + counted(count, "feature");
        return binding;
    }

    void nameColumns(const Source &source, std::set<std::string> &names) const override
    {
        for (const auto &[name, importance] : of(source)) {
            // Rules and networks rank every input, whether they name it or not.
            const Importance stated = importance.asStated();
            if (stated.value > 0 &&
                (stated.source == ImportanceSource::User || stated.source == ImportanceSource::List))
                names.insert(foldCase(name));
        }
    }

    void nameColumnsInFile(const KnowledgeFile &file, std::set<std::string> &names,
                           const Task &task) const override
    {
        const Dataset list = readDataset({{{file.path}}, file.options}, task).value_or(Dataset());
        for (const Column &column : list.columns)
            std::ranges::transform(column.values, std::inserter(names, names.end()), foldCase);
    }

    void nameValues(const Source &source, ValueGatherer &values) const override
    {
        for (const auto &[name, importance] : of(source)) {
            const Column *column = importance.directionOf.empty() && !importance.ofLastValue
                                       ? nullptr
                                       : values.categoryNamed(name);
            if (column && !importance.ofLastValue)
                values.take(*column, importance.directionOf);
            else if (column && column->values.size() == 2)
                values.named[column->name] = column->values;
        }
    }

    std::vector<std::string> partsFromCases(const Source &source) const override
    {
        std::vector<std::string> parts;
        for (const auto &[name, importance] : of(source)) {
            if (importance.source == ImportanceSource::Cases)
                parts.push_back("the importance of " + name);
            if (importance.directionBeforeCases)
                parts.push_back("the direction of " + name);
        }
        return parts;
    }

    Source asStated(const Source &source) const override
    {
        return Source(statedImportances(of(source)), source.author);
    }

    /// Importances that were read off changed rules or a changed network carry the change with them.
    Source forFold(const Source &stated, const Knowledge &whole, const Cases &training) const override
    {
        Importances again = of(stated);
        for (const Source &other : whole.sources()) {
            const KnowledgeKind &kind = other.kind();
            const auto isFromIt = [&](const auto &entry) {
                return entry.second.source == kind.facts.ranksAs;
            };
            if (other.author != stated.author || std::ranges::none_of(again, isFromIt))
                continue;
            const Source before = kind.asStated(other);
            if (before == other)
                continue;
            for (auto &entry : again) {
                if (isFromIt(entry))
                    entry.second.setValue({});
            }
            for (const auto &[name, derived] :
                 kind.importances(before, training.schema(), {}).value_or(Importances())) {
                if (again[name].source == ImportanceSource::Default)
                    again[name].setValue({derived.value, derived.source, derived.detail});
            }
        }
        return Source(std::move(again), stated.author);
    }

    bool states(const Source &source, const std::string &aspect) const override
    {
        return std::ranges::any_of(of(source), [ofValue = aspect == facts.id](const auto &entry) {
            return ofValue ? entry.second.value != defaultImportance
                           : entry.second.direction != Direction::Unknown;
        });
    }

    Source without(const Source &source, const std::string &aspect) const override
    {
        Importances rest = of(source);
        for (auto &[name, importance] : rest) {
            if (aspect == "directions")
                importance.setDirection(Direction::Unknown);
            else if (aspect == facts.id)
                importance.setValue({});
        }
        return Source(std::move(rest), source.author);
    }

    Source shuffled(const Source &source, Seed seed) const override
    {
        Importances tossed = of(source);
        Random random(seed.child("directions" + source.author));
        for (auto &[name, importance] : tossed) {
            if (importance.direction != Direction::Unknown)
                importance.direction = random.below(2) ? Direction::Raises : Direction::Lowers;
        }
        return Source(std::move(tossed), source.author);
    }

    ReportBlocks describe(const Source &source, const Schema &schema) const override
    {
        Table table = statedImportanceTable(of(source), schema);
        return table.rows.empty() ? ReportBlocks() : ReportBlocks{std::move(table)};
    }
};

} // namespace

const KnowledgeKind &importancesKind()
{
    static const ImportancesKind kind({.id = "importances",
                                       .blank = KnowledgeSource(Importances()),
                                       .option = "--importance",
                                       .optionHelp = "A table of feature,importance",
                                       .aspects = {"importances", "directions"},
                                       .learners = {"iann", "backprop"}});
    return kind;
}

} // namespace hunch
