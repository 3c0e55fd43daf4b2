#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/importances/importance_json.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/knowledge/importances/importance_pool.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"

#include <algorithm>

namespace hunch {

namespace {

/// Among the features' names, none of which is empty.
constexpr const char *shareKey = "";

constexpr std::size_t mostStatementsListed = 80;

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
            it.direction == Direction::Unknown || (!it.effects.empty() && !it.directionBeforeCases)
                ? ""
                : fmt::format("{} {} {}", directedWords(it, schema.features[feature]),
                              directionName(it.direction), directedOutcome(schema));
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

Table statedEffectTable(const Importances &importances, const Schema &schema)
{
    Table table{"Stated effects", {"Feature", "Effect"}, {}, "Each range is taken as a 95% prior interval."};
    const std::vector<Importance> stated = importancesByFeature(importances, schema);
    for (int f = 0; f < schema.featureCount() && table.rows.size() < mostStatementsListed; ++f) {
        if (!stated[f].effects.empty() && bindEffects(stated[f], f, schema))
            table.rows.push_back(
                {{schema.features[f].name}, {effectsInWords(stated[f], f, schema, importances.share)}});
    }
    return table;
}

StatedEffect turnedRound(StatedEffect effect)
{
    const auto turned = [&](double size) {
        return effect.scale == StatedEffect::Scale::Ratio ? 1 / size : -size;
    };
    effect.size = turned(effect.size);
    std::swap(effect.low, effect.high);
    for (std::optional<double> *bound : {&effect.low, &effect.high}) {
        if (*bound)
            *bound = turned(**bound);
    }
    return effect;
}

Result<> checkStatements(const Importance &importance, int feature, const Schema &schema)
{
    HUNCH_CHECK(bindEffects(importance, feature, schema));
    return importance.effects.empty() ? checkDirection(importance, schema.features[feature]) : Result<>();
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
        if (const std::optional<double> share = of(source).share)
            json.emplace_back(shareKey, Json{{"share", *share}});
        return json;
    }

    Result<Source> load(const Json &json) const override
    {
        Importances loaded;
        for (const auto &[name, entry] : json.get_ref<const Json::object_t &>()) {
            if (name == shareKey) {
                const double share = entry.at("share");
                if (!(share > 0 && share < 1))
                    return fail("The expected share, {}, is not between 0 and 1.", share);
                loaded.share = share;
                continue;
            }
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
                !importance.isFromCases() && importance.effects.empty())
                continue;
            if (!importance.effects.empty())
                print.add(effectsToJson(importance.effects).dump());
            print.add(name).add(importance.value).add(importance.direction);
            if (!importance.directionOf.empty())
                print.add(importance.directionOf);
            // Folds see what was stated, so that counts too.
            const Importance stated = importance.asStated();
            print.add(stated.value).add(stated.direction);
        }
        if (const std::optional<double> share = of(source).share)
            print.add(*share);
    }

    Source pool(std::span<const Source> sources) const override
    {
        return Source(
            pooledImportances(transformed(sources, [](const Source &source) { return &of(source); })));
    }

    SourceBinding bind(const Source &source, const Schema &schema,
                       const std::vector<std::string> &columns) const override
    {
        SourceBinding binding{.speaksOfPositive = states(source, "directions") || of(source).share};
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
            binding.check = checkStatements(stated[f], f, schema);
        if (const std::optional<double> share = of(source).share; share && binding.check)
            binding.check = checkShare(*share, schema);
        if (const long count = std::ssize(stated) - std::ranges::count(stated, Importance()); count > 0)
            binding.summary = "importances for " + counted(count, "feature");
        return binding;
    }

