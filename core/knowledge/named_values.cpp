#include "core/knowledge/named_values.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/state_matching.h"
#include "core/knowledge/rules/rule_syntax.h"
#include "core/table/conversion.h"
#include "core/table/formulas/value_names.h"
#include "core/table/scales.h"
#include "core/table/value_meanings.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// Gathers the named values of some columns.
class ValueGatherer
{
public:
    explicit ValueGatherer(const Dataset &dataset)
        : m_columns(dataset.columns), m_names(dataset.columnNames())
    {
    }

    void takeImportances(const Importances &importances)
    {
        for (const auto &[name, importance] : importances) {
            const Column *column =
                importance.directionOf.empty() && !importance.ofLastValue ? nullptr : categoryNamed(name);
            if (column && !importance.ofLastValue)
                take(*column, importance.directionOf);
            else if (column && column->values.size() == 2)
                named[column->name] = column->values;
        }
    }

    void takeRules(std::string_view text)
    {
        for (const RuleSyntax &rule : parseRules(text).rules) {
            for (const ConditionSyntax &condition : rule.conditions)
                takeCondition(condition);
        }
    }

    void takeNetwork(const Network &network)
    {
        if (network.nodes.empty())
            return;
        const std::vector<std::optional<int>> columns = columnsOfNodes(network, m_names);
        for (int node = 0; node < network.nodeCount(); ++node) {
            if (columns[node] && m_columns[*columns[node]].kind == ColumnKind::Category)
                takeNode(network.nodes[node], m_columns[*columns[node]]);
        }
    }

    DeclaredStates named;

private:
    const Column *categoryNamed(const std::string &name) const
    {
        const std::optional<int> found = findName(m_names, name);
        return found && m_columns[*found].kind == ColumnKind::Category ? &m_columns[*found] : nullptr;
    }

    void add(const Column &column, const std::string &value)
    {
        if (std::vector<std::string> &values = named[column.name]; std::ranges::count(values, value) == 0)
            values.push_back(value);
    }

    /// Once, however its letters are cased.
    void addUnseen(const Column &column, const std::string &name)
    {
        if (matchValues({name}, named[column.name])[0] < 0)
            add(column, name);
    }

    void take(const Column &column, const std::string &name)
    {
        if (const std::optional<int> value = findCategoryValue(column.values, name))
            add(column, column.values[*value]);
        else if (findName(column.order, name) || mayBeUnseenValue(name, column.values))
            addUnseen(column, name);
    }

    void takeCondition(const ConditionSyntax &condition)
    {
        for (const ConditionSyntax &part : condition.parts)
            takeCondition(part);
        const Column *column = condition.name.empty() ? nullptr : categoryNamed(condition.name);
        if (!column)
            return;
        const bool compares =
            condition.relation != Relation::Equal && condition.relation != Relation::Unequal;
        if (compares) {
            for (const std::string &value : column->values)
                add(*column, value);
        }
        if (condition.value.empty() && findCategoryValue(column->values, "yes"))
            take(*column, "yes");
        else if (!condition.value.empty() && (!compares || hasPlaceFor(*column, condition.value)))
            take(*column, condition.value);
    }

    static bool hasPlaceFor(const Column &column, const std::string &name)
    {
        std::vector<std::string> values = column.values;
        values.push_back(name);
        return findName(column.order, name) || (!column.order.empty() && !recognisedOrder(values).empty());
    }

    /// A state that no value meets may be another word for a value that meets no state.
    void takeNode(const Node &node, const Column &column)
    {
        const std::vector<int> states = statesOfValues(node, column.values);
        std::vector<std::string> strays;
        for (std::size_t value = 0; value < states.size(); ++value) {
            if (states[value] == unknownState)
                strays.push_back(column.values[value]);
            else
                add(column, column.values[value]);
        }
        if (strays.size() == states.size() || !node.bounds.empty())
            return;
        for (int state = 0; state < node.stateCount(); ++state) {
            if (std::ranges::count(states, state) == 0 && mayBeUnseenValue(node.states[state], strays))
                addUnseen(column, node.states[state]);
        }
    }

    const std::vector<Column> &m_columns;
    std::vector<std::string> m_names;
};

} // namespace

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
    ValueGatherer gatherer(dataset);
    gatherer.takeNetwork(*knowledge.network);
    gatherer.takeImportances(*knowledge.importances);
    gatherer.takeRules(*knowledge.rules);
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
    for (const auto &[name, values] : unseenValues({.rules = std::make_shared<std::string>(rules)}, table)) {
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
