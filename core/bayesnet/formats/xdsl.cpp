// GeNIe's and SMILE's XDSL.

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/writing.h"
#include "core/bayesnet/formats/xml.h"

#include <algorithm>

namespace hunch {

namespace {

// User properties in which Hunch keeps the names that are not identifiers.
constexpr const char *xdslNameProperty = "Hunch_name";

std::string xdslStateProperty(std::size_t state)
{
    return fmt::format("Hunch_state_{}", state);
}

/// Empty for a node that Hunch can hold.
std::string refusedXdslKind(pugi::xml_node element)
{
    const std::string_view kind = element.name();
    if (element.attribute("dynamic"))
        return "dynamic";
    if (kind == "cpt" || kind == "deterministic" || kind == "noisymax")
        return {};
    return std::string(kind == "equation" ? "continuous" : kind == "mau" ? "utility" : kind);
}

Result<> readXdslNode(const NetworkXml &xml, pugi::xml_node element, NetworkDraft &draft)
{
    Node node{.name = element.attribute("id").value()};
    for (const pugi::xml_node state : element.children("state")) {
        const std::string id = state.attribute("id").value();
        node.states.push_back(id.empty() ? fmt::format("State{}", node.states.size()) : id);
    }
    if (const std::string kind = refusedXdslKind(element); !kind.empty()) {
        draft.refuse(node.name, kind, node.states);
        return {};
    }
    TableDraft table{.line = xml.lineOf(element), .parents = wordsIn(element.child("parents"))};
    // That library writes a table with its first parent fastest; GeNIe has the last fastest.
    const pugi::xml_node genie = element.root().child("smile").child("extensions").child("genie");
    if (std::string_view(genie.attribute("app").value()).starts_with("aGrUM"))
        std::ranges::reverse(table.parents);
    const bool isNoisyMax = std::string_view(element.name()) == "noisymax";
    HUNCH_TRY(table.numbers, xml.numbersIn(element.child(isNoisyMax ? "parameters" : "probabilities")));
    if (isNoisyMax) {
        HUNCH_TRY(table.noisyStrengths, xml.numbersIn(element.child("strengths")));
    }
    for (const std::string &name : wordsIn(element.child("resultingstates"))) {
        const std::optional<int> state = findName(node.states, name);
        if (!state)
            return fail("Line {}: \"{}\" results in \"{}\", which is none of its states.", table.line,
                        node.name, name);
        table.resultingStates.push_back(*state);
    }
    HUNCH_CHECK(draft.addTable(node.name, std::move(table)));
    draft.addNode(std::move(node), xml.lineOf(element));
    return {};
}

/// Submodels nest to any depth, so the walk is pugixml's, which needs no stack.
void readXdslLayout(const NetworkXml &xml, pugi::xml_node genie, NetworkDraft &draft)
{
    genie.find_node([&](pugi::xml_node element) {
        Node *node = std::string_view(element.name()) == "node" ? draft.find(element.attribute("id").value())
                                                                : nullptr;
        if (!node)
            return false;
        if (const std::string label = xmlTextOf(element.child("name")); label != node->name)
            node->label = label;
        node->note = xmlTextOf(element.child("comment"));
        if (const auto box = xml.numbersIn(element.child("position")); box && box->size() == 4)
            node->position = NodePosition{((*box)[0] + (*box)[2]) / 2, ((*box)[1] + (*box)[3]) / 2};
        return false;
    });
}

void restoreXdslNames(pugi::xml_node element, Node &node)
{
    const auto restore = [&](const char *property, std::string &name) {
        if (const pugi::xml_node found = element.find_child_by_attribute("property", "id", property))
            name = found.child_value();
    };
    if (!element.child("property"))
        return;
    restore(xdslNameProperty, node.name);
    for (std::size_t state = 0; state < node.states.size(); ++state)
        restore(xdslStateProperty(state).c_str(), node.states[state]);
    if (node.label == node.name)
        node.label.clear();
}

struct XdslWriter {
    const Network &network;
    std::vector<std::string> identifiers = asIdentifiers(network.nodeNames());
    std::vector<std::string> allNames = network.nodeNames();
    std::vector<std::string> allIdentifiers = identifiers;

