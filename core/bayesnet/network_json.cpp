#include "core/bayesnet/network_json.h"

#include "core/base/json.h"

#include <cmath>
#include <unordered_map>

namespace hunch {

namespace {

/// JSON has no infinity, so it is written as a word, with a minus sign where it is negative.
Json numbersOrWord(const std::vector<double> &numbers, const std::string &word)
{
    Json list = Json::array();
    for (const double number : numbers)
        list.push_back(std::isfinite(number) ? Json(number) : Json(number > 0 ? word : "-" + word));
    return list;
}

std::vector<double> numbersOrWordFrom(const Json &list, const std::string &word)
{
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<double> numbers;
    for (const Json &item : list.get_ref<const Json::array_t &>()) {
        const bool infinite = item.is_string() && (item == word || item == "-" + word);
        numbers.push_back(!infinite ? item.get<double>() : item == word ? infinity : -infinity);
    }
    return numbers;
}

Json nodeToJson(const Network &network, const Node &node)
{
    Json json = {{"name", node.name}};
    for (const auto &[key, text] :
         {std::pair{"label", &node.label}, {"column", &node.column}, {"note", &node.note}}) {
        if (!text->empty())
            json[key] = *text;
    }
    json["states"] = node.states;
    if (!node.bounds.empty())
        json["bounds"] = numbersOrWord(node.bounds, "infinity");
    if (node.boundsFromCases)
        json["boundsFromCases"] = true;
    json["parents"] = Json::array();
    for (const int parent : node.parents)
        json["parents"].push_back(network.nodes[parent].name);
    json["probabilities"] = node.probabilities;
    json["confidence"] = numbersOrWord(node.confidence, "fixed");
    if (node.confidenceAssumed)
        json["confidenceAssumed"] = true;
    if (!node.unfilledRows.empty())
        json["unfilledRows"] = node.unfilledRows;
    if (const auto &causes = node.noisyMax)
        json["noisyMax"] = {{"effects", causes->effects},
                            {"leak", causes->leak},
                            {"firstStateIsSevere", causes->firstStateIsSevere}};
    if (const auto &stated = node.asStated)
        json["asStated"] = {{"parents", stated->parents},
                            {"probabilities", stated->probabilities},
                            {"confidence", numbersOrWord(stated->confidence, "fixed")},
                            {"changedRows", stated->changedRows}};
    if (node.position)
        json["position"] = {node.position->x, node.position->y};
    return json;
}

/// All but the parents.
Node nodeFromJson(const Json &json)
{
    Node node;
    json.at("name").get_to(node.name);
    node.label = json.value("label", "");
    node.column = json.value("column", "");
    node.note = json.value("note", "");
    json.at("states").get_to(node.states);
    node.bounds = numbersOrWordFrom(json.value("bounds", Json::array()), "infinity");
    node.boundsFromCases = json.value("boundsFromCases", false);
    json.at("probabilities").get_to(node.probabilities);
    node.confidence = numbersOrWordFrom(json.at("confidence"), "fixed");
    node.confidenceAssumed = json.value("confidenceAssumed", false);
    node.unfilledRows = json.value("unfilledRows", std::vector<int>());
    if (const auto causes = json.find("noisyMax"); causes != json.end())
        node.noisyMax = NoisyMax{causes->at("effects"), causes->at("leak"), causes->at("firstStateIsSevere")};
    if (const auto stated = json.find("asStated"); stated != json.end())
        node.asStated =
            StatedTable{stated->at("parents"), stated->at("probabilities"),
                        numbersOrWordFrom(stated->at("confidence"), "fixed"), stated->at("changedRows")};
    if (const auto position = json.find("position"); position != json.end())
        node.position = NodePosition{position->at(0), position->at(1)};
    return node;
}

} // namespace

Json toJson(const Network &network)
{
    Json json = {{"name", network.name}};
    if (!network.outcome.empty())
        json["outcome"] = network.outcome;
    Json &nodes = json["nodes"] = Json::array();
    for (const Node &node : network.nodes)
        nodes.push_back(nodeToJson(network, node));
    return json;
}

Result<Network> networkFromJson(const Json &json)
{
    Network network;
    network.name = json.value("name", "");
    network.outcome = json.value("outcome", "");
    const Json::array_t &nodes = json.at("nodes").get_ref<const Json::array_t &>();
    std::unordered_map<std::string, int> indices;
    for (const Json &node : nodes) {
        network.nodes.push_back(nodeFromJson(node));
        indices.emplace(network.nodes.back().name, network.nodeCount() - 1);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const std::string &parent : nodes[i].value("parents", std::vector<std::string>())) {
            const auto found = indices.find(parent);
            if (found == indices.end())
                return fail("Node \"{}\" has the parent \"{}\", which is not in the network.",
                            network.nodes[i].name, parent);
            network.nodes[i].parents.push_back(found->second);
        }
    }
    HUNCH_CHECK(validate(network));
    return network;
}

} // namespace hunch
