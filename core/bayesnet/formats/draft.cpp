#include "core/bayesnet/formats/draft.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/table_assembly.h"
#include "core/bayesnet/validation.h"

#include <cmath>
#include <numeric>
#include <set>

namespace hunch {

void NetworkDraft::addNode(Node node, int line)
{
    m_indices.emplace(node.name, m_network.nodeCount());
    m_network.nodes.push_back(std::move(node));
    m_lines.push_back(line);
}

void NetworkDraft::refuse(const std::string &nodeName, std::string_view kind, std::vector<std::string> states)
{
    m_refused.push_back({{.name = nodeName, .states = std::move(states)}, std::string(kind)});
}

std::string NetworkDraft::Refused::inWords() const
{
    return fmt::format("the {} node \"{}\"", kind, node.name);
}

Result<> NetworkDraft::leaveOutRefused(Notices &notices, bool chanceOnly)
{
    const bool isDiagram = std::ranges::all_of(
        m_refused, [](const Refused &one) { return one.kind == "decision" || one.kind == "utility"; });
    if (!isDiagram || !chanceOnly)
        return fail("Hunch takes discrete chance nodes only, and this network has {}. {}",
                    listInWords(transformed(m_refused, &Refused::inWords)),
                    isDiagram ? "To read the rest, give --chance-only to query, convert or sample."
                              : "Remove or convert them in the program that made the file.");
    auto tables = std::exchange(m_tables, {});
    m_tableIndices.clear();
    std::set<std::string> parents;
    for (auto &[nodeName, table] : tables) {
        if (std::ranges::count(m_refused, nodeName, [](const Refused &one) { return one.node.name; }) == 0) {
            parents.insert(table.parents.begin(), table.parents.end());
            HUNCH_CHECK(addTable(nodeName, std::move(table)));
        }
    }
    std::vector<std::string> leftOut;
    for (const Refused &refused : m_refused) {
        const std::size_t states = refused.node.states.size();
        if (refused.kind != "decision" || !parents.contains(refused.node.name)) {
            leftOut.push_back(refused.inWords());
            continue;
        }
        addNode(refused.node, 0);
        HUNCH_CHECK(addTable(refused.node.name, {.numbers = std::vector(states, 1 / double(states))}));
        notices.push_back(fmt::format("Chance nodes depend on {}, so it stays, without parents and with "
                                      "equally likely choices. Observe it to choose.",
                                      refused.inWords()));
    }
    if (!leftOut.empty())
        notices.push_back(fmt::format("Left out: {}.", listInWords(leftOut, 30)));
    return {};
}

Result<> NetworkDraft::addTable(const std::string &nodeName, TableDraft table)
{
    if (!m_tableIndices.emplace(nodeName, int(m_tables.size())).second)
        return fail("Line {}: \"{}\" is defined a second time. Remove or rename one.", table.line, nodeName);
    m_tables.emplace_back(nodeName, std::move(table));
    return {};
}

Node *NetworkDraft::find(const std::string &nodeName)
{
    const auto found = m_indices.find(nodeName);
    return found == m_indices.end() ? nullptr : &m_network.nodes[found->second];
}

Result<> NetworkDraft::linkParents()
{
    for (const auto &[nodeName, table] : m_tables) {
        Node *node = find(nodeName);
        if (!node)
            return fail("Line {}: there is a table for \"{}\", but no such node.{}", table.line, nodeName,
                        didYouMean(nodeName, m_network.nodeNames()));
        for (const std::string &parent : table.parents) {
            if (!find(parent))
                return fail("Line {}: \"{}\" has the parent \"{}\", but there is no such node.{}", table.line,
                            nodeName, parent, didYouMean(parent, m_network.nodeNames()));
            node->parents.push_back(m_indices.at(parent));
        }
    }
    return {};
}

Result<Network> NetworkDraft::assemble(Notices &notices, bool chanceOnly)
{
    if (!m_refused.empty())
        HUNCH_CHECK(leaveOutRefused(notices, chanceOnly));
    if (m_network.nodes.empty())
        return fail("The file holds no node.");
    HUNCH_CHECK(linkParents());
    HUNCH_CHECK(validateStructure(m_network));
    TableRemarks remarks;
    for (int node = 0; node < m_network.nodeCount(); ++node) {
        const auto found = m_tableIndices.find(m_network.nodes[node].name);
        if (found == m_tableIndices.end())
            return fail("Line {}: node \"{}\" has no table. Is the file cut short?", m_lines[node],
                        m_network.nodes[node].name);
        const TableDraft &table = m_tables[found->second].second;
        if (const Result<> filled = fillTable(m_network, node, table, remarks); !filled)
            return failAt(fmt::format("Line {}", table.line), filled.error());
    }
    HUNCH_CHECK(validate(m_network));
    remarks.addTo(notices);
    m_network.name = name;
    return std::move(m_network);
}

std::optional<NodePosition> positionInProperty(std::string_view property)
{
    const std::size_t open = property.find('(');
    if (property.find("position") != property.find_first_not_of(" \t\"") || open == std::string_view::npos)
        return std::nullopt;
    const std::vector<std::string> parts =
        splitList(property.substr(open + 1, property.find(')', open) - open - 1));
    if (parts.size() != 2 || !parseNumber(parts[0]) || !parseNumber(parts[1]))
        return std::nullopt;
    return NodePosition{*parseNumber(parts[0]), *parseNumber(parts[1])};
}

std::vector<std::string> intervalNames(const std::vector<double> &bounds)
{
    std::vector<std::string> names;
    for (std::size_t i = 1; i < bounds.size(); ++i) {
        const double low = bounds[i - 1];
        const double high = bounds[i];
        names.push_back(low == high        ? fmt::format("{}", low)
                        : std::isinf(low)  ? fmt::format("< {}", high)
                        : std::isinf(high) ? fmt::format(">= {}", low)
                                           : fmt::format("{} to {}", low, high));
    }
    return names;
}

void flipVertically(Network &network)
{
    double top = std::numeric_limits<double>::infinity();
    double bottom = -top;
    for (const Node &node : network.nodes) {
        if (node.position) {
            top = std::min(top, node.position->y);
            bottom = std::max(bottom, node.position->y);
        }
    }
    for (Node &node : network.nodes) {
        if (node.position)
            node.position->y = std::midpoint(top, bottom) - node.position->y + std::midpoint(top, bottom);
    }
}

} // namespace hunch
