// Hugin's NET language, as Hugin, SamIam, bnlearn and others write it.

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/statements.h"
#include "core/bayesnet/formats/writing.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Stands for Hugin's "infinity", which pyAgrum cannot read.
constexpr double openEnd = 1e30;

struct NetReader {
    NetworkDraft draft;
    /// For each node, the name that Hunch wrote beside an identifier, if any.
    std::vector<std::string> realNames;

    static Result<> readStates(const Statement &block, Node &node)
    {
        node.states = block.texts("states");
        HUNCH_TRY(const std::vector<double> values, block.numbers("state_values"));
        const std::string subtype = foldCase(block.text("subtype"));
        std::vector<std::string> standIns;
        if (subtype == "interval") {
            for (const double value : values)
                node.bounds.push_back(std::abs(value) == openEnd ? value * HUGE_VAL : value);
            standIns = intervalNames(node.bounds);
        } else if (subtype == "boolean") {
            standIns = {"false", "true"};
        } else if (subtype == "number") {
            standIns = splitList(exactNumbers(values, ","));
        }
        if (node.states.empty())
            node.states = standIns;
        for (std::size_t state = 0; state < node.states.size(); ++state) {
            if (node.states[state].empty())
                node.states[state] =
                    state < standIns.size() ? standIns[state] : fmt::format("State {}", state);
        }
        return {};
    }

    Result<> readNode(const Statement &block)
    {
        Node node{.name = block.tokens.back().text()};
        for (const std::string_view kind : {"decision", "utility", "function", "continuous", "temporal"}) {
            if (std::any_of(block.tokens.begin(), block.tokens.end() - 1,
                            [&](const NetworkToken &word) { return word.isKeyword(kind); })) {
                draft.refuse(node.name, kind, block.texts("states"));
                return {};
            }
        }
        HUNCH_CHECK(readStates(block, node));
        realNames.push_back(block.text("hunch_name"));
        if (const std::string label = block.text("label"); label != node.name && label != realNames.back())
            node.label = label;
        node.note = block.text("hr_desc");
        node.column = block.text("hunch_column");
        HUNCH_TRY(const std::vector<double> position, block.numbers("position"));
        if (position.size() == 2)
            node.position = NodePosition{position[0], position[1]};
        draft.addNode(std::move(node), block.line());
        return {};
    }

    Result<> readPotential(const Statement &block)
    {
        std::vector<std::string> family = textsOf(block.rest());
        if (family.empty())
            return fail("Line {}: \"potential\" should be followed by a node and its parents in brackets.",
                        block.line());
        TableDraft table{.line = block.line(), .parents = {family.begin() + 1, family.end()}};
        const Node *node = draft.find(family.front());
        const bool holdsNumbers = node && std::ranges::all_of(table.parents, [&](const std::string &parent) {
                                      return draft.find(parent);
                                  });
        if (auto numbers = block.numbers("data"))
            table.numbers = std::move(*numbers);
        else if (holdsNumbers)
            return Failure(numbers.error());
        if (holdsNumbers && table.numbers.empty() && block.find("model_data"))
            return fail("Line {}: the table of \"{}\" is given only by expressions. Have Hugin generate its "
                        "tables, and save it with them.",
                        block.line(), node->name);
        HUNCH_TRY(table.counts, block.numbers("experience"));
        // A negative experience is how Hugin keeps a row from learning.
        std::ranges::replace_if(table.counts, [](double count) { return count < 0; }, fixedConfidence);
        return draft.addTable(family.front(), std::move(table));
    }

    Result<> readAll(const std::vector<Statement> &statements)
    {
        for (const Statement &statement : statements) {
            const bool isAttribute = statement.tokens.size() > 1 && statement.tokens[1].isMark('=');
            if (statement.startsWith("instance"))
                return fail("Line {}: the network contains an instance of another. Save it from Hugin as one "
                            "flat network.",
                            statement.line());
            if (statement.startsWith("net"))
                draft.name = statement.text("name");
            else if (statement.startsWith("class"))
                HUNCH_CHECK(readAll(statement.body));
            else if (statement.startsWith("potential"))
                HUNCH_CHECK(readPotential(statement));
            else if (!isAttribute)
                HUNCH_CHECK(readNode(statement));
        }
        return {};
    }
};

