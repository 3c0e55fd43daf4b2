#include "core/workflow/network/network_learning.h"

#include "core/base/json.h"
#include "core/base/names.h"
#include "core/bayesnet/network_json.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/knowledge/network/column_nodes.h"
#include "core/knowledge/network/unbound_nodes.h"
#include "core/project/model_file.h"

namespace hunch {

Result<Network> readNetworkOfModel(const Path &file)
{
    HUNCH_TRY(const Model model, readModel(file));
    if (model.choice.learner->id != "network")
        return fail("{}: this model holds no Bayesian network. Train one with --learner network.",
                    file.string());
    return readingJson([&] { return networkFromJson(model.predictor->save().at("network")); });
}

Result<Network> withNodesForColumns(Network network, const Cases &cases,
                                    const std::optional<std::vector<std::string>> &columns, Notices &notices)
{
    constexpr int intervals = 3;
    for (const std::string &column : freeColumnsOf(network, cases.schema())) {
        if (network.findNode(column) || (columns && !findName(*columns, column)))
            continue;
        if (Result<Node> node = nodeFromColumn(
                cases, cases.schema().findFeature(column).value_or(outcomeAsColumn), intervals))
            network.nodes.push_back(std::move(*node));
        else
            notices.push_back(node.error().message);
    }
    HUNCH_CHECK(validate(network));
    return network;
}

Result<std::vector<ProposedArc>> proposeArcs(const Study &study, const Task &task)
{
    HUNCH_CHECK(study.hasCases());
    const Network &network = *study.project.knowledge.edited<Network>();
    return proposeArcs(network,
                       caseStates(bindNetwork(network, study.schema()), study.openCases(), WithOutcome::Yes),
                       study.project.seed, task);
}

Result<Network> withArcsAccepted(Network network, const std::vector<ProposedArc> &proposals)
{
    for (const ProposedArc &proposal : proposals) {
        HUNCH_TRY(network, withArcAccepted(std::move(network), proposal.arc));
    }
    return network;
}

} // namespace hunch
