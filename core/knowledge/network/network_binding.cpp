#include "core/knowledge/network/network_binding.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/state_matching.h"
#include "core/bayesnet/updating.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/knowledge/named_values.h"
#include "core/table/value_meanings.h"

#include <algorithm>

namespace hunch {

namespace {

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
        // The labels win a tie: a class 0 that is labelled "yes" is not the state "no".
        if (byLabel.size() == states.size() &&
            std::ranges::count(byLabel, unknownState) <= std::ranges::count(states, unknownState))
            states = byLabel;
        if (std::ranges::count(states, unknownState) == 2 && schema.classCount() == 2 &&
            node.stateCount() == 2 && areMereSigns(schema.classLabels)) {
            const std::optional<int> meant = positiveByMeaning(node.states);
            result.speaksOfPositive = meant && mayStandForPositive(node.states[*meant], schema);
            if (meant && result.speaksOfPositive) {
                states[schema.positive] = *meant;
                states[1 - schema.positive] = 1 - *meant;
            }
        }
        if (const auto unmatched = unmatchedValues(schema.classes, states); !unmatched.empty()) {
            result.mismatches.push_back(
                {index,
                 fmt::format("The outcome's node \"{}\" has no state for {}; its states are {}. "
                             "Rename the states, or give the classes labels that match.",
                             node.name, listInWords(unmatched), listInWords(node.states)),
                 true});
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
        bool isMisspelt = false;
        for (int state = 0; state < node.stateCount(); ++state) {
            for (std::size_t value = 0; value < states.size(); ++value)
                isMisspelt =
                    isMisspelt || (states[value] == unknownState && std::ranges::count(states, state) == 0 &&
                                   !mayBeUnseenValue(node.states[state], {column.values[value]}));
        }
        if (!unmatched.empty())
            result.mismatches.push_back(
                {index,
                 fmt::format("Node \"{}\" has no state for {} of column \"{}\", so such cases count as "
                             "unknown. Its states are {}.",
                             node.name, listInWords(unmatched), column.name, listInWords(node.states)),
                 isMisspelt || (unmatched.size() == states.size() &&
                                states.size() > std::size_t(column.blankIsValue))});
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
                {index,
                 fmt::format("Column \"{}\" holds numbers, but the states of \"{}\" ({}) have no cut "
                             "points, so the column is not used. Give the node cut points.",
                             schema.features[feature].name, node.name, listInWords(node.states)),
                 true});
        else
            result.nodes[index] = {.role = NodeRole::Input,
                                   .feature = feature,
                                   .bounds = std::move(numbers.bounds),
                                   .codes = std::move(numbers.codes)};
    }

    /// A node without a column is a proper intermediate only if something depends on it.
    void noteMissingColumn(int index, bool hasChildren, const std::vector<std::string> &freeColumns)
    {
        const Node &node = network.nodes[index];
        constexpr std::size_t shortestWord = 5;
        const std::string key = nameKey(columnNameOf(node));
        const bool isMisspelt =
            key.size() >= shortestWord && std::ranges::any_of(freeColumns, [&](const std::string &column) {
                return isSlipOf(key, column);
            });
        if (node.column.empty() && (node.unmeasured || (hasChildren && !isMisspelt)))
            return;
        constexpr std::size_t mostSuggestions = 20;
        const std::string suggestion = result.mismatches.size() < mostSuggestions
                                           ? didYouMean(columnNameOf(node), schema.featureNames())
                                           : "";
        result.mismatches.push_back(
            {index,
             fmt::format("No input column is named \"{}\", so node \"{}\" is never observed.{}",
                         columnNameOf(node), node.name, suggestion),
             isMisspelt});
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

std::vector<double> NetworkBinding::classShares(const CasePosteriors &ofStates, double whereNone) const
{
    const std::vector<int> &stateOfClass = nodes[outcomeNode].stateOfValue;
    const std::vector<int> sharers = countsOfCodes(stateOfClass, ofStates.width);
    const int cases = int(ofStates.probabilities.size() / ofStates.width);
    std::vector<double> shares;
    shares.reserve(stateOfClass.size() * cases);
    for (int row = 0; row < cases; ++row) {
        double total = 0;
        for (const int state : stateOfClass)
            total += ofStates.row(row)[state] / sharers[state];
        for (const int state : stateOfClass)
            shares.push_back(total > 0 ? ofStates.row(row)[state] / sharers[state] / total : whereNone);
    }
    return shares;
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
    std::vector<std::string> names = schema.featureNames();
    const int outcomeColumn = int(names.size());
    names.push_back(schema.outcome);
    const std::vector<std::optional<int>> columns = columnsOfNodes(network, names);
    if (std::ranges::find(columns, std::optional(outcomeColumn)) == columns.end()) {
        binder.result.outcomeProblem =
            fmt::format("No node of the network stands for the outcome \"{}\". "
                        "Give one that name, or bind it to that column.{}",
                        schema.outcome, didYouMean(schema.outcome, network.nodeNames()));
        binder.result.mismatches.push_back({-1, binder.result.outcomeProblem, true});
    }
    std::vector<std::string> freeColumns =
        transformed(names, [](const std::string &name) { return nameKey(name); });
    for (const std::optional<int> column : columns) {
        if (column)
            freeColumns[*column].clear();
    }
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (!columns[node])
            binder.noteMissingColumn(node, hasChildren[node], freeColumns);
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
            fill(classesAtHorizon(cases));
    }
    return states;
}

Result<> checkAnswersAnyCase(const Network &network, const NetworkBinding &binding)
{
    HUNCH_CHECK(binding.canPredict());
    CaseStates anyBlanks{2, std::vector<CaseStates::Column>(network.nodes.size())};
    for (const int node : binding.inputNodes())
        anyBlanks.byNode[node] = {0, unknownState};
    HUNCH_CHECK(CaseQuery::plan(network, anyBlanks, {binding.outcomeNode}));
    return {};
}

Network withoutNotes(Network network)
{
    network.scenarios.clear();
    for (Node &node : network.nodes) {
        node.asStated.reset();
        node.note.clear();
    }
    return network;
}

Result<std::vector<double>> classPosteriors(const Network &network, const NetworkBinding &binding,
                                            const Cases &cases, const Task &task)
{
    HUNCH_CHECK(binding.canPredict());
    HUNCH_TRY(const CasePosteriors ofStates,
              casePosteriors(withNothingImpossible(network), caseStates(binding, cases, WithOutcome::No),
                             {binding.outcomeNode}, task));
    const std::size_t classes = binding.nodes[binding.outcomeNode].stateOfValue.size();
    return binding.classShares(ofStates, 1.0 / double(classes));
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
