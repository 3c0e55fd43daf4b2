#include "core/knowledge/named_values.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/table/conversion.h"
#include "core/table/formulas/value_names.h"
#include "core/table/scales.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

namespace hunch {

const Column *ValueGatherer::categoryNamed(const std::string &name) const
{
    const std::optional<int> found = findName(names, name);
    return found && columns[*found].kind == ColumnKind::Category ? &columns[*found] : nullptr;
}

void ValueGatherer::add(const Column &column, const std::string &value)
{
    if (std::vector<std::string> &values = named[column.name]; std::ranges::count(values, value) == 0)
        values.push_back(value);
}

void ValueGatherer::addUnseen(const Column &column, const std::string &name)
{
    if (matchValues({name}, named[column.name])[0] < 0)
        add(column, name);
}

void ValueGatherer::take(const Column &column, const std::string &name)
{
    if (const std::optional<int> value = findCategoryValue(column.values, name))
        add(column, column.values[*value]);
    else if (findName(column.order, name) || mayBeUnseenValue(name, column.values))
        addUnseen(column, name);
}

bool mayBeUnseenValue(const std::string &name, const std::vector<std::string> &values)
{
    std::vector<std::string> wider = values;
    wider.push_back(name);
    if (!recognisedOrder(wider).empty())
        return true;
    const std::string key = nameKey(name);
    const bool areSexes = values.size() == 2 && std::ranges::all_of(values, [](const std::string &value) {
                              return isAmong(foldCase(value), {"m", "f", "male", "female", "man", "woman"});
                          });
    const bool areNumbers = !values.empty() && std::ranges::all_of(values, [](const std::string &value) {
        return parseNumber(value).has_value();
    });
    if (key.empty() || areSexes || affirmingSign(values) || (areNumbers && !parseNumber(name)))
        return false;
    // Short codes, such as genotypes, are all near each other.
    constexpr std::size_t longestCode = 2;
    return std::ranges::none_of(values, [&](const std::string &value) {
        const std::string other = nameKey(value);
        if (other.empty() || (parseNumber(value) && parseNumber(name)))
            return false;
        constexpr std::size_t longWord = 7;
        if (key.size() >= longWord && std::ranges::none_of(key, isAsciiDigit) &&
            key.starts_with(other.substr(0, 2)) && !didYouMean(key, {other}).empty())
            return true;
        return key == other || (std::max(key.size(), other.size()) > longestCode &&
                                (key.starts_with(other) || other.starts_with(key) || isSlipOf(key, other)));
    });
}

DeclaredStates namedValues(const Knowledge &knowledge, const Dataset &dataset)
{
    ValueGatherer gatherer{dataset.columns, dataset.columnNames(), {}};
    // What was written without the data spells a value first.
    for (const bool standsAlone : {true, false}) {
        for (const KnowledgeSource &source : knowledge.sources()) {
            if (source.kind().facts.standsAlone == standsAlone)
                source.kind().nameValues(source, gatherer);
        }
    }
    return std::move(gatherer.named);
}

DeclaredStates unseenValues(const Knowledge &knowledge, const Dataset &dataset)
{
    DeclaredStates unseen = namedValues(knowledge, dataset);
    for (const Column &column : dataset.columns) {
        const auto named = unseen.find(column.name);
        if (named == unseen.end())
            continue;
        std::erase_if(named->second,
                      [&](const std::string &value) { return std::ranges::count(column.values, value) > 0; });
        if (named->second.empty())
            unseen.erase(named);
    }
    return unseen;
}

Schema withValuesOfRules(Schema schema, std::string_view rules)
{
    Dataset table;
    for (const Feature &feature : schema.features) {
        Column &column = table.columns.emplace_back(Column{.name = feature.name});
        if (!feature.isCategory() || feature.place)
            continue;
        column.kind = ColumnKind::Category;
        column.values.assign(feature.values.begin(), feature.values.end() - feature.blankIsValue);
        column.order = feature.ordered ? column.values : std::vector<std::string>();
        column.codes = indicesBelow(column.values.size());
    }
    for (const auto &[name, values] : unseenValues({KnowledgeSource(RulesText(rules))}, table)) {
        const int index = schema.findFeature(name).value_or(0);
        Feature &feature = schema.features[index];
        const Column wider = withUnseenValues(table.columns[index], values);
        feature.values.erase(feature.values.begin(), feature.values.end() - feature.blankIsValue);
        feature.values.insert(feature.values.begin(), wider.values.begin(), wider.values.end());
        feature.ordered = !wider.order.empty();
    }
    return schema;
}

} // namespace hunch