    void nameColumns(const Source &source, std::set<std::string> &names) const override
    {
        for (const auto &[name, importance] : of(source)) {
            // Rules and networks rank every input, whether they name it or not.
            const Importance stated = importance.asStated();
            if (stated.value > 0 && (stated.source == ImportanceSource::User ||
                                     stated.source == ImportanceSource::List || !stated.effects.empty()))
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
            const Column *column =
                importance.directionOf.empty() && !importance.ofLastValue && importance.effects.empty()
                    ? nullptr
                    : values.categoryNamed(name);
            if (!column)
                continue;
            if (!importance.ofLastValue && !importance.directionOf.empty())
                values.take(*column, importance.directionOf);
            else if (importance.ofLastValue && column->values.size() == 2)
                values.named[column->name] = column->values;
            for (const StatedEffect &effect : importance.effects) {
                // An effect of each step speaks of every value.
                for (const std::string &value :
                     effect.value.empty() ? column->values : std::vector{effect.value, effect.against}) {
                    if (!value.empty())
                        values.take(*column, value);
                }
            }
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
        if (aspect == facts.id && of(source).share)
            return true;
        return std::ranges::any_of(of(source), [ofValue = aspect == facts.id](const auto &entry) {
            return ofValue ? entry.second.value != defaultImportance
                           : entry.second.direction != Direction::Unknown || !entry.second.effects.empty();
        });
    }

    Source without(const Source &source, const std::string &aspect) const override
    {
        Importances rest = of(source);
        for (auto &[name, importance] : rest) {
            if (aspect == "directions") {
                importance.effects.clear();
                importance.setDirection(Direction::Unknown);
            } else if (aspect == facts.id) {
                importance.setValue({});
            }
        }
        if (aspect == facts.id)
            rest.share.reset();
        return Source(std::move(rest), source.author);
    }

    Source shuffled(const Source &source, Seed seed) const override
    {
        Importances tossed = of(source);
        Random random(seed.child("directions" + source.author));
        for (auto &[name, importance] : tossed) {
            if (!importance.effects.empty())
                importance.setEffects(transformed(importance.effects, [&](const StatedEffect &effect) {
                    return random.below(2) ? effect : turnedRound(effect);
                }));
            else if (importance.direction != Direction::Unknown)
                importance.direction = random.below(2) ? Direction::Raises : Direction::Lowers;
        }
        return Source(std::move(tossed), source.author);
    }

    std::vector<AuthorStatement> statements(const Source &source, const Schema &schema) const override
    {
        std::vector<AuthorStatement> all;
        const std::vector<Importance> stated = importancesByFeature(of(source), schema);
        for (int f = 0; f < schema.featureCount(); ++f) {
            const Feature &feature = schema.features[f];
            const Importance &it = stated[f];
            all.push_back(
                {"Importance of " + feature.name,
                 fmt::format("{} ({})",
                             it.source == ImportanceSource::Default ? "not said" : importanceWord(it.value),
                             formatDecimals(it.value, 2)),
                 {it.value}});
            // Opposite directions lie farthest apart.
            std::vector<double> leans(1 + feature.values.size(), 0.5);
            for (const Lean &lean : leansOf(it, feature))
                leans[1 + lean.value] += 0.5 * lean.sign;
            if (it.direction != Direction::Unknown)
                all.push_back({"Direction of " + feature.name,
                               fmt::format("{} {}", directedWords(it, feature), directionName(it.direction)),
                               leans});
            if (!it.effects.empty())
                all.push_back({"Effect of " + feature.name, effectsInBrief(it)});
        }
        if (const std::optional<double> share = of(source).share)
            all.push_back({"Expected share", formatPercent(*share), {*share}});
        return all;
    }

    ReportBlocks describe(const Source &source, const Schema &schema) const override
    {
        ReportBlocks blocks;
        for (const Table &table :
             {statedImportanceTable(of(source), schema), statedEffectTable(of(source), schema)}) {
            if (!table.rows.empty())
                blocks.emplace_back(table);
        }
        if (const std::optional<double> share = of(source).share; share && checkShare(*share, schema))
            blocks.emplace_back(Paragraph{shareInWords(*share, schema)});
        return blocks;
    }
};

} // namespace

const KnowledgeKind &importancesKind()
{
    static const ImportancesKind kind({.id = "importances",
                                       .blank = KnowledgeSource(Importances()),
                                       .option = "--importance",
                                       .optionHelp = "A table of feature,importance or of effects",
                                       .aspects = {"importances", "directions"},
                                       .learners = {"iann", "backprop"}});
    return kind;
}

} // namespace hunch
