#include "core/knowledge/importances/importance_list.h"

#include "core/base/text.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/importances/effect_list.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/named_values.h"
#include "core/table/formulas/value_names.h"
#include "core/table/value_meanings.h"

#include <algorithm>
#include <set>

namespace hunch {

namespace {

/// The columns of a list; all but the first may be absent.
struct ListColumns {
    const Column *name = nullptr;
    const Column *value = nullptr;
    const Column *direction = nullptr;
    const Column *note = nullptr;
    const Column *source = nullptr;
    const Column *category = nullptr;
    EffectColumns effects;
};

std::optional<double> importanceWritten(const std::string &text)
{
    for (const ImportanceLevel &level : importanceLevels) {
        if (foldCase(level.word) == foldCase(text))
            return level.value;
    }
    return parseNumber(text);
}

Result<ListColumns> findListColumns(const Dataset &table)
{
    const auto named = [&](std::string_view name) -> const Column * {
        const auto found = findName(table.columnNames(), name);
        return found ? &table.columns[*found] : nullptr;
    };
    ListColumns columns{named("feature"),        named("importance"), named("direction"),
                        named("note"),           named("source"),     nullptr,
                        EffectColumns::of(table)};
    const bool namesValues = named("value") && columns.direction &&
                             !std::ranges::all_of(named("value")->values, [](const std::string &value) {
                                 return importanceWritten(value).has_value();
                             });
    const bool needsImportance = !columns.effects.holdSizes() && !namesValues;
    // Under other headings, the first two columns serve.
    for (const Column **needed : {&columns.name, &columns.value}) {
        for (const Column &column : table.columns) {
            if (!*needed && &column != columns.name && &column != columns.value &&
                (needed == &columns.name || (needsImportance && &column != columns.direction)))
                *needed = &column;
        }
    }
    if (!columns.name || (!columns.value && needsImportance && !columns.direction))
        return fail("A list of importances needs two columns: feature, and importance or ratio.");
    if (named("value") != columns.value && named("value") != columns.name)
        columns.category = named("value");
    if (columns.value && foldCase(columns.value->name).starts_with("rank"))
        return fail("The list has ranks, where 1 may be the most or the least important. Give importances, "
                    "in which more counts for more.");
    return columns;
}

Result<Direction> directionWritten(const std::string &text)
{
    const std::string word = foldCase(text);
    if (word == "+" || word == "up")
        return Direction::Raises;
    if (word == "-" || word == "down")
        return Direction::Lowers;
    if (const auto direction = word.empty() ? Direction::Unknown : directionNamed(word))
        return *direction;
    return fail("\"{}\" is not a direction. Write \"raises\" or \"lowers\", or leave it empty.", text);
}

/// Its value may be above 1, and its source is the default where the row gives no importance.
Result<Importance> importanceInRow(const ListColumns &columns, int row)
{
    const auto text = [row](const Column *column) { return column ? column->text(row) : std::string(); };
    // A direction may bring its value along, as the window shows it: "abnormal raises".
    const std::string phrase = text(columns.direction);
    const std::size_t space = phrase.rfind(' ');
    HUNCH_TRY(const Direction direction, directionWritten(phrase.substr(space + 1)));
    Importance importance{.note = text(columns.note)};
    importance.directionOf = space != std::string::npos ? phrase.substr(0, space)
                             : columns.category         ? columns.category->written(row)
                                                        : "";
    HUNCH_TRY(const auto effect, columns.effects.effectIn(row, importance.directionOf));
    // What came from the cases stays marked so on its way through a file.
    const bool fromCases = text(columns.source) == sourceName(ImportanceSource::Cases);
    if (effect)
        importance.effects = {*effect};
    else
        importance.setDirection(direction, fromCases && direction != Direction::Unknown);
    if (effect && direction != Direction::Unknown && direction != effect->direction())
        return fail("The direction of \"{}\" is \"{}\", but its effect of {} says otherwise.",
                    columns.name->written(row), directionName(direction), formatNumber(effect->size));

    const std::string written =
        columns.value && columns.value->isMissing(row) ? columns.value->written(row) : text(columns.value);
    const bool isImplied = written.empty() || text(columns.source) == sourceName(ImportanceSource::Effect);
    if (isImplied && (effect || direction != Direction::Unknown))
        return importance;
    const auto value = importanceWritten(written);
    if (!value || *value < 0)
        return fail(
            "The importance of \"{}\" is \"{}\". Write a number from 0 to 1, or Irrelevant, Low, Medium "
            "or High.",
            columns.name->written(row), written);
    importance.value = *value;
    importance.source = fromCases ? ImportanceSource::Cases : ImportanceSource::List;
    return importance;
}

/// Spells the direction's value as the data do, and names it where it was only plain. A scale keeps its bare
/// direction, which holds whatever its highest value is.
Result<> settleDirection(Importance &importance, const Feature &feature, bool hasValueCell)
{
    if (importance.direction == Direction::Unknown)
        return {};
    // Among few cases, a rare sign may be "no" in all.
    if (importance.directionOf.empty() && std::ssize(feature.values) == 1 + feature.blankIsValue) {
        if (const auto sign = affirmationOf(feature.values.front())) {
            importance.directionOf = *sign;
            return {};
        }
    }
    if (!feature.isCategory() || importance.directionOf.empty())
        HUNCH_CHECK(checkDirection(importance, feature));
    if (!feature.isCategory() || (feature.ordered && importance.directionOf.empty()))
        return {};
    const Result<int> value = directedValue(importance, feature);
    if (value)
        importance.directionOf = feature.values[*value];
    else if (!hasValueCell || !mayBeUnseenValue(importance.directionOf, feature.values))
        return Failure(value.error());
    return {};
}

/// Spells an effect's values as the data do, and names the one that was only plain. The feature gains those
/// that no case has.
void settleEffect(StatedEffect &effect, Feature &feature)
{
    if (!feature.isCategory())
        return;
    for (std::string *name : {&effect.value, &effect.against}) {
        if (const auto value = name->empty() ? std::nullopt : findCategoryValue(feature.values, *name))
            *name = feature.values[*value];
        else if (!name->empty() && mayBeUnseenValue(*name, feature.values))
            feature.values.insert(feature.values.end() - feature.blankIsValue, *name);
    }
    if (!effect.value.empty() || feature.values.size() != 2 || (effect.per != 1 && hasSteps(feature)))
        return;
    if (!effect.against.empty())
        effect.value = feature.values[effect.against == feature.values[0]];
    else if (const Result<int> value = directedValue({}, feature); value && !hasSteps(feature))
        effect.value = feature.values[*value];
}

/// The direction or the effect that a row states, if any.
std::optional<StatedEffect> statementOf(const Importance &row)
{
    if (!row.effects.empty())
        return row.effects.front();
    if (row.direction == Direction::Unknown)
        return std::nullopt;
    return StatedEffect{StatedEffect::Scale::Sign, row.direction == Direction::Raises ? 1.0 : -1.0,
                        row.directionOf};
}

/// Adds a further row of one feature, which may speak of another of its values.
Result<> joinRow(Importance &whole, const Importance &row, const std::string &name, const Feature *feature)
{
    const auto twice = [&] {
        return fail("\"{}\" is listed twice, differently. Keep one of its rows.", name);
    };
    if (row.source != ImportanceSource::Default) {
        if (whole.source != ImportanceSource::Default && whole.value != row.value)
            return twice();
        whole.value = row.value;
        whole.source = row.source;
    }
    if (whole.note.find(row.note) == std::string::npos)
        whole.note += (whole.note.empty() ? "" : "; ") + row.note;
    const std::optional<StatedEffect> added = statementOf(row);
    const std::optional<StatedEffect> first = statementOf(whole);
    // "Normal lowers" says what "abnormal raises" does.
    const bool repeats = feature && row.effects.empty() && whole.effects.empty() &&
                         feature->values.size() == 2 && leanOf(row, *feature).sign != 0 &&
                         leanOf(row, *feature) == leanOf(whole, *feature);
    if (!added || repeats || added == first || std::ranges::count(whole.effects, *added) > 0)
        return {};
    if (!first && row.effects.empty()) {
        whole.setDirection(row.direction, row.directionBeforeCases.has_value());
        whole.directionOf = row.directionOf;
        return {};
    }
    if (first && whole.effects.empty())
        whole.effects = {*first};
    const auto same = std::ranges::find(whole.effects, added->value, &StatedEffect::value);
    if (same == whole.effects.end())
        whole.effects.push_back(*added);
    else if (same->direction() != added->direction() ||
             (same->scale != StatedEffect::Scale::Sign && !row.effects.empty()))
        return twice();
    else if (!row.effects.empty())
        *same = *added;
    return {};
}

/// "Hb (g/dL)" without its unit.
std::string withoutBracket(const std::string &name)
{
    const std::size_t open = name.find_last_of("([");
    const bool isLast = open != std::string::npos && open > 0 && (name.ends_with(')') || name.ends_with(']'));
    return isLast ? std::string(trimmed(name.substr(0, open))) : name;
}

/// People write a column's label, or its name without the unit or the heading of its group: "Hb" for
/// "Blood Hb (g/dL)". The only input that `name` could stand for so.
std::optional<int> inputMeantBy(const std::string &name, const Schema &schema)
{
    const std::string ending = " " + foldCase(name);
    std::vector<int> meant;
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Feature &feature = schema.features[f];
        const std::string bare = foldCase(withoutBracket(feature.name));
        const auto sharesGroup = [&](const Feature &other) {
            return &other != &feature &&
                   foldCase(other.name).starts_with(bare.substr(0, bare.size() - ending.size() + 1));
        };
        if (bare == foldCase(name) || foldCase(feature.label) == foldCase(name) ||
            (bare.ends_with(ending) && std::ranges::any_of(schema.features, sharesGroup)))
            meant.push_back(f);
    }
    return meant.size() == 1 ? std::optional(meant.front()) : std::nullopt;
}

/// A list's rows, gathered by feature.
struct ListRows {
    const ListColumns &columns;
    /// It gains the values that effects name and no case has.
    Schema schema;
    NameIndex index{schema.featureNames()};
    Importances importances;
    std::set<std::string> inWords;
    std::map<std::string, int> firstRows;
    std::set<std::string> shortNames;

