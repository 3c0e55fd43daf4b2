#include "core/knowledge/case_derived.h"

#include "core/base/text.h"
#include "core/bayesnet/validation.h"
#include "core/knowledge/network_binding.h"
#include "core/knowledge/rules/rule_importances.h"

#include <algorithm>
#include <ranges>

namespace hunch {

namespace {

constexpr std::string_view replacedLineMark = "%cases: ";
constexpr std::string_view addedLineMark = "% from the cases";

using RuleLines = std::vector<std::string>;

RuleLines linesOfRules(std::string_view text)
{
    RuleLines lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

bool isAddedLine(const std::string &line)
{
    return !line.starts_with(replacedLineMark) && trimmed(line).ends_with(addedLineMark);
}

void appendReplacement(std::span<const std::string> old, std::span<const std::string> replacement,
                       RuleLines &marked)
{
    for (const std::string &line : old) {
        if (!isAddedLine(line))
            marked.push_back(line.starts_with(replacedLineMark) ? line
                                                                : std::string(replacedLineMark) + line);
    }
    for (const std::string &line : replacement) {
        if (trimmed(line).empty() || trimmed(line).starts_with('%'))
            continue;
        marked.push_back(
            isAddedLine(line)
                ? line
                : fmt::format("{}  {}", line.substr(0, line.find_last_not_of(" \t\r") + 1), addedLineMark));
    }
}

std::vector<std::string> parentNamesOf(const Network &network, const Node &node)
{
    std::vector<std::string> names;
    names.reserve(node.parents.size());
    for (const int parent : node.parents)
        names.push_back(network.nodes[parent].name);
    return names;
}

/// Whether the rows that were remembered still mean what they did.
bool rowsStillMatch(const Network &network, const Node &node)
{
    const StatedTable &stated = *node.asStated;
    return stated.parents == parentNamesOf(network, node) &&
           stated.confidence.size() == node.confidence.size() &&
           holdsDistributions(stated, node.stateCount()) &&
           std::ranges::all_of(stated.changedRows,
                               [&](int row) { return row >= 0 && row < node.rowCount(); });
}

void restoreStatedRows(Node &node)
{
    for (const int row : node.asStated->changedRows) {
        std::copy_n(&node.asStated->probabilities[row * node.states.size()], node.states.size(),
                    node.row(row).begin());
        node.confidence[row] = node.asStated->confidence[row];
    }
}

/// The node has no parents yet. One that is gone, or would now close a cycle, is left out.
void restoreStatedTable(Network &network, int index, const StatedTable &stated)
{
    Node &node = network.nodes[index];
    for (const std::string &name : stated.parents) {
        const std::optional<int> parent = network.findNode(name);
        if (!parent || withAncestors(network, {*parent})[index] || std::ranges::count(node.parents, *parent))
            continue;
        node.parents.push_back(*parent);
        if (rowsForParents(network, node.parents) > mostTableEntries / node.states.size())
            node.parents.pop_back();
    }
    const std::size_t rows = rowsForParents(network, node.parents);
    const bool fits = node.parents.size() == stated.parents.size() && stated.confidence.size() == rows &&
                      holdsDistributions(stated, node.stateCount());
    node.probabilities =
        fits ? stated.probabilities : std::vector(rows * node.states.size(), 1.0 / node.stateCount());
    node.confidence = fits ? stated.confidence : std::vector<double>(rows, node.stateCount());
    node.unfilledRows.clear();
}

/// Without a value to derive them from, the node is cut off from its column.
void deriveBoundsAgain(Network &network, const Cases &training)
{
    const NetworkBinding binding = bindNetwork(network, training.schema());
    for (const int index : binding.inputNodes()) {
        Node &node = network.nodes[index];
        if (!node.boundsFromCases || binding.nodes[index].bounds.empty())
            continue;
        node.boundsFromCases = false;
        node.bounds =
            suggestedBounds(training.asGiven().column(binding.nodes[index].feature), node.stateCount());
        if (node.bounds.empty())
            node.column = node.name + " (withheld)";
        while (!node.bounds.empty() && node.bounds.size() <= node.states.size())
            node.bounds.push_back(2 * node.bounds.back() - node.bounds[node.bounds.size() - 2]);
    }
}

/// Importances that were read off changed rules or a changed network carry the change with them.
void deriveImportancesAgain(Importances &importances, ImportanceSource source,
                            const std::function<Importances()> &derive)
{
    if (std::ranges::none_of(importances, [&](const auto &entry) { return entry.second.source == source; }))
        return;
    for (auto &[name, importance] : importances) {
        if (importance.source == source)
            importance.setValue({});
    }
    for (const auto &[name, derived] : derive()) {
        if (importances[name].source == ImportanceSource::Default)
            importances[name].setValue({derived.value, source, derived.detail});
    }
}

} // namespace

std::string withChangesMarked(std::string_view rules, std::string_view changed)
{
    const RuleLines before = linesOfRules(rules);
    const RuleLines after = linesOfRules(changed);
    RuleLines marked;
    if (before.size() == after.size()) {
        for (std::size_t line = 0; line < before.size(); ++line) {
            if (before[line] == after[line])
                marked.push_back(before[line]);
            else
                appendReplacement({&before[line], 1}, {&after[line], 1}, marked);
        }
        return joinList(marked, "\n");
    }
    const auto [oldFirst, newFirst] = std::ranges::mismatch(before, after);
    const auto [oldLast, newLast] = std::mismatch(before.rbegin(), std::reverse_iterator(oldFirst),
                                                  after.rbegin(), std::reverse_iterator(newFirst));
    marked.assign(before.begin(), oldFirst);
    appendReplacement({oldFirst, oldLast.base()}, {newFirst, newLast.base()}, marked);
    marked.insert(marked.end(), oldLast.base(), before.end());
    return joinList(marked, "\n");
}

std::string statedRules(std::string_view rules)
{
    RuleLines lines = linesOfRules(rules);
    std::erase_if(lines, isAddedLine);
    for (std::string &line : lines) {
        if (line.starts_with(replacedLineMark))
            line.erase(0, replacedLineMark.size());
    }
    return joinList(lines, "\n");
}

void rememberStatedRow(Network &network, int index, int row)
{
    Node &node = network.nodes[index];
    if (node.asStated && (node.asStated->changedRows.empty() || !rowsStillMatch(network, node)))
        return;
    std::vector<int> rows = node.asStated ? node.asStated->changedRows : std::vector<int>();
    if (!std::ranges::binary_search(rows, row))
        rows.insert(std::ranges::upper_bound(rows, row), row);
    rememberStatedTable(network, index);
    node.asStated->changedRows = std::move(rows);
}

void rememberStatedTable(Network &network, int index)
{
    Node stated = network.nodes[index];
    if (stated.asStated && (stated.asStated->changedRows.empty() || !rowsStillMatch(network, stated))) {
        network.nodes[index].asStated->changedRows.clear();
        return;
    }
    if (stated.asStated)
        restoreStatedRows(stated);
    network.nodes[index].asStated =
        StatedTable{parentNamesOf(network, stated), stated.probabilities, stated.confidence};
}

Network statedNetwork(Network network)
{
    std::vector<std::pair<int, StatedTable>> wholeTables;
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        if (!node.asStated)
            continue;
        if (!node.asStated->changedRows.empty() && rowsStillMatch(network, node)) {
            restoreStatedRows(node);
        } else {
            wholeTables.emplace_back(index, *node.asStated);
            node.parents.clear();
        }
        node.asStated.reset();
        node.noisyMax.reset();
    }
    for (const auto &[index, stated] : wholeTables)
        restoreStatedTable(network, index, stated);
    return network;
}

std::vector<std::string> partsFromCases(const Knowledge &knowledge)
{
    std::vector<std::string> parts;
    for (const auto &[name, importance] : *knowledge.importances) {
        if (importance.source == ImportanceSource::Cases)
            parts.push_back("the importance of " + name);
        if (importance.directionBeforeCases)
            parts.push_back("the direction of " + name);
    }
    if (statedRules(*knowledge.rules) != *knowledge.rules)
        parts.emplace_back("changes to the rules");
    for (const Node &node : knowledge.network->nodes) {
        if (node.asStated)
            parts.push_back("the table of " + node.name);
        if (node.boundsFromCases)
            parts.push_back("the cut points of " + node.name);
    }
    return parts;
}

Knowledge knowledgeForFold(const Knowledge &knowledge, const Cases &training)
{
    if (partsFromCases(knowledge).empty())
        return knowledge;
    const Schema &schema = training.schema();
    Importances importances = statedImportances(*knowledge.importances);
    const std::string rules = statedRules(*knowledge.rules);
    Network network = statedNetwork(*knowledge.network);
    if (rules != *knowledge.rules)
        deriveImportancesAgain(importances, ImportanceSource::Rules,
                               [&] { return importancesFromRules(bindRules(rules, schema), schema); });
    if (network != *knowledge.network) {
        deriveImportancesAgain(importances, ImportanceSource::Network, [&] {
            const auto bits = informationByFeature(network, schema);
            return bits ? rankedImportances(*bits, schema, ImportanceSource::Network) : Importances();
        });
    }
    deriveBoundsAgain(network, training);
    return {std::make_shared<Importances>(std::move(importances)), std::make_shared<std::string>(rules),
            std::make_shared<Network>(std::move(network))};
}

} // namespace hunch
