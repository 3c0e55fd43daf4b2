#include "core/bayesnet/network_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/writing.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// In lower case, past any comments.
std::string firstWordOfNetwork(std::string_view text)
{
    text = trimmed(text);
    while (text.starts_with("//") || text.starts_with('%') || text.starts_with("/*")) {
        const bool isBlock = text.starts_with("/*");
        const std::size_t end = isBlock ? text.find("*/", 2) : text.find_first_of("\r\n");
        text = end == std::string_view::npos ? "" : trimmed(text.substr(end + 1 + isBlock));
    }
    constexpr std::size_t longestKeyword = 12;
    return foldCase(text.substr(0, std::min(longestKeyword, text.find_first_of(" \t\r\n{\"("))));
}

/// XML declares its encoding, and Netica writes Windows text. Otherwise it is UTF-8.
std::string encodingOfNetwork(std::string_view bytes)
{
    const std::string_view firstLine = bytes.substr(0, bytes.find_first_of(">\n"));
    if (bytes.starts_with("// ~->[DNET-"))
        return "windows-1252";
    const std::size_t open = firstLine.find_first_of("\"'", firstLine.find("encoding"));
    if (!firstLine.starts_with("<?xml") || open == std::string_view::npos)
        return {};
    const std::string declared(
        firstLine.substr(open + 1, firstLine.find(firstLine[open], open + 1) - open - 1));
    return foldCase(declared) == "us-ascii" ? "" : declared;
}

void noteWhatIsLost(const Network &network, const NetworkFileType &type, Notices &notices)
{
    const auto anyNode = [&](const auto &has) { return std::ranges::any_of(network.nodes, has); };
    if (type.format == NetworkFormat::Dot) {
        notices.emplace_back("DOT holds the drawing only: no states, probabilities or counts.");
        return;
    }
    if (anyNode([](const Node &node) { return node.asStated || node.boundsFromCases; }))
        notices.emplace_back(
            "Parts of this network were taken from the cases, which the file can only say in "
            "a note on each such node. Scored on the same cases, it will look better than it is.");
    if (type.format == NetworkFormat::Net || type.format == NetworkFormat::Dne)
        return;
    if (anyNode([](const Node &node) {
            return std::ranges::count(node.confidence, defaultConfidence) != node.rowCount();
        }))
        notices.push_back(fmt::format("{} cannot hold the counts: it keeps the probabilities, but not how "
                                      "sure each row is. A .net file keeps both.",
                                      type.title));
    std::vector<std::string> lost;
    if (anyNode([](const Node &node) { return !node.bounds.empty(); }))
        lost.emplace_back("cut points");
    if (anyNode([](const Node &node) { return !node.column.empty(); }))
        lost.emplace_back("bindings to columns");
    if (type.format != NetworkFormat::Xdsl &&
        anyNode([](const Node &node) { return !node.label.empty() || !node.note.empty(); }))
        lost.emplace_back("labels and notes");
    if (!lost.empty())
        notices.push_back(fmt::format("{} leaves out the {}. A .net file keeps them.", type.title,
                                      joinList(lost, ", the ")));
}

/// Other tools cannot scroll to a negative position, nor to the part of a box that lies there.
void moveOntoSheet(Network &network)
{
    constexpr NodePosition leastCentre{51, 21};
    constexpr NodePosition roomyCentre{120, 80};
    NodePosition least{HUGE_VAL, HUGE_VAL};
    for (const Node &node : network.nodes) {
        if (node.position)
            least = {std::min(least.x, node.position->x), std::min(least.y, node.position->y)};
    }
    for (Node &node : network.nodes) {
        if (node.position && (least.x < leastCentre.x || least.y < leastCentre.y))
            node.position = {node.position->x - least.x + roomyCentre.x,
                             node.position->y - least.y + roomyCentre.y};
    }
}

} // namespace