    std::optional<int> findInput(const std::string &name)
    {
        // Each search reads every input's name, and a list of genes may have thousands that are absent.
        constexpr std::size_t mostSearched = 200;
        std::optional<int> found = index.find(name);
        if (found || firstRows.size() > mostSearched)
            return found;
        found = inputMeantBy(name, schema);
        if (found)
            shortNames.insert(fmt::format("\"{}\" as \"{}\"", name, schema.features[*found].name));
        return found;
    }

    Result<> add(int row)
    {
        std::string name = columns.name->written(row);
        if (name.empty())
            return fail("The feature's name is missing.");
        HUNCH_TRY(const auto share, columns.effects.shareIn(row));
        if (share && foldCase(name) != foldCase(schema.outcome))
            return fail("A share stands in a row of its own, with the outcome \"{}\" as its feature.",
                        schema.outcome);
        if (share) {
            importances.share = share;
            return checkShare(*share, schema);
        }
        const std::optional<int> found = findInput(name);
        Feature *feature = found ? &schema.features[*found] : nullptr;
        name = feature ? feature->name : name;
        HUNCH_TRY(Importance read, importanceInRow(columns, row));
        if (feature && !read.effects.empty())
            settleEffect(read.effects.front(), *feature);
        else if (feature)
            HUNCH_CHECK(settleDirection(
                read, *feature, columns.category && columns.category->written(row) == read.directionOf));
        if (read.source == ImportanceSource::Default ? !firstRows.contains(name)
                                                     : !parseNumber(columns.value->text(row)))
            inWords.insert(name);
        else if (read.source != ImportanceSource::Default)
            inWords.erase(name);
        firstRows.emplace(name, row);
        const auto [entry, isNew] = importances.emplace(name, read);
        return isNew ? Result<>() : joinRow(entry->second, read, name, feature);
    }