std::string netNode(const Node &node, const std::string &identifier)
{
    std::string text = fmt::format("\nnode {}\n{{\n", identifier);
    const auto add = [&](std::string_view key, const std::string &value) {
        if (!value.empty())
            text += fmt::format("    {} = {};\n", key, quotedForNetwork(value));
    };
    add("label", node.label.empty() ? node.name : node.label);
    if (node.position)
        text += fmt::format("    position = ({:.0f} {:.0f});\n", node.position->x, node.position->y);
    std::vector<std::string> states = transformed(node.states, quotedForNetwork);
    text += fmt::format("    states = ({});\n", joinList(states, " "));
    if (!node.bounds.empty()) {
        const auto bounds = transformed(node.bounds, [](double bound) {
            return std::isinf(bound) ? std::copysign(openEnd, bound) : bound;
        });
        text += fmt::format("    subtype = interval;\n    state_values = ({});\n", exactNumbers(bounds, " "));
    }
    add("HR_Desc", node.note);
    add("Hunch_name", identifier == node.name ? "" : node.name);
    add("Hunch_column", node.column);
    return text + "}\n";
}

std::string netPotential(const Network &network, int index, const std::vector<std::string> &identifiers)
{
    const Node &node = network.nodes[index];
    std::string family = identifiers[index] + (node.parents.empty() ? "" : " |");
    std::vector<int> sizes;
    for (const int parent : node.parents) {
        family += " " + identifiers[parent];
        sizes.push_back(network.nodes[parent].stateCount());
    }
    std::vector<double> experience = node.confidence;
    std::ranges::replace(experience, fixedConfidence, -1.0);
    const bool statesNone =
        node.confidenceAssumed && std::ranges::count(experience, defaultConfidence) == node.rowCount();
    const std::string counts =
        statesNone ? "" : "    experience = " + nestedList(experience, sizes, "") + ";\n";
    sizes.push_back(node.stateCount());
    return fmt::format("\npotential ({})\n{{\n    data = {};\n{}}}\n", family,
                       nestedList(node.probabilities, sizes, ""), counts);
}

} // namespace

Result<Network> parseNet(std::string_view text, Notices &notices, bool chanceOnly)
{
    HUNCH_TRY(const std::vector<Statement> statements,
              parseStatements(text, {.marks = "(),|=", .percentComments = true}));
    NetReader reader;
    HUNCH_CHECK(reader.readAll(statements));
    HUNCH_TRY(Network network, reader.draft.assemble(notices, chanceOnly));
    for (int node = 0; node < std::ssize(reader.realNames); ++node) {
        if (!reader.realNames[node].empty())
            network.nodes[node].name = reader.realNames[node];
    }
    flipVertically(network);
    HUNCH_CHECK(validate(network));
    return network;
}

std::string netText(const Network &network, Notices &notices)
{
    const std::vector<std::string> identifiers =
        asIdentifiers(network.nodeNames(), {"net", "node", "potential", "class", "instance", "discrete",
                                            "continuous", "decision", "utility", "function", "temporal"});
    noteRespelling(network.nodeNames(), identifiers, "NET", notices);
    Network flipped = network;
    flipVertically(flipped);
    std::string text = "net\n{\n    node_size = (120 50);\n";
    if (!network.name.empty())
        text += fmt::format("    name = {};\n", quotedForNetwork(network.name));
    text += "}\n";
    for (int node = 0; node < network.nodeCount(); ++node)
        text += netNode(flipped.nodes[node], identifiers[node]);
    for (int node = 0; node < network.nodeCount(); ++node)
        text += netPotential(network, node, identifiers);
    return text;
}

} // namespace hunch
