#include "core/knowledge/network/unbound_nodes.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/state_matching.h"
#include "core/knowledge/network/column_nodes.h"

#include <algorithm>
#include <cctype>

namespace hunch {

namespace {

std::vector<std::string> namesWithOutcome(const Schema &schema)
{
    std::vector<std::string> names = schema.featureNames();
    names.push_back(schema.outcome);
    return names;
}

/// In lower case. "NoOfPools" and "no_of_pools" both have three.
std::vector<std::string> wordsOfName(const std::string &name)
{
    std::string parted;
    unsigned char last = 0;
    for (const unsigned char letter : name) {
        if (std::isupper(letter) && std::islower(last))
            parted += ',';
        parted += letter < 128 && !std::isalnum(letter) ? ',' : char(letter);
        last = letter;
    }
    return splitList(foldCase(parted));
}

/// The share of the shorter name's letters that are in words which start or end alike, or differ by a slip.
double likenessOfNames(const std::vector<std::string> &one, const std::vector<std::string> &other)
{
    constexpr std::size_t shortestWord = 3;
    const double letters = double(std::min(joinList(one, "").size(), joinList(other, "").size()));
    double shared = 0;
    for (const std::string &word : one) {
        for (const std::string &match : other) {
            const std::size_t length = std::min(word.size(), match.size());
            if (length >= shortestWord && (word.starts_with(match) || match.starts_with(word) ||
                                           (length > 3 && (word.ends_with(match) || match.ends_with(word))) ||
                                           (length > 4 && isSlipOf(word, match))))
                shared += double(length);
        }
    }
    return shared / std::max(letters, 1.0);
}

} // namespace

std::vector<std::string> freeColumnsOf(const Network &network, const Schema &schema)
{
    std::vector<std::string> names = namesWithOutcome(schema);
    for (const std::optional<int> column : columnsOfNodes(network, names)) {
        if (column)
            names[*column].clear();
    }
    std::erase(names, std::string());
    return names;
}

std::vector<UnboundNode> unboundNodes(const Network &network, const Schema &schema)
{
    // It runs at each edit, and nobody binds more nodes than these at one sitting.
    constexpr std::size_t mostGuesses = 40;
    const std::vector<std::string> names = namesWithOutcome(schema);
    const std::vector<std::optional<int>> columns = columnsOfNodes(network, names);
    std::vector<bool> taken(names.size());
    std::vector<UnboundNode> unbound;
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (columns[node])
            taken[*columns[node]] = true;
        else if (!network.nodes[node].unmeasured)
            unbound.push_back({node});
    }
    if (unbound.empty() || std::ranges::count(taken, false) == 0)
        return {};
    std::vector<std::tuple<double, std::size_t, std::size_t>> matches;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::vector<std::string> words = wordsOfName(names[column]);
        const auto &values =
            column < schema.features.size() ? schema.features[column].values : schema.classLabels;
        for (std::size_t place = 0; !taken[column] && place < std::min(unbound.size(), mostGuesses);
             ++place) {
            const Node &node = network.nodes[unbound[place].node];
            // Yes and no, or codes, fit too many columns to tell which.
            const bool fits = values.size() == node.states.size() && numberStatesOf(node).codes.empty() &&
                              std::ranges::count(statesOfValues(node, values), unknownState) == 0;
            const bool bothOutcomes = column == schema.features.size() && node.name == network.outcome;
            const double likeness = likenessOfNames(wordsOfName(node.name + " " + node.label), words) +
                                    (fits ? 0.5 : 0) + (bothOutcomes ? 2 : 0);
            if (likeness >= 0.4)
                matches.emplace_back(-likeness, place, column);
        }
    }
    std::ranges::sort(matches);
    for (const auto &[likeness, place, column] : matches) {
        if (!taken[column] && unbound[place].likelyColumn.empty()) {
            unbound[place].likelyColumn = names[column];
            taken[column] = true;
        }
    }
    return unbound;
}

bool lacksCutPoints(const Node &node, const Schema &schema, const std::string &column)
{
    const std::optional<int> feature = schema.findFeature(column);
    if (!feature || schema.features[*feature].isCategory())
        return false;
    const auto numbers = numberStatesOf(node);
    return numbers.bounds.empty() && numbers.codes.empty();
}

std::vector<UnboundNode> nodesToBind(const Network &network, const Schema &schema)
{
    std::vector<UnboundNode> nodes = unboundNodes(network, schema);
    const std::vector<std::string> names = namesWithOutcome(schema);
    const std::vector<std::optional<int>> columns = columnsOfNodes(network, names);
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (columns[node] && lacksCutPoints(network.nodes[node], schema, names[*columns[node]]))
            nodes.push_back({node, names[*columns[node]]});
    }
    std::ranges::sort(nodes, {}, &UnboundNode::node);
    return nodes;
}

Result<Network> withNodeBound(Network network, int node, const Cases &cases, const std::string &column,
                              std::string_view cutPoints)
{
    network.nodes[node].unmeasured = column.empty();
    network.nodes[node].column = column;
    const Node own = network.nodes[node];
    if (!lacksCutPoints(own, cases.schema(), column))
        return network;
    HUNCH_TRY(const std::vector<double> typed, parseBounds(cutPoints, "", ""));
    HUNCH_TRY(network, typed.empty() ? withSuggestedBounds(std::move(network), node,
                                                           cases.column(*cases.schema().findFeature(column)))
                                     : withBounds(std::move(network), node, typed));
    if (network.nodes[node].stateCount() != own.stateCount())
        return fail("{} has the states {}, so type {} for it.", own.name, listInWords(own.states),
                    counted(own.stateCount() - 1, "cut point"));
    return network;
}

} // namespace hunch
