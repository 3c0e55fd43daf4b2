#include "app/network_options.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/names.h"
#include "core/base/text.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/workflow/network/network_learning.h"
#include "core/workflow/network/network_views.h"

namespace hunch {

namespace {

/// A column that is left out or constant has no node, so no constraint can concern it.
bool isColumnWithoutNode(const Study &study, const Network &network, const std::string &name)
{
    return !nodeNamed(network, name) && findName(study.data->dataset->columnNames(), name);
}

Result<std::vector<Arc>> arcsInOption(const Invocation &call, const std::string &option, const Study &study,
                                      const Network &network)
{
    std::vector<Arc> arcs;
    for (const std::string &text : call.texts(option)) {
        const std::vector<std::string> ends = splitList(text, '>');
        if (ends.size() != 2)
            return failUsage("Write {} {} as \"PARENT>CHILD\".", option, text);
        if (option == "--forbid" &&
            (isColumnWithoutNode(study, network, ends[0]) || isColumnWithoutNode(study, network, ends[1])))
            continue;
        HUNCH_TRY(const int parent, nodeNamed(network, ends[0]));
        HUNCH_TRY(const int child, nodeNamed(network, ends[1]));
        arcs.push_back({parent, child});
    }
    return arcs;
}

Result<Network> withTiersOption(const Invocation &call, const Study &study, Network network, Notices &notices)
{
    for (Node &node : network.nodes)
        node.tier = call.has("--tiers") ? 0 : node.tier;
    for (int tier = 1; const std::string &names : splitList(call.text("--tiers"), ';')) {
        for (const std::string &name : splitList(names)) {
            if (isColumnWithoutNode(study, network, name)) {
                notices.push_back(fmt::format("The column {} has no node, so its tier plays no part.", name));
                continue;
            }
            HUNCH_TRY(const int node, nodeNamed(network, name));
            if (std::exchange(network.nodes[node].tier, tier) != 0)
                return failUsage("--tiers names \"{}\" twice. Put it in one tier.", name);
        }
        ++tier;
    }
    return network;
}

/// What is drawn and the columns that the options name or, if nothing is drawn, every column.
Result<Network> constrainedNetwork(const Invocation &call, const Study &study, Notices &notices)
{
    const Network &drawn = *study.project.knowledge.edited<Network>();
    std::string named = call.text("--tiers") + "," + joinList(call.texts("--require"));
    std::ranges::replace_if(named, [](char sign) { return sign == ';' || sign == '>'; }, ',');
    HUNCH_TRY(Network network,
              withNodesForColumns(drawn, study.openCases(),
                                  drawn.nodes.empty() ? std::nullopt : std::optional(splitList(named)),
                                  notices));
    HUNCH_TRY(network, withTiersOption(call, study, std::move(network), notices));
    HUNCH_TRY(const std::vector<Arc> forbidden, arcsInOption(call, "--forbid", study, network));
    HUNCH_TRY(const std::vector<Arc> required, arcsInOption(call, "--require", study, network));
    for (const Arc arc : forbidden) {
        if (std::ranges::count(required, arc) > 0)
            return failUsage("{} → {} is both forbidden and required. Choose one.",
                             network.nodes[arc.parent].name, network.nodes[arc.child].name);
        network = withArcForbidden(std::move(network), arc);
    }
    for (const Arc arc : arcsOf(drawn)) {
        if (!isArcAllowed(network, arc)) {
            notices.push_back(
                fmt::format("The constraints rule out the drawn arc {} → {}, so it was dropped.",
                            drawn.nodes[arc.parent].name, drawn.nodes[arc.child].name));
            network = withoutArcs(std::move(network), {arc});
        }
    }
    for (const Arc arc : required) {
        HUNCH_TRY(network, withArcRequired(std::move(network), arc));
    }
    return network;
}

Result<> runLearnNetwork(const Invocation &call)
{
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call));
    Study &study = opened.study;
    HUNCH_CHECK(study.hasCases());
    Notices notices;
    HUNCH_TRY(const Network start, constrainedNetwork(call, study, notices));
    study.project.knowledge.setEdited(start);
    HUNCH_TRY(const std::vector<ProposedArc> proposals, proposeArcs(study, call.task()));
    HUNCH_TRY(Network network, withArcsAccepted(start, proposals));
    study.project.knowledge.setEdited(std::move(network));
    HUNCH_TRY(study, studyWithCasesAdded(study, *opened.results, call.task()));
    HUNCH_TRY(network, placed(*study.project.knowledge.edited<Network>()));
    HUNCH_CHECK(writeNetwork(network, call.text("--out"), notices));
    call.notify(notices);

    Json list = Json::array();
    std::string text =
        fmt::format("{} from {}, beside {} that you gave.\n", counted(std::ssize(proposals), "arc"),
                    counted(study.openCases().size(), "open case"), start.arcCount());
    if (!proposals.empty())
        text += fmt::format("The shares of {} resamples with the link, and with it this way round:\n",
                            arcResamples);
    for (const auto &[arc, support, thisWay] : proposals) {
        const auto [parent, child] = namesOfArc(network, arc);
        list.push_back({{"from", parent}, {"to", child}, {"support", support}, {"thisWay", thisWay}});
        text += fmt::format("  {:>4} {:>4}  {} → {}\n", formatPercent(support, 0), formatPercent(thisWay, 0),
                            parent, child);
    }
    call.printAnswer({{"nodes", network.nodeCount()},
                      {"arcs", network.arcCount()},
                      {"proposed", list},
                      {"notices", notices}},
                     text);
    return {};
}

} // namespace

Command learnNetworkCommand()
{
    return {
        "learn-network", "Add the arcs that the cases support, within your constraints",
        withProjectOptions(
            {{"--out", "NETWORK", "The file to write, with the open cases in its counts", Arity::One, true},
             {"--tiers", "A,B;C;D,E", "Nodes from first to last; no arc leads to an earlier tier"},
             {"--forbid", "A>B", "An arc that may not be there", Arity::Many},
             {"--require", "A>B", "An arc that must be there", Arity::Many}}),
        runLearnNetwork};
}

} // namespace hunch
