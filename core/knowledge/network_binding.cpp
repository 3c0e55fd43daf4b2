#include "core/knowledge/network_binding.h"

#include "core/base/text.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/state_matching.h"
#include "core/bayesnet/updating.h"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace hunch {

namespace {

constexpr int outcomeColumn = -1;

/// Finds a feature or the outcome by its exact name, or else by the only name that is spelt alike.
class ColumnFinder
{
public:
    explicit ColumnFinder(const Schema &schema)
    {
        for (int column = outcomeColumn; column < schema.featureCount(); ++column) {
            const std::string &name = column == outcomeColumn ? schema.outcome : schema.features[column].name;
            m_exact.emplace(name, column);
            m_alike.emplace(spellingKey(name), column);
        }
    }

    std::optional<int> exactly(const std::string &name) const
    {
        const auto found = m_exact.find(name);
        return name.empty() || found == m_exact.end() ? std::nullopt : std::optional(found->second);
    }

    std::optional<int> roughly(const std::string &name) const
    {
        const std::string key = spellingKey(name);
        return key.empty() || m_alike.count(key) != 1 ? std::nullopt
                                                      : std::optional(m_alike.find(key)->second);
    }

private:
    std::unordered_map<std::string, int> m_exact;
    std::unordered_multimap<std::string, int> m_alike;
};

const std::string &columnNameOf(const Node &node)
{
    return node.column.empty() ? node.name : node.column;
}

/// Exact names go first, so that a likeness never takes a column from the node that has its name.
std::vector<std::optional<int>> columnsOfNodes(const Network &network, const Schema &schema)
{
    const ColumnFinder finder(schema);
    std::vector<std::optional<int>> columns(network.nodes.size());
    std::set<int> taken;
    const auto assign = [&](const auto &find) {
        for (int node = 0; node < network.nodeCount(); ++node) {
            const std::optional<int> column = columns[node] ? std::nullopt : find(network.nodes[node]);
            if (column && taken.insert(*column).second)
                columns[node] = column;
        }
    };
    assign([&](const Node &node) { return finder.exactly(node.column); });
    assign([&](const Node &node) { return finder.exactly(columnNameOf(node)); });
    assign([&](const Node &node) { return finder.roughly(columnNameOf(node)); });
    assign([&](const Node &node) { return node.column.empty() ? finder.roughly(node.label) : std::nullopt; });
    return columns;
}

std::vector<std::string> unmatchedValues(const std::vector<std::string> &values,
                                         const std::vector<int> &states)
{
    std::vector<std::string> unmatched;
    for (std::size_t value = 0; value < values.size(); ++value) {
        if (states[value] == unknownState)
            unmatched.push_back('"' + values[value] + '"');
    }
    return unmatched;
}

struct Binder {
    const Network &network;
    const Schema &schema;
    NetworkBinding result;

    void bindOutcome(int index)
    {
        const Node &node = network.nodes[index];
        std::vector<int> states = statesOfValues(node, schema.classes);
        const std::vector<int> byLabel = statesOfValues(node, schema.classLabels);
        if (byLabel.size() == states.size() &&
            std::ranges::count(byLabel, unknownState) < std::ranges::count(states, unknownState))
            states = byLabel;
        if (const auto unmatched = unmatchedValues(schema.classes, states); !unmatched.empty()) {
            result.mismatches.push_back(
                {index, fmt::format("The outcome's node \"{}\" has no state for {}; its states are {}. "
                                    "Rename the states, or give the classes labels that match.",
                                    node.name, listInWords(unmatched), listInWords(node.states))});
            result.outcomeProblem = result.mismatches.back().message;
            return;
        }
        result.nodes[index] = {.role = NodeRole::Outcome, .stateOfValue = std::move(states)};
        result.outcomeNode = index;
    }

    void bindCategory(int index, int feature)
    {
        const Node &node = network.nodes[index];
        const Feature &column = schema.features[feature];
        std::vector<int> states = statesOfValues(node, column.values);
        const auto unmatched = unmatchedValues(column.values, states);
        if (!unmatched.empty())
            result.mismatches.push_back(
                {index,
                 fmt::format("Node \"{}\" has no state for {} of column \"{}\", so such cases count as "
                             "unknown. Its states are {}.",
                             node.name, listInWords(unmatched), column.name, listInWords(node.states))});
        if (unmatched.size() < states.size())
            result.nodes[index] = {
                .role = NodeRole::Input, .feature = feature, .stateOfValue = std::move(states)};
    }

    void bindNumber(int index, int feature)
    {
        const Node &node = network.nodes[index];
        NumberStates numbers = numberStatesOf(node);
        if (numbers.bounds.empty() && numbers.codes.empty())
            result.mismatches.push_back(
                {index, fmt::format("Column \"{}\" holds numbers, but the states of \"{}\" ({}) have no cut "
                                    "points, so the column is not used. Give the node cut points.",
                                    schema.features[feature].name, node.name, listInWords(node.states))});
        else
            result.nodes[index] = {.role = NodeRole::Input,
                                   .feature = feature,
                                   .bounds = std::move(numbers.bounds),
                                   .codes = std::move(numbers.codes)};
    }

    /// A node without a column is a proper intermediate only if something depends on it.
    void noteMissingColumn(int index, bool hasChildren)
    {
        const Node &node = network.nodes[index];
        if (hasChildren && node.column.empty())
            return;
        constexpr std::size_t mostSuggestions = 20;
        const std::string suggestion = result.mismatches.size() < mostSuggestions
                                           ? didYouMean(columnNameOf(node), schema.featureNames())
                                           : "";
        result.mismatches.push_back(
            {index, fmt::format("No input column is named \"{}\", so node \"{}\" is never observed.{}",
                                columnNameOf(node), node.name, suggestion)});
    }
};

} // namespace