    /// Once a feature has all its rows.
    Result<> finish(const std::string &name, Importance &importance)
    {
        importance.setEffects(withReferenceRowTaken(importance.effects));
        const std::optional<int> found = index.find(name);
        if (!found)
            return {};
        for (StatedEffect &effect : importance.effects)
            settleEffect(effect, schema.features[*found]);
        HUNCH_CHECK(bindEffects(importance, *found, schema));
        return {};
    }
};

/// Names that are no input, such as a row of totals, have no say in the scale. Words keep their values.
void scaleToOne(Importances &importances, const std::set<std::string> &inWords, const Schema &schema,
                Notices &notices)
{
    double largest = 1;
    for (const Importance &importance : importancesByFeature(importances, schema))
        largest = std::max(largest, importance.value);
    for (auto &[name, importance] : importances)
        importance.value = std::min(1.0, importance.value / (inWords.contains(name) ? 1 : largest));
    if (largest > 1)
        notices.push_back(
            fmt::format("The importances were divided by the largest, {}. Only their ratios count.",
                        formatNumber(largest)));
}

Result<Importances> importancesFromTable(const Dataset &table, const Schema &schema, Notices &notices)
{
    HUNCH_TRY(const ListColumns columns, findListColumns(table));
    const std::vector<std::string> features = schema.featureNames();
    ListRows rows{columns, schema};
    for (int row = 0; row < table.rowCount; ++row) {
        if (const Result<> added = rows.add(row); !added)
            return failAt(table.placeOf(row), added.error());
    }
    for (auto &[name, importance] : rows.importances) {
        if (const Result<> finished = rows.finish(name, importance); !finished)
            return failAt(table.placeOf(rows.firstRows[name]), finished.error());
    }

    Importances importances = std::move(rows.importances);
    const std::vector<std::string> unknown = unboundImportances(importances, schema);
    if (importances.empty() && !importances.share)
        return fail("The list has no rows.");
    if (!unknown.empty() && unknown.size() == importances.size())
        return fail("{}: No name in the list is an input: it has {}, and the inputs are {}.",
                    table.placeOf(0), listInWords(unknown, 3), listInWords(features, 3));
    if (!unknown.empty())
        notices.push_back(
            fmt::format("{}: The list of importances names {}, which {} not among the inputs.{}",
                        table.placeOf(rows.firstRows[unknown.front()]), listInWords(unknown),
                        unknown.size() == 1 ? "is" : "are", didYouMean(unknown.front(), features)));
    if (!rows.shortNames.empty())
        notices.push_back(fmt::format("Short names are read in full: {}.",
                                      listInWords({rows.shortNames.begin(), rows.shortNames.end()})));
    scaleToOne(importances, rows.inWords, schema, notices);
    return importances;
}

} // namespace