const std::vector<NetworkFileType> &networkFileTypes()
{
    static const std::vector<NetworkFileType> types{
        {NetworkFormat::Net, "Hugin NET", {"net", "hugin"}},
        {NetworkFormat::Bif, "BIF", {"bif"}},
        {NetworkFormat::XmlBif, "XMLBIF", {"xml", "xmlbif", "xbif", "bifxml", "xml03"}},
        {NetworkFormat::Xdsl, "GeNIe XDSL", {"xdsl"}},
        {NetworkFormat::Dne, "Netica DNE", {"dne", "dnet"}},
        {NetworkFormat::Dot, "Graphviz DOT", {"dot", "gv"}, false}};
    return types;
}

Result<Network> parseNetwork(std::string_view text, Notices &notices, bool chanceOnly)
{
    const std::string word = firstWordOfNetwork(text);
    if (word.starts_with('<'))
        return text.find("<smile") != std::string_view::npos ? parseXdsl(text, notices, chanceOnly)
                                                             : parseXmlBif(text, notices, chanceOnly);
    if (word == "network" || word == "variable" || word == "probability")
        return parseBif(text, notices);
    if (word == "bnet")
        return parseDne(text, notices, chanceOnly);
    for (const std::string_view keyword :
         {"net", "class", "node", "discrete", "continuous", "decision", "utility"}) {
        if (word == keyword)
            return parseNet(text, notices, chanceOnly);
    }
    if (word.empty())
        return fail("The file is empty.");
    return fail("This is not a network that Hunch can read. Save it as BIF, XMLBIF, Hugin NET, GeNIe XDSL or "
                "Netica DNE.");
}

Result<Network> readNetwork(const Path &file, Notices &notices, const std::string &encoding, bool chanceOnly)
{
    HUNCH_TRY(const std::string bytes, readBytes(file, largestNetworkBytes));
    if (fileType(file) == "neta" || fileType(file) == "hkb")
        return fail("{}: this binary format cannot be read. Save the network as .dne or .net.",
                    file.string());
    auto network =
        decodeText(bytes, encoding.empty() ? encodingOfNetwork(bytes) : encoding)
            .and_then([&](const std::string &text) { return parseNetwork(text, notices, chanceOnly); });
    if (!network)
        return failAt(file.string(), network.error());
    return network;
}

Result<std::string> networkText(Network network, NetworkFormat format, Notices &notices)
{
    HUNCH_CHECK(validate(network));
    if (network.nodes.empty())
        return fail("The network has no node to write.");
    const NetworkFileType &type = *std::ranges::find(networkFileTypes(), format, &NetworkFileType::format);
    moveOntoSheet(network);
    noteWhatIsLost(network, type, notices);
    for (Node &node : network.nodes) {
        if (const std::string remark = remarkOnCases(node); node.note.find(remark) == std::string::npos)
            node.note += (node.note.empty() ? "" : "\n") + remark;
    }
    switch (format) {
    case NetworkFormat::Bif:
        return bifText(network, notices);
    case NetworkFormat::XmlBif:
        return xmlBifText(network);
    case NetworkFormat::Net:
        return netText(network, notices);
    case NetworkFormat::Xdsl:
        return xdslText(network, notices);
    case NetworkFormat::Dot:
        return dotText(network);
    case NetworkFormat::Dne:
        break;
    }
    return dneText(network, notices);
}

Result<> writeNetwork(const Network &network, const Path &file, Notices &notices)
{
    const auto type = std::ranges::find_if(networkFileTypes(), [&](const NetworkFileType &candidate) {
        return std::ranges::count(candidate.endings, fileType(file)) > 0;
    });
    if (type == networkFileTypes().end())
        return failUsage("{}: end the name in .net, .dne, .bif, .xml, .xdsl or .dot to choose a format.",
                         file.string());
    HUNCH_TRY(const std::string text, networkText(network, type->format, notices));
    return writeFile(file, text);
}

} // namespace hunch
