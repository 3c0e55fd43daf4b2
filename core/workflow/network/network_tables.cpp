#include "core/workflow/network/network_tables.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/findings/explanation.h"
#include "core/workflow/network/network_figures.h"

#include <algorithm>

namespace hunch {

std::string columnOfNode(const NetworkBinding &binding, const Schema &schema, int node)
{
    const NodeBinding &bound = binding.nodes[node];
    if (bound.feature >= 0)
        return schema.features[bound.feature].name;
    return bound.stateOfValue.empty() ? "" : schema.outcome;
}

std::string describeBinding(const Network &network, const NetworkBinding &binding, const Schema &schema,
                            int node)
{
    std::string column = columnOfNode(binding, schema, node);
    const std::vector<std::string> cuts = cutPointTexts(binding.nodes[node].bounds);
    if (cuts.empty())
        return column;
    return fmt::format("{}, cut at {}{}", column, listInWords(cuts),
                       network.nodes[node].boundsFromCases ? " (from the cases)" : "");
}

Table bindingTable(const Network &network, const NetworkBinding &binding, const Schema &schema,
                   const std::vector<BindingMismatch> &mismatches)
{
    Table table{.title = "Nodes and their columns", .header = {"Node", "Role", "Column"}};
    for (int node = 0; node < network.nodeCount(); ++node) {
        const NodeRole role = binding.nodes[node].role;
        Cell reads{describeBinding(network, binding, schema, node)};
        if (const auto mismatch = std::ranges::find(mismatches, node, &BindingMismatch::node);
            mismatch != mismatches.end())
            reads = {.text = mismatch->message, .hue = Hue::Vermilion};
        table.rows.push_back({{network.nodes[node].name},
                              {role == NodeRole::Input     ? "input"
                               : role == NodeRole::Outcome ? "outcome"
                                                           : "intermediate"},
                              reads});
    }
    return table;
}

Result<Table> scenarioTable(const Network &network, int outcome, const Task &task)
{
    if (network.scenarios.empty())
        return fail("There are no scenarios yet. Enter some findings, and save them as one.");
    std::vector<int> nodes = indicesBelow(network.nodes.size());
    std::ranges::stable_partition(nodes, [outcome](int node) { return node == outcome; });
    Table table{.title = "Scenarios side by side", .header = {"State"}};
    for (const int node : nodes) {
        for (int state = 0; state < network.nodes[node].stateCount(); ++state)
            table.rows.push_back({{describeState(network.nodes[node], state)}});
    }
    for (const Scenario &scenario : network.scenarios) {
        std::string said;
        const auto beliefs = findingsOfScenario(network, scenario).and_then([&](const auto &findings) {
            const GivenNetwork given = givenNetwork(network, findings.first, findings.second);
            said = describeFindings(given.network, given.findings);
            return marginals(given.network, given.findings, {}, task);
        });
        HUNCH_CHECK(task.proceed());
        table.header.push_back(scenario.name);
        table.caption += fmt::format("{}{}: {}", table.caption.empty() ? "" : " ", scenario.name,
                                     !beliefs       ? beliefs.error().message
                                     : said.empty() ? "no findings."
                                                    : said + ".");
        auto row = table.rows.begin();
        for (const int node : nodes) {
            for (int state = 0; state < network.nodes[node].stateCount(); ++state)
                (row++)->push_back(
                    beliefs ? Cell{plainPercent((*beliefs)[node][state]), (*beliefs)[node][state]} : Cell());
        }
    }
    return table;
}

Result<Table> explanationTable(const GivenNetwork &given, const Task &task)
{
    HUNCH_TRY(const Explanation found, mostProbableExplanation(given.network, given.findings, task));
    Table table{.title = "The most probable explanation",
                .header = {"Node", "State"},
                .caption =
                    fmt::format("Given the findings, no combination of states is likelier. Its chance is {}.",
                                plainPercent(found.probability))};
    for (int index = 0; index < given.network.nodeCount(); ++index) {
        if (const Node &node = given.network.nodes[index]; given.findings[index] == unknownState)
            table.rows.push_back({{node.name}, {node.states[found.states[index]]}});
    }
    return table;
}

} // namespace hunch