Result<Importances> readImportanceList(const Path &file, const Schema &schema, Notices &notices,
                                       const ReadOptions &options)
{
    DataSource source{{{file}}, options};
    source.options.asWritten = {everyColumn};
    HUNCH_TRY(Dataset table, readDataset(source));
    // A list of words, or of one row, gives the reader no sign of whether its first row is a heading.
    const bool headingIsRow = table.columns.size() > 1 && importanceWritten(table.columns[1].name) &&
                              !findName(table.columnNames(), "feature");
    const bool rowIsHeading = !table.reading.hasHeader && table.columns.size() > 1 && table.rowCount > 0 &&
                              (foldCase(table.columns[1].written(0)) == "importance" ||
                               foldCase(table.columns[0].written(0)) == "feature");
    if (!options.hasHeader && (table.reading.hasHeader ? headingIsRow : rowIsHeading)) {
        source.options.hasHeader = !table.reading.hasHeader;
        HUNCH_TRY(table, readDataset(source));
    }
    auto importances = importancesFromTable(table, schema, notices);
    const std::string name = file.filename().string();
    if (!importances && importances.error().message.find(name) == std::string::npos)
        return failAt(name, importances.error());
    return importances;
}

OutputTable importancesAsTable(const Importances &importances, const Schema &schema)
{
    std::vector<std::string> names = schema.featureNames();
    std::vector<Importance> rows = importancesByFeature(importances, schema);
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Feature &feature = schema.features[f];
        if (!feature.isCategory() || rows[f].direction == Direction::Unknown)
            continue;
        if (const Result<int> value = directedValue(rows[f], feature))
            rows[f].directionOf = feature.values[*value];
    }
    for (const std::string &name : unboundImportances(importances, schema)) {
        names.push_back(name);
        rows.push_back(importances.at(name));
    }
    std::vector<std::vector<OutputCell>> lines;
    const auto addLine = [&](const std::string &name, const Importance &importance,
                             const std::optional<StatedEffect> &effect) {
        const Direction direction = effect ? effect->direction() : importance.direction;
        lines.push_back(
            {name, importance.value,
             std::string(direction == Direction::Unknown ? "" : directionName(direction)),
             std::string(sourceName(importance.isFromCases() ? ImportanceSource::Cases : importance.source)),
             importance.note, effect ? effect->value : importance.directionOf});
        std::ranges::move(effectCells(effect), std::back_inserter(lines.back()));
    };
    std::vector<std::string> header{"feature", "importance", "direction", "source", "note", "value"};
    bool hasEffects = importances.share.has_value();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        hasEffects = hasEffects || !rows[row].effects.empty();
        if (rows[row].effects.empty())
            addLine(names[row], rows[row], {});
        for (const StatedEffect &effect : rows[row].effects)
            addLine(names[row], rows[row], effect);
    }
    if (importances.share) {
        lines.emplace_back(header.size()).front() = schema.outcome;
        std::ranges::move(effectCells({}, importances.share), std::back_inserter(lines.back()));
    }
    if (hasEffects)
        header.insert(header.end(), effectHeadings.begin(), effectHeadings.end());
    return {header, int(lines.size()), [lines](int row, int column) { return lines[row][column]; }};
}

} // namespace hunch