    static void keepName(pugi::xml_node element, const std::string &property, const std::string &name,
                         const std::string &identifier)
    {
        if (name == identifier)
            return;
        appendXmlText(element, "property", name);
        element.last_child().append_attribute("id") = property.c_str();
    }

    void appendNode(pugi::xml_node nodes, int index)
    {
        const Node &node = network.nodes[index];
        const std::vector<std::string> states = asIdentifiers(node.states);
        allNames.insert(allNames.end(), node.states.begin(), node.states.end());
        allIdentifiers.insert(allIdentifiers.end(), states.begin(), states.end());

        pugi::xml_node element = nodes.append_child("cpt");
        element.append_attribute("id") = identifiers[index].c_str();
        for (const std::string &state : states)
            element.append_child("state").append_attribute("id") = state.c_str();
        std::vector<std::string> words =
            transformed(node.parents, [&](int parent) { return identifiers[parent]; });
        if (!words.empty())
            appendXmlText(element, "parents", joinList(words, " "));

        appendXmlText(element, "probabilities", exactNumbers(node.probabilities));
        keepName(element, xdslNameProperty, node.name, identifiers[index]);
        for (std::size_t state = 0; state < states.size(); ++state)
            keepName(element, xdslStateProperty(state), node.states[state], states[state]);
    }

    /// GeNIe's schema demands the colours, the font and a position.
    void appendLayout(pugi::xml_node genie, int index) const
    {
        const Node &node = network.nodes[index];
        pugi::xml_node element = genie.append_child("node");
        element.append_attribute("id") = identifiers[index].c_str();
        appendXmlText(element, "name", node.label.empty() ? node.name : node.label);
        element.append_child("interior").append_attribute("color") = "ffffff";
        element.append_child("outline").append_attribute("color") = "000000";
        pugi::xml_node font = element.append_child("font");
        font.append_attribute("color") = "000000";
        font.append_attribute("name") = "Arial";
        font.append_attribute("size") = 8;
        const auto [row, column] = std::div(index, 6);
        const auto [x, y] = node.position.value_or(NodePosition{100.0 + 220 * column, 80.0 + 140 * row});
        appendXmlText(element, "position",
                      fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", x - 50, y - 20, x + 50, y + 20));
        if (!node.note.empty())
            appendXmlText(element, "comment", node.note);
    }
};

} // namespace

Result<Network> parseXdsl(std::string_view text, Notices &notices, bool chanceOnly)
{
    NetworkXml xml;
    HUNCH_CHECK(xml.load(text));
    NetworkDraft draft;
    std::vector<pugi::xml_node> elements;
    for (const pugi::xml_node element : xml.root().child("nodes").children()) {
        if (element.type() != pugi::node_element)
            continue;
        HUNCH_CHECK(readXdslNode(xml, element, draft));
        if (refusedXdslKind(element).empty())
            elements.push_back(element);
    }
    const pugi::xml_node genie = xml.root().child("extensions").child("genie");
    draft.name = genie.attribute("name").as_string(xml.root().attribute("id").value());
    readXdslLayout(xml, genie, draft);
    HUNCH_TRY(Network network, draft.assemble(notices, chanceOnly));
    for (int node = 0; node < std::ssize(elements); ++node)
        restoreXdslNames(elements[node], network.nodes[node]);
    HUNCH_CHECK(validate(network));
    return network;
}

std::string xdslText(const Network &network, Notices &notices)
{
    const std::string name = network.name.empty() ? "Network" : network.name;
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("smile");
    root.append_attribute("version") = "1.0";
    root.append_attribute("id") = asIdentifiers({name}).front().c_str();
    const pugi::xml_node nodes = root.append_child("nodes");
    pugi::xml_node genie = root.append_child("extensions").append_child("genie");
    genie.append_attribute("version") = "1.0";
    genie.append_attribute("app") = "Hunch";
    genie.append_attribute("name") = name.c_str();
    XdslWriter writer{network};
    // SMILE needs each parent before its children.
    for (const int node : parentsFirst(network).value_or(std::vector<int>())) {
        writer.appendNode(nodes, node);
        writer.appendLayout(genie, node);
    }
    noteRespelling(writer.allNames, writer.allIdentifiers, "XDSL", notices);
    return xmlDocumentText(document);
}

} // namespace hunch