int NodeBinding::stateOf(float value) const
{
    if (isBlank(value))
        return unknownState;
    if (!stateOfValue.empty())
        return value >= 0 && value < float(stateOfValue.size()) ? stateOfValue[std::size_t(value)]
                                                                : unknownState;
    return stateOfNumber(bounds, codes, value);
}

std::vector<int> NetworkBinding::inputNodes() const
{
    std::vector<int> inputs;
    for (int node = 0; node < int(nodes.size()); ++node) {
        if (nodes[node].role == NodeRole::Input)
            inputs.push_back(node);
    }
    return inputs;
}

Result<> NetworkBinding::canPredict() const
{
    if (nodes.empty())
        return fail("The project has no network. Draw one on the Network page, or import one.");
    if (outcomeNode < 0)
        return fail("{}", outcomeProblem);
    return {};
}

NetworkBinding bindNetwork(const Network &network, const Schema &schema)
{
    Binder binder{network, schema, {.nodes = std::vector<NodeBinding>(network.nodes.size())}};
    if (network.nodes.empty() || schema.classes.empty())
        return binder.result;
    std::vector<bool> hasChildren(network.nodes.size());
    for (const Node &node : network.nodes) {
        for (const int parent : node.parents)
            hasChildren[parent] = true;
    }
    const std::vector<std::optional<int>> columns = columnsOfNodes(network, schema);
    if (std::ranges::find(columns, std::optional(outcomeColumn)) == columns.end()) {
        binder.result.outcomeProblem = fmt::format("No node of the network stands for the outcome \"{}\". "
                                                   "Give one that name, or bind it to that column.",
                                                   schema.outcome);
        binder.result.mismatches.push_back({-1, binder.result.outcomeProblem});
    }
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (!columns[node])
            binder.noteMissingColumn(node, hasChildren[node]);
        else if (*columns[node] == outcomeColumn)
            binder.bindOutcome(node);
        else if (schema.features[*columns[node]].isCategory())
            binder.bindCategory(node, *columns[node]);
        else
            binder.bindNumber(node, *columns[node]);
    }
    return std::move(binder.result);
}

std::vector<BindingMismatch> mismatchesWithCases(const Network &network, const NetworkBinding &binding,
                                                 const Cases &cases)
{
    std::vector<BindingMismatch> mismatches = binding.mismatches;
    for (const int node : binding.inputNodes()) {
        const NodeBinding &bound = binding.nodes[node];
        if (bound.codes.empty())
            continue;
        const auto strays = std::ranges::count_if(cases.column(bound.feature), [&](float value) {
            return !isBlank(value) && bound.stateOf(value) == unknownState;
        });
        if (strays > 0)
            mismatches.push_back(
                {node, fmt::format("In {}, column \"{}\" holds a number that no state of \"{}\" ({}) stands "
                                   "for. They count as unknown; give the node more states, or cut points.",
                                   counted(strays, "case"), cases.schema().features[bound.feature].name,
                                   network.nodes[node].name, listInWords(network.nodes[node].states))});
    }
    return mismatches;
}

CaseStates caseStates(const NetworkBinding &binding, const Cases &cases, WithOutcome withOutcome)
{
    CaseStates states{cases.size(), std::vector<CaseStates::Column>(binding.nodes.size())};
    for (std::size_t node = 0; node < binding.nodes.size(); ++node) {
        const NodeBinding &bound = binding.nodes[node];
        const auto fill = [&](const auto &values) {
            states.byNode[node].resize(cases.size());
            std::ranges::transform(values, states.byNode[node].begin(),
                                   [&](auto value) { return std::int16_t(bound.stateOf(float(value))); });
        };
        if (bound.role == NodeRole::Input)
            fill(cases.column(bound.feature));
        else if (bound.role == NodeRole::Outcome && withOutcome == WithOutcome::Yes)
            fill(cases.outcomes());
    }
    return states;
}

Result<std::vector<double>> classPosteriors(const Network &network, const NetworkBinding &binding,
                                            const Cases &cases, const Task &task)
{
    HUNCH_CHECK(binding.canPredict());
    HUNCH_TRY(const CasePosteriors ofStates,
              casePosteriors(withNothingImpossible(network), caseStates(binding, cases, WithOutcome::No),
                             {binding.outcomeNode}, task));
    const std::vector<int> &stateOfClass = binding.nodes[binding.outcomeNode].stateOfValue;
    // Classes that fall in one state share its probability.
    std::vector<double> sharers(ofStates.width);
    for (const int state : stateOfClass)
        ++sharers[state];
    std::vector<double> posteriors;
    posteriors.reserve(stateOfClass.size() * cases.size());
    for (int row = 0; row < cases.size(); ++row) {
        double total = 0;
        for (const int state : stateOfClass)
            total += ofStates.row(row)[state] / sharers[state];
        for (const int state : stateOfClass)
            posteriors.push_back(total > 0 ? ofStates.row(row)[state] / sharers[state] / total
                                           : 1.0 / double(stateOfClass.size()));
    }
    return posteriors;
}

Result<std::vector<double>> informationByFeature(const Network &network, const Schema &schema,
                                                 const Task &task)
{
    const NetworkBinding binding = bindNetwork(network, schema);
    HUNCH_CHECK(binding.canPredict());
    HUNCH_TRY(const auto values, valueOfInformation(network, {}, binding.outcomeNode, task));
    std::vector<double> bits(schema.features.size(), -1);
    for (const FindingValue &value : values) {
        if (const NodeBinding &bound = binding.nodes[value.node]; bound.role == NodeRole::Input)
            bits[bound.feature] = value.bits;
    }
    return bits;
}

} // namespace hunch
