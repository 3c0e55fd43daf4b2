#include "core/knowledge/importances/importance_list.h"

#include "core/base/text.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/named_values.h"
#include "core/table/data_source.h"

#include <algorithm>
#include <set>

namespace hunch {

namespace {

/// The columns of a list; all but the first two may be absent.
struct ListColumns {
    const Column *name = nullptr;
    const Column *value = nullptr;
    const Column *direction = nullptr;
    const Column *note = nullptr;
    const Column *source = nullptr;
    const Column *category = nullptr;
};

Result<ListColumns> findListColumns(const Dataset &table)
{
    const auto named = [&](std::string_view name) -> const Column * {
        const auto found = findName(table.columnNames(), name);
        return found ? &table.columns[*found] : nullptr;
    };
    ListColumns columns{named("feature"), named("importance"), named("direction"), named("note"),
                        named("source")};
    // Under other headings, the first two columns serve.
    for (const Column **needed : {&columns.name, &columns.value}) {
        for (const Column &column : table.columns) {
            if (!*needed && &column != columns.name && &column != columns.value)
                *needed = &column;
        }
    }
    if (!columns.value || !columns.name)
        return fail("A list of importances needs two columns: feature and importance.");
    if (named("value") != columns.value && named("value") != columns.name)
        columns.category = named("value");
    if (foldCase(columns.value->name).starts_with("rank"))
        return fail("The list has ranks, where 1 may be the most or the least important. Give importances, "
                    "in which more counts for more.");
    return columns;
}

std::optional<double> importanceWritten(const std::string &text)
{
    for (const ImportanceLevel &level : importanceLevels) {
        if (foldCase(level.word) == foldCase(text))
            return level.value;
    }
    return parseNumber(text);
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

/// Its value may be above 1.
Result<Importance> importanceInRow(const ListColumns &columns, int row)
{
    const auto text = [row](const Column *column) { return column ? column->text(row) : std::string(); };
    const std::string written =
        columns.value->isMissing(row) ? columns.value->written(row) : text(columns.value);
    const auto value = importanceWritten(written);
    if (!value || *value < 0)
        return fail(
            "The importance of \"{}\" is \"{}\". Write a number from 0 to 1, or Irrelevant, Low, Medium "
            "or High.",
            columns.name->written(row), written);
    // A direction may bring its value along, as the window shows it: "abnormal raises".
    const std::string phrase = text(columns.direction);
    const std::size_t space = phrase.rfind(' ');
    HUNCH_TRY(const Direction direction, directionWritten(phrase.substr(space + 1)));
    // What came from the cases stays marked so on its way through a file.
    const bool fromCases = text(columns.source) == sourceName(ImportanceSource::Cases);
    Importance importance{.value = *value,
                          .source = fromCases ? ImportanceSource::Cases : ImportanceSource::List,
                          .note = text(columns.note)};
    importance.directionOf = space != std::string::npos ? phrase.substr(0, space)
                             : columns.category         ? columns.category->written(row)
                                                        : "";
    importance.setDirection(direction, fromCases && direction != Direction::Unknown);
    return importance;
}

/// Spells the direction's value as the data do, and names it where it was only plain. A scale keeps its bare
/// direction, which holds whatever its highest value is.
Result<> settleDirection(Importance &importance, const Feature &feature, bool hasValueCell)
{
    if (importance.direction == Direction::Unknown)
        return {};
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

/// "Normal lowers" says what "abnormal raises" does.
bool saysTheSame(Importance one, const Importance &other, const Feature *feature)
{
    if (feature && leanOf(one, *feature).sign != 0 && leanOf(one, *feature) == leanOf(other, *feature)) {
        one.direction = other.direction;
        one.directionOf = other.directionOf;
    }
    return one == other;
}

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

} // namespace

Result<Importances> importancesFromTable(const Dataset &table, const Schema &schema, Notices &notices)
{
    HUNCH_TRY(const ListColumns columns, findListColumns(table));
    const std::vector<std::string> features = schema.featureNames();
    const NameIndex index(features);

    Importances importances;
    std::set<std::string> inWords;
    std::map<std::string, int> unknownRows;
    for (int row = 0; row < table.rowCount; ++row) {
        std::string name = columns.name->written(row);
        if (name.empty())
            return fail("{}: The feature's name is missing.", table.placeOf(row));
        const std::optional<int> found = index.find(name);
        const Feature *feature = found ? &schema.features[*found] : nullptr;
        if (feature)
            name = feature->name;
        else
            unknownRows.emplace(name, row);
        auto importance = importanceInRow(columns, row);
        const Result<> settled = importance.and_then([&](Importance &read) {
            return feature ? settleDirection(read, *feature,
                                             columns.category &&
                                                 columns.category->written(row) == read.directionOf)
                           : Result<>();
        });
        if (!settled)
            return failAt(table.placeOf(row), settled.error());
        if (!parseNumber(columns.value->text(row)))
            inWords.insert(name);
        if (const auto [entry, isNew] = importances.emplace(name, *importance);
            !isNew && !saysTheSame(entry->second, *importance, feature))
            return fail("{}: \"{}\" is listed twice, differently. Keep one of its rows.", table.placeOf(row),
                        name);
    }

    const std::vector<std::string> unknown = unboundImportances(importances, schema);
    if (importances.empty())
        return fail("The list has no rows.");
    if (unknown.size() == importances.size())
        return fail("{}: No name in the list is an input: it has {}, and the inputs are {}.",
                    table.placeOf(0), listInWords(unknown, 3), listInWords(features, 3));
    if (!unknown.empty())
        notices.push_back(
            fmt::format("{}: The list of importances names {}, which {} not among the inputs.{}",
                        table.placeOf(unknownRows[unknown.front()]), listInWords(unknown),
                        unknown.size() == 1 ? "is" : "are", didYouMean(unknown.front(), features)));
    scaleToOne(importances, inWords, schema, notices);
    return importances;
}

Result<Importances> readImportanceList(const Path &file, const Schema &schema, Notices &notices,
                                       const ReadOptions &options)
{
    DataSource source{{{file}}, options};
    source.options.asWritten = {everyColumn};
    HUNCH_TRY(Dataset table, readDataset(source));
    // A list of words, or of one row, gives the reader no sign of whether its first row is a heading.
    const bool headingIsRow = table.columns.size() > 1 && importanceWritten(table.columns[1].name);
    const bool rowIsHeading = !table.reading.hasHeader && table.columns.size() > 1 && table.rowCount > 0 &&
                              foldCase(table.columns[1].written(0)) == "importance";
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
    const auto cell = [names, rows](int row, int column) {
        const Importance &importance = rows[row];
        const std::array<OutputCell, 6> cells{
            names[row],
            importance.value,
            std::string(importance.direction == Direction::Unknown ? ""
                                                                   : directionName(importance.direction)),
            std::string(sourceName(importance.isFromCases() ? ImportanceSource::Cases : importance.source)),
            importance.note,
            importance.directionOf};
        return cells[column];
    };
    return {{"feature", "importance", "direction", "source", "note", "value"}, int(rows.size()), cell};
}

} // namespace hunch
