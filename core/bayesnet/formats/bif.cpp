// The Bayesian Interchange Format 0.15, as JavaBayes and bnlearn write it.

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/statements.h"
#include "core/bayesnet/formats/writing.h"
#include "core/bayesnet/validation.h"
#include "core/table/written_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace hunch {

namespace {

constexpr std::string_view bifNameProperty = "Hunch_name_";

NetworkTokens::iterator findBifMark(NetworkTokens tokens, char mark)
{
    return std::ranges::find_if(tokens, [mark](const NetworkToken &token) { return token.isMark(mark); });
}

/// Commas are optional. Where a list has them, a name may be several words.
std::vector<std::string> bifNames(NetworkTokens tokens)
{
    const bool hasCommas = findBifMark(tokens, ',') != tokens.end();
    std::vector<std::string> names;
    const NetworkToken *first = nullptr;
    for (const NetworkToken &token : tokens) {
        if (token.isMark(',')) {
            first = nullptr;
        } else if (first && hasCommas && token.kind != NetworkToken::Kind::Quoted) {
            names.back().assign(first->spelling.begin(), token.spelling.end());
        } else {
            names.push_back(token.text());
            first = token.kind == NetworkToken::Kind::Quoted ? nullptr : &token;
        }
    }
    return names;
}

void readBifVariable(const Statement &variable, NetworkDraft &draft)
{
    Node node{.name = joinList(textsOf(variable.rest()), " ")};
    const Statement *type = variable.find("type");
    if (type && !type->rest().empty() && type->rest().front().isKeyword("continuous")) {
        draft.refuse(node.name, "continuous");
        return;
    }
    if (type && !type->body.empty())
        node.states = bifNames(type->body.front().tokens);
    for (const Statement &property : variable.body) {
        if (property.startsWith("property") && !node.position)
            node.position = positionInProperty(property.tokens.back().spelling);
    }
    draft.addNode(std::move(node), variable.line());
}

Result<> readBifEntry(const Statement &entry, TableDraft &table)
{
    const NetworkTokens tokens = entry.tokens;
    if (entry.startsWith("table")) {
        HUNCH_TRY(table.numbers, numbersOf(entry.rest()));
    } else if (entry.startsWith("default")) {
        HUNCH_TRY(table.defaultRow, numbersOf(entry.rest()));
    } else if (tokens.front().isMark('(')) {
        const auto close = std::find_if(tokens.rbegin(), tokens.rend(),
                                        [](const NetworkToken &token) { return token.isMark(')'); });
        if (close == tokens.rend())
            return fail("Line {}: a bracket is never closed.", entry.line());
        HUNCH_TRY(std::vector<double> numbers, numbersOf({close.base(), tokens.end()}));
        table.namedRows.push_back({bifNames({tokens.begin() + 1, close.base() - 1}), std::move(numbers)});
    } else if (!entry.startsWith("property")) {
        return fail("Line {}: \"{}\" stands where a row of a table should.", entry.line(),
                    tokens.front().spelling);
    }
    return {};
}

Result<> readBifProbability(const Statement &probability, NetworkDraft &draft)
{
    NetworkTokens family = probability.rest();
    if (family.size() < 3 || !family.front().isMark('(') || !family.back().isMark(')') ||
        family[1].kind == NetworkToken::Kind::Mark)
        return fail("Line {}: \"probability\" should be followed by a node and its parents in brackets.",
                    probability.line());
    family = family.subspan(1, family.size() - 2);
    const auto bar = findBifMark(family, '|');
    const auto firstParent = bar == family.end() ? family.begin() + 1 : bar + 1;
    TableDraft table{.line = probability.line(),
                     .parents = bifNames({firstParent, family.end()}),
                     .ownStateSlowest = true};
    for (const Statement &entry : probability.body)
        HUNCH_CHECK(readBifEntry(entry, table));
    return draft.addTable(joinList(textsOf({family.begin(), firstParent}), " "), std::move(table));
}

/// pyAgrum and bnlearn take only plain identifiers, and for states whole numbers too.
Network withBifNames(Network network)
{
    const std::vector<std::string> keywords{"network", "variable", "probability", "property",
                                            "type",    "discrete", "default",     "table"};
    const std::vector<std::string> names = asIdentifiers(network.nodeNames(), keywords);
    for (int index = 0; index < network.nodeCount(); ++index) {
        Node &node = network.nodes[index];
        node.name = names[index];
        const auto isWhole = [](const std::string &state) {
            return std::ranges::all_of(state, isAsciiDigit);
        };
        if (!std::ranges::all_of(node.states, isWhole))
            node.states = asIdentifiers(node.states, keywords);
    }
    return network;
}

/// In hexadecimal, since other programs end a property at its first semicolon.
std::string realNameProperty(std::size_t index, const std::string &name, const std::string &identifier)
{
    const std::span bytes(reinterpret_cast<const unsigned char *>(name.data()), name.size());
    return name == identifier
               ? ""
               : fmt::format("  property {}{} = \"{:02x}\";\n", bifNameProperty, index, fmt::join(bytes, ""));
}

/// The node's own name has the index 0, and its states follow.
void restoreBifNames(const Statement &variable, Node &node)
{
    for (const Statement &property : variable.body) {
        const std::string_view text = property.tokens.back().spelling;
        if (!property.startsWith("property") || !text.starts_with(bifNameProperty))
            continue;
        std::size_t index = 0;
        std::from_chars(text.data() + bifNameProperty.size(), text.data() + text.size(), index);
        std::string name;
        for (std::size_t at = text.find('"') + 1; at > 0 && at + 2 < text.size(); at += 2) {
            unsigned char byte = '?';
            std::from_chars(text.data() + at, text.data() + at + 2, byte, 16);
            name += char(byte);
        }
        if (index <= node.states.size() && decodeText(name))
            (index == 0 ? node.name : node.states[index - 1]) = name;
    }
}

std::string bifTable(const Network &network, int index)
{
    const Node &node = network.nodes[index];
    if (node.parents.empty())
        return fmt::format("probability ( {} ) {{\n  table {};\n}}\n", node.name,
                           exactNumbers(node.row(0), ", "));
    std::vector<std::string> names = parentNamesOf(network, node);
    std::string text = fmt::format("probability ( {} | {} ) {{\n", node.name, joinList(names));
    for (int row = 0; row < node.rowCount(); ++row) {
        const std::vector<int> states = parentStatesOfRow(network, index, row);
        for (std::size_t i = 0; i < states.size(); ++i)
            names[i] = network.nodes[node.parents[i]].states[states[i]];
        text += fmt::format("  ({}) {};\n", joinList(names), exactNumbers(node.row(row), ", "));
    }
    return text + "}\n";
}

} // namespace

