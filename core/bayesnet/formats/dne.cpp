// Netica's DNET-1 text format.

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/statements.h"
#include "core/bayesnet/formats/writing.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

constexpr std::size_t longestDneName = 30;
/// Netica has no fixed rows, so they are given this much experience.
constexpr double fixedDneCases = 1e9;

/// How Netica writes an entry that is undefined, or whose row cannot occur.
bool isOpenDneEntry(std::string_view word)
{
    return word == "*" || word.starts_with('@');
}

Result<std::vector<double>> dneNumbers(const Statement &block, std::string_view key)
{
    const Statement *attribute = block.find(key);
    if (!attribute)
        return std::vector<double>();
    std::vector<NetworkToken> tokens(attribute->rest().begin(), attribute->rest().end());
    for (NetworkToken &token : tokens) {
        if (isOpenDneEntry(token.spelling))
            token.spelling = "0";
    }
    return numbersOf(tokens);
}

/// A row in brackets may leave out its last state, which gets what remains.
Result<std::vector<double>> dneProbabilities(const Statement &block, int stateCount)
{
    HUNCH_TRY(const std::vector<double> written, dneNumbers(block, "probs"));
    std::vector<double> numbers;
    std::size_t next = 0;
    int inRow = 0;
    for (const NetworkToken &token : written.empty() ? NetworkTokens() : block.find("probs")->rest()) {
        if (token.kind != NetworkToken::Kind::Mark) {
            numbers.push_back(written[next++]);
            inRow = isOpenDneEntry(token.spelling) ? stateCount : inRow + 1;
        } else if (token.isMark(')') || token.isMark('(')) {
            if (token.isMark(')') && inRow > 0 && inRow == stateCount - 1)
                numbers.push_back(
                    std::max(0.0, 1 - std::accumulate(numbers.end() - inRow, numbers.end(), 0.0)));
            inRow = 0;
        }
    }
    return numbers;
}

/// The levels of a discrete node are its states' values; those of a continuous one bound its intervals.
struct DneLevels {
    std::vector<double> values;
    bool areBounds = false;

    std::optional<int> stateOf(double value) const
    {
        if (!areBounds) {
            const auto found = std::ranges::find(values, value);
            return found == values.end() ? std::nullopt : std::optional(int(found - values.begin()));
        }
        const bool ascending = values.front() <= values.back();
        for (std::size_t state = 0; state + 1 < values.size(); ++state) {
            if (value == values[state] && value == values[state + 1])
                return int(state);
        }
        return int(std::count_if(values.begin() + 1, values.end() - 1,
                                 [&](double level) { return ascending ? level <= value : level > value; }));
    }
};

std::vector<std::string> dneStates(const Statement &block, const DneLevels &levels)
{
    if (block.find("states"))
        return block.texts("states");
    std::vector<std::string> states =
        levels.areBounds ? intervalNames(levels.values) : splitList(exactNumbers(levels.values, ","));
    if (!states.empty())
        return states;
    states = block.texts("statetitles");
    const double count = std::clamp(parseNumber(block.text("numstates")).value_or(0), 0.0, mostStates + 1.0);
    for (int state = int(states.size()); state < int(count); ++state)
        states.push_back(fmt::format("state{}", state));
    return states;
}

Result<std::vector<int>> dneResultingStates(const Statement &block, const Node &node, const DneLevels &levels)
{
    std::vector<int> states;
    for (const std::string &entry : block.texts("functable")) {
        std::optional<int> state = isOpenDneEntry(entry) ? -1 : findName(node.states, entry);
        const bool isIndex = entry.starts_with('#');
        const std::optional<double> number = parseTableNumber(std::string_view(entry).substr(isIndex));
        if (number && isIndex && *number >= 0 && *number < node.stateCount())
            state = int(*number);
        else if (number && !isIndex && !levels.values.empty())
            state = levels.stateOf(*number);
        if (!state || *state >= node.stateCount())
            return fail("Line {}: the function table of \"{}\" holds \"{}\", which is none of its states.",
                        block.line(), node.name, entry);
        states.push_back(*state);
    }
    return states;
}

