// XMLBIF 0.3, and JavaBayes's 0.2 with its VALUE and PROBABILITY elements and its other order of numbers.

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/draft.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/writing.h"
#include "core/bayesnet/formats/xml.h"

namespace hunch {

namespace {

std::vector<std::string> xmlBifTexts(pugi::xml_node parent, std::string_view name)
{
    return transformed(childrenNamed(parent, name), xmlTextOf);
}

void readXmlBifVariable(const NetworkXml &xml, pugi::xml_node variable, NetworkDraft &draft)
{
    Node node{.name = xmlTextOf(childNamed(variable, "name"))};
    node.states = xmlBifTexts(variable, childNamed(variable, "outcome") ? "outcome" : "value");
    for (const std::string &type :
         {std::string(variable.attribute("TYPE").value()), std::string(variable.attribute("type").value()),
          xmlTextOf(childNamed(variable, "type"))}) {
        if (const std::string kind = foldCase(type);
            !kind.empty() && kind != "nature" && kind != "chance" && kind != "discrete") {
            draft.refuse(node.name, kind, node.states);
            return;
        }
    }
    for (const std::string &property : xmlBifTexts(variable, "property")) {
        if (!node.position)
            node.position = positionInProperty(property);
    }
    draft.addNode(std::move(node), xml.lineOf(variable));
}

Result<> readXmlBifTable(const NetworkXml &xml, pugi::xml_node element, bool ownStateSlowest,
                         NetworkDraft &draft)
{
    TableDraft table{.line = xml.lineOf(element),
                     .parents = xmlBifTexts(element, "given"),
                     .ownStateSlowest = ownStateSlowest};
    HUNCH_TRY(table.numbers, xml.numbersIn(childNamed(element, "table")));
    HUNCH_TRY(table.defaultRow, xml.numbersIn(childNamed(childNamed(element, "default"), "table")));
    for (const pugi::xml_node entry : childrenNamed(element, "entry")) {
        HUNCH_TRY(std::vector<double> numbers, xml.numbersIn(childNamed(entry, "table")));
        table.namedRows.push_back({xmlBifTexts(entry, "value"), std::move(numbers)});
    }
    return draft.addTable(xmlTextOf(childNamed(element, "for")), std::move(table));
}

} // namespace

Result<Network> parseXmlBif(std::string_view text, Notices &notices, bool chanceOnly)
{
    NetworkXml xml;
    HUNCH_CHECK(xml.load(text));
    const std::vector<pugi::xml_node> networks = childrenNamed(xml.root(), "network");
    if (networks.empty())
        return fail("This XML is neither XMLBIF nor GeNIe's XDSL: its <{}> holds no <NETWORK>.",
                    xml.root().name());
    if (networks.size() > 1)
        notices.push_back(
            fmt::format("The file holds {} networks; only the first was read.", networks.size()));
    NetworkDraft draft;
    draft.name = xmlTextOf(childNamed(networks.front(), "name"));
    for (const pugi::xml_node variable : childrenNamed(networks.front(), "variable"))
        readXmlBifVariable(xml, variable, draft);
    for (const std::string_view name : {"definition", "probability"}) {
        for (const pugi::xml_node table : childrenNamed(networks.front(), name))
            HUNCH_CHECK(readXmlBifTable(xml, table, name == "probability", draft));
    }
    return draft.assemble(notices, chanceOnly);
}

std::string xmlBifText(const Network &network)
{
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("BIF");
    root.append_attribute("VERSION") = "0.3";
    pugi::xml_node net = root.append_child("NETWORK");
    appendXmlText(net, "NAME", network.name.empty() ? "unknown" : network.name);
    for (const Node &node : network.nodes) {
        pugi::xml_node variable = net.append_child("VARIABLE");
        variable.append_attribute("TYPE") = "nature";
        appendXmlText(variable, "NAME", node.name);
        for (const std::string &state : node.states)
            appendXmlText(variable, "OUTCOME", state);
        if (node.position)
            appendXmlText(variable, "PROPERTY", positionProperty(*node.position));
        if (const std::string remark = remarkOnCases(node); !remark.empty())
            appendXmlText(variable, "PROPERTY", "Hunch_note = " + remark);
    }
    for (const Node &node : network.nodes) {
        const pugi::xml_node definition = net.append_child("DEFINITION");
        appendXmlText(definition, "FOR", node.name);
        for (const int parent : node.parents)
            appendXmlText(definition, "GIVEN", network.nodes[parent].name);
        appendXmlText(definition, "TABLE", exactNumbers(node.probabilities));
    }
    return xmlDocumentText(document);
}

} // namespace hunch
