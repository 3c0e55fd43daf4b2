#include "core/knowledge/case_derived.h"

#include "core/base/text.h"
#include "core/bayesnet/stated_tables.h"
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