Result<Network> parseBif(std::string_view text, Notices &notices)
{
    HUNCH_TRY(const std::vector<Statement> statements,
              parseStatements(text, {.marks = "(),|", .freeProperties = true}));
    NetworkDraft draft;
    for (const Statement &statement : statements) {
        if (statement.startsWith("network"))
            draft.name = joinList(textsOf(statement.rest()), " ");
        else if (statement.startsWith("variable"))
            readBifVariable(statement, draft);
        else if (statement.startsWith("probability"))
            HUNCH_CHECK(readBifProbability(statement, draft));
        else
            return fail("Line {}: \"{}\" stands where \"variable\" or \"probability\" should.",
                        statement.line(), statement.tokens.front().spelling);
    }
    HUNCH_TRY(Network network, draft.assemble(notices));
    auto node = network.nodes.begin();
    for (const Statement &statement : statements) {
        if (statement.startsWith("variable"))
            restoreBifNames(statement, *node++);
    }
    HUNCH_CHECK(validate(network));
    return network;
}

std::string bifText(const Network &real, Notices &notices)
{
    const Network network = withBifNames(real);
    std::string text =
        fmt::format("network {} {{\n}}\n",
                    asIdentifiers({real.name.empty() ? "unknown" : real.name}, {"network"}).front());
    std::vector<std::string> names;
    std::vector<std::string> identifiers;
    for (int index = 0; index < network.nodeCount(); ++index) {
        const Node &node = network.nodes[index];
        text += fmt::format("variable {} {{\n  type discrete [ {} ] {{ {} }};\n", node.name,
                            node.stateCount(), joinList(node.states));
        if (node.position)
            text += fmt::format("  property {};\n", positionProperty(*node.position));
        if (const std::string remark = remarkOnCases(node); !remark.empty())
            text += fmt::format("  property Hunch_note = \"{}\";\n", remark);
        for (int i = 0; i <= node.stateCount(); ++i) {
            names.push_back(i == 0 ? real.nodes[index].name : real.nodes[index].states[i - 1]);
            identifiers.push_back(i == 0 ? node.name : node.states[i - 1]);
            text += realNameProperty(i, names.back(), identifiers.back());
        }
        text += "}\n";
    }
    for (int node = 0; node < network.nodeCount(); ++node)
        text += bifTable(network, node);
    noteRespelling(names, identifiers, "BIF", notices);
    return text;
}

} // namespace hunch