/// Empty for a node that Hunch can hold.
std::string refusedDneKind(const Statement &block, const DneLevels &levels)
{
    if (const std::string kind = foldCase(block.text("kind")); !kind.empty() && kind != "nature")
        return kind;
    if (levels.areBounds && levels.values.size() < 2)
        return "continuous";
    const std::vector<std::string> delays = block.texts("delays");
    const bool delayed =
        std::ranges::any_of(delays, [](const std::string &delay) { return parseNumber(delay) != 0.0; });
    return delayed ? "dynamic" : "";
}

Result<> readDneNode(const Statement &block, NetworkDraft &draft, Notices &notices)
{
    Node node{.name = block.tokens.size() > 1 ? block.tokens[1].text() : ""};
    if (foldCase(block.text("kind")) == "constant")
        return {};
    DneLevels levels{.areBounds = foldCase(block.text("discrete")) == "false"};
    HUNCH_TRY(levels.values, dneNumbers(block, "levels"));
    if (const std::string kind = refusedDneKind(block, levels); !kind.empty()) {
        draft.refuse(node.name, kind, dneStates(block, levels));
        return {};
    }
    node.states = dneStates(block, levels);
    if (levels.areBounds && std::ranges::is_sorted(levels.values))
        node.bounds = levels.values;
    else if (levels.areBounds)
        notices.push_back(
            fmt::format("The levels of \"{}\" descend, so they were not kept as cut points.", node.name));
    node.label = block.text("title") == node.name ? "" : block.text("title");
    node.note = block.text("comment");
    if (const Statement *visual = block.find("visual")) {
        if (const auto centre = visual->numbers("center"); centre && centre->size() == 2)
            node.position = NodePosition{centre->front(), centre->back()};
    }

    TableDraft table{.line = block.line(), .parents = block.texts("parents")};
    HUNCH_TRY(table.numbers, dneProbabilities(block, node.stateCount()));
    HUNCH_TRY(table.counts, dneNumbers(block, "numcases"));
    std::ranges::replace(table.counts, fixedDneCases, fixedConfidence);
    HUNCH_TRY(table.resultingStates, dneResultingStates(block, node, levels));
    if (table.numbers.empty() && table.resultingStates.empty() && !block.text("equation").empty())
        return fail("Line {}: the table of \"{}\" is given only by an equation. In Netica, choose \"Equation "
                    "to Table\" and save again.",
                    block.line(), node.name);
    HUNCH_CHECK(draft.addTable(node.name, std::move(table)));
    draft.addNode(std::move(node), block.line());
    return {};
}

/// What Netica's names and its encoding cannot hold goes into a user field, as JSON in ASCII.
std::vector<std::string> textsOfNode(const Node &node)
{
    std::vector<std::string> texts{node.name, node.label, node.note, node.column};
    texts.insert(texts.end(), node.states.begin(), node.states.end());
    return texts;
}

void restoreDneTexts(const Statement &block, Node &node)
{
    const Statement *user = block.find("user");
    const Result<Json> json = parseJson(user ? user->text("hunch_texts") : "");
    if (!json || !json->is_array() || json->size() != textsOfNode(node).size() ||
        !std::all_of(json->begin(), json->end(), [](const Json &text) { return text.is_string(); }))
        return;
    auto text = json->begin();
    for (std::string *own : {&node.name, &node.label, &node.note, &node.column})
        (text++)->get_to(*own);
    for (std::string &state : node.states)
        (text++)->get_to(state);
}

std::string dneString(const std::string &text)
{
    return quotedForNetwork(inAscii(text));
}

