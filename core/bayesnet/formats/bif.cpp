// The Bayesian Interchange Format 0.15, as JavaBayes and bnlearn write it.

#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/statements.h"
#include "core/bayesnet/formats/writing.h"

#include <algorithm>

namespace hunch {

namespace {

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
        if (!property.startsWith("property") || node.position)
            continue;
        std::string text;
        for (const NetworkToken &token : property.rest())
            text += token.spelling;
        node.position = positionInProperty(text);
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

/// bnlearn's dialect has no quotation marks, so they are written only where they are needed.
std::string bifName(const std::string &name)
{
    const bool plain = !name.empty() && name.find("//") == name.npos && name.find("/*") == name.npos &&
                       std::ranges::none_of(name, [](unsigned char letter) {
                           return letter <= ' ' ||
                                  std::string_view("{}(),;|\"").find(char(letter)) != std::string_view::npos;
                       });
    return plain ? name : quotedForNetwork(name);
}

std::string bifList(std::vector<std::string> names)
{
    std::ranges::transform(names, names.begin(), bifName);
    return joinList(names);
}

std::string bifTable(const Network &network, int index)
{
    const Node &node = network.nodes[index];
    if (node.parents.empty())
        return fmt::format("probability ( {} ) {{\n  table {};\n}}\n", bifName(node.name),
                           exactNumbers(node.row(0), ", "));
    std::vector<std::string> names = parentNamesOf(network, node);
    std::string text = fmt::format("probability ( {} | {} ) {{\n", bifName(node.name), bifList(names));
    for (int row = 0; row < node.rowCount(); ++row) {
        const std::vector<int> states = parentStatesOfRow(network, index, row);
        for (std::size_t i = 0; i < states.size(); ++i)
            names[i] = network.nodes[node.parents[i]].states[states[i]];
        text += fmt::format("  ({}) {};\n", bifList(names), exactNumbers(node.row(row), ", "));
    }
    return text + "}\n";
}

} // namespace

Result<Network> parseBif(std::string_view text, Notices &notices)
{
    HUNCH_TRY(const std::vector<Statement> statements, parseStatements(text, {.marks = "(),|"}));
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
    return draft.assemble(notices);
}

std::string bifText(const Network &network)
{
    std::string text =
        fmt::format("network {} {{\n}}\n", bifName(network.name.empty() ? "unknown" : network.name));
    for (const Node &node : network.nodes) {
        text += fmt::format("variable {} {{\n  type discrete [ {} ] {{ {} }};\n", bifName(node.name),
                            node.stateCount(), bifList(node.states));
        if (node.position)
            text += fmt::format("  property {};\n", positionProperty(*node.position));
        text += "}\n";
    }
    for (int node = 0; node < network.nodeCount(); ++node)
        text += bifTable(network, node);
    return text;
}

} // namespace hunch
