#include "core/bayesnet/network_json.h"

#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/base/names.h"

#include <cmath>

namespace hunch {

namespace {

/// JSON has no infinity, so it is written as a word, with a minus sign where it is negative.
struct InfinityForm {
    std::string word;

    Json write(const std::vector<double> &numbers) const
    {
        return transformed(numbers, [&](double number) {
            return std::isfinite(number) ? Json(number) : Json(number > 0 ? word : "-" + word);
        });
    }

    void read(const Json &list, std::vector<double> &numbers) const
    {
        for (const Json &item : list.get_ref<const Json::array_t &>()) {
            const bool infinite = item.is_string() && (item == word || item == "-" + word);
            numbers.push_back(!infinite ? item.get<double>() : item == word ? HUGE_VAL : -HUGE_VAL);
        }
    }
};

/// Parents are saved by name, which takes the whole network. This holds their place among the keys.
struct ParentsForm : PlainForm {
    static void read(const Json &, std::vector<int> &) {}
};

struct PointForm {
    static Json write(const std::optional<NodePosition> &point)
    {
        return point ? Json{point->x, point->y} : Json();
    }
    static void read(const Json &json, std::optional<NodePosition> &point)
    {
        point = {json.at(0), json.at(1)};
    }
};

} // namespace

HUNCH_JSON_KEYS(NoisyMax, JsonKey("effects", &T::effects, Needed), JsonKey("leak", &T::leak, Needed),
                JsonKey("firstStateIsSevere", &T::firstStateIsSevere, Needed))
HUNCH_JSON_WORDS(RankingRule, std::array{"mean", "lowest", "highest", "interpolated"})
HUNCH_JSON_KEYS(Ranking, JsonKey("rule", &T::rule), JsonKey("weights", &T::weights),
                JsonKey("spread", &T::spread, Written), JsonKey("lowRow", &T::lowRow),
                JsonKey("highRow", &T::highRow))
HUNCH_JSON_KEYS(Scenario, JsonKey("name", &T::name, Needed), JsonKey("findings", &T::findings))
HUNCH_JSON_KEYS(StatedTable, JsonKey("parents", &T::parents, Needed),
                JsonKey("probabilities", &T::probabilities, Needed),
                JsonKey("confidence", &T::confidence, Needed, InfinityForm{"fixed"}),
                JsonKey("changedRows", &T::changedRows, Needed))
HUNCH_JSON_KEYS(Node, JsonKey("name", &T::name, Needed), JsonKey("label", &T::label),
                JsonKey("column", &T::column), JsonKey("note", &T::note),
                JsonKey("states", &T::states, Needed),
                JsonKey("bounds", &T::bounds, Sparse, InfinityForm{"infinity"}),
                JsonKey("boundsFromCases", &T::boundsFromCases),
                JsonKey("parents", &T::parents, Written, ParentsForm()),
                JsonKey("probabilities", &T::probabilities, Needed),
                JsonKey("confidence", &T::confidence, Needed, InfinityForm{"fixed"}),
                JsonKey("confidenceAssumed", &T::confidenceAssumed),
                JsonKey("unfilledRows", &T::unfilledRows), JsonKey("noisyMax", &T::noisyMax),
                JsonKey("ranking", &T::ranking), JsonKey("casesAdded", &T::casesAdded),
                JsonKey("tier", &T::tier), JsonKey("unmeasured", &T::unmeasured),
                JsonKey("asStated", &T::asStated), JsonKey("position", &T::position, Sparse, PointForm()))
HUNCH_JSON_KEYS(Network, JsonKey("name", &T::name, Written), JsonKey("outcome", &T::outcome),
                JsonKey("forbidden", &T::forbidden), JsonKey("required", &T::required),
                JsonKey("scenarios", &T::scenarios), JsonKey("nodes", &T::nodes, Needed))

Json toJson(const Network &network)
{
    Json json = network;
    for (int i = 0; i < network.nodeCount(); ++i)
        json["nodes"][i]["parents"] = parentNamesOf(network, network.nodes[i]);
    return json;
}

Result<Network> networkFromJson(const Json &json)
{
    Network network = json;
    const NameIndex names(network.nodeNames(), Likeness::Exact);
    for (int i = 0; i < network.nodeCount(); ++i) {
        for (const std::string &parent : json["nodes"][i].value("parents", std::vector<std::string>())) {
            const std::optional<int> found = names.find(parent);
            if (!found)
                return fail("Node \"{}\" has the parent \"{}\", which is not in the network.",
                            network.nodes[i].name, parent);
            network.nodes[i].parents.push_back(*found);
        }
    }
    HUNCH_CHECK(validate(network));
    return network;
}

} // namespace hunch