std::string dneNode(const Network &network, int index, const std::vector<std::string> &identifiers)
{
    const Node &node = network.nodes[index];
    const std::vector<std::string> states = asIdentifiers(node.states, {}, longestDneName);
    std::string text = fmt::format("\nnode {} {{\n", identifiers[index]);
    const auto add = [&](std::string_view key, const std::string &value) {
        text += fmt::format("    {} = {};\n", key, value);
    };
    const auto addList = [&](std::string_view key, const std::vector<std::string> &items) {
        add(key, "(" + joinList(items) + ")");
    };
    add("kind", "NATURE");
    add("discrete", node.bounds.empty() ? "TRUE" : "FALSE");
    add("chance", "CHANCE");
    addList("states", states);
    if (states != node.states)
        addList("statetitles", transformed(node.states, dneString));
    if (!node.bounds.empty())
        addList(
            "levels", transformed(node.bounds, [](double bound) -> std::string {
                return std::isfinite(bound) ? fmt::format("{}", bound) : bound < 0 ? "-INFINITY" : "INFINITY";
            }));
    addList("parents", transformed(node.parents, [&](int parent) { return identifiers[parent]; }));
    const std::vector<int> parentSizes =
        transformed(node.parents, [&](int parent) { return network.nodes[parent].stateCount(); });
    std::vector<int> sizes = parentSizes;
    sizes.push_back(node.stateCount());
    add("probs", nestedList(node.probabilities, sizes, ","));
    std::vector<double> cases = node.confidence;
    std::ranges::replace(cases, fixedConfidence, fixedDneCases);
    if (!node.confidenceAssumed || std::ranges::count(cases, defaultConfidence) != node.rowCount())
        add("numcases", node.parents.empty() ? exactNumbers(cases) : nestedList(cases, parentSizes, ","));
    add("title", dneString(node.label.empty() ? node.name : node.label));
    if (!node.note.empty())
        add("comment", dneString(node.note));
    if (textsOfNode(node) != textsOfNode({.name = identifiers[index],
                                          .label = inAscii(node.label),
                                          .states = states,
                                          .note = inAscii(node.note)}))
        text += fmt::format(
            "    user U1 {{\n        Hunch_texts = {};\n    }};\n",
            quotedForNetwork(Json(textsOfNode(node)).dump(-1, ' ', true, Json::error_handler_t::replace)));
    if (node.position)
        text += fmt::format("    visual V1 {{\n        center = ({:.0f}, {:.0f});\n    }};\n",
                            node.position->x, node.position->y);
    return text + "};\n";
}

} // namespace

Result<Network> parseDne(std::string_view text, Notices &notices, bool chanceOnly)
{
    HUNCH_TRY(const std::vector<Statement> statements, parseStatements(text, {.marks = "(),="}));
    const auto net = std::ranges::find_if(
        statements, [](const Statement &statement) { return statement.startsWith("bnet"); });
    if (net == statements.end())
        return fail("The file holds no \"bnet\".");
    NetworkDraft draft;
    draft.name = net->find("title") ? net->text("title") : joinList(textsOf(net->rest()), " ");
    for (const Statement &block : net->body) {
        if (block.startsWith("define"))
            return fail("Line {}: nodes that inherit from a definition cannot be read. Open the file in "
                        "Netica and save it again.",
                        block.line());
        if (block.startsWith("node") || block.startsWith("param"))
            HUNCH_CHECK(readDneNode(block, draft, notices));
    }
    HUNCH_TRY(Network network, draft.assemble(notices, chanceOnly));
    const NameIndex names(network.nodeNames(), Likeness::Exact);
    for (const Statement &block : net->body) {
        if (const auto node = block.startsWith("node") && block.tokens.size() > 1
                                  ? names.find(block.tokens[1].text())
                                  : std::nullopt)
            restoreDneTexts(block, network.nodes[*node]);
    }
    HUNCH_CHECK(validate(network));
    return network;
}

std::string dneText(const Network &network, Notices &notices)
{
    const std::vector<std::string> identifiers = asIdentifiers(network.nodeNames(), {}, longestDneName);
    noteRespelling(network.nodeNames(), identifiers, "DNE", notices);
    const std::string name = network.name.empty() ? "Network" : network.name;
    std::string text = fmt::format(
        "// ~->[DNET-1]->~\n\nbnet {} {{\ntitle = {};\n\nvisual V1 {{\n    defdispform = BELIEFBARS;\n}};\n",
        asIdentifiers({name}, {}, longestDneName).front(), dneString(name));
    for (const int node : parentsFirst(network).value_or(std::vector<int>()))
        text += dneNode(network, node, identifiers);
    return text + "};\n";
}

} // namespace hunch
