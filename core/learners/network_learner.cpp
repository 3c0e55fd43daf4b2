#include "core/learners/network_learner.h"

#include "core/base/json.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/network_json.h"
#include "core/bayesnet/updating.h"
#include "core/knowledge/network/network_binding.h"

namespace hunch {

namespace {

class NetworkPredictor : public Predictor
{
public:
    NetworkPredictor(Network network, NetworkBinding binding)
        : m_network(std::move(network)), m_binding(std::move(binding))
    {
    }

    Predictions predict(const Cases &cases) const override
    {
        Predictions predictions(cases.size(), cases.classCount());
        // makeNetworkPredictor() has shown that inference fits in memory with nothing observed for certain.
        if (auto posteriors = classPosteriors(m_network, m_binding, cases.asGiven()))
            predictions.values = std::move(*posteriors);
        else
            std::ranges::fill(predictions.values, 1.0 / cases.classCount());
        return predictions;
    }

    bool sumsOverBlanks() const override { return true; }

    Predictions predictWithIntervals(const Cases &cases) const override
    {
        Predictions predictions = predict(cases);
        const std::vector<int> &stateOfClass = m_binding.nodes[m_binding.outcomeNode].stateOfValue;
        const std::size_t states = m_network.nodes[m_binding.outcomeNode].states.size();
        std::vector<int> sorted = stateOfClass;
        std::ranges::sort(sorted);
        // The interval of a state is that of a class only where they correspond one to one.
        if (sorted.size() != states || std::ranges::adjacent_find(sorted) != sorted.end())
            return predictions;
        const auto intervals =
            credibleIntervals(m_network, caseStates(m_binding, cases.asGiven(), WithOutcome::No),
                              m_binding.outcomeNode, Seed().child("intervals"));
        for (std::size_t i = 0; intervals && !intervals->empty() && i < predictions.values.size(); ++i) {
            const CredibleInterval &interval = (*intervals)[i - i % states + stateOfClass[i % states]];
            predictions.low.push_back(std::min(interval.low, predictions.values[i]));
            predictions.high.push_back(std::max(interval.high, predictions.values[i]));
        }
        return predictions;
    }

    Json save() const override { return {{"network", toJson(m_network)}}; }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details;
        for (const BindingMismatch &mismatch : m_binding.mismatches)
            details.notices.push_back(mismatch.message);
        details.learnedImportance = informationByFeature(m_network, schema).value_or(std::vector<double>());
        std::ranges::replace(details.learnedImportance, -1.0, 0.0);
        details.diagram = diagram();
        return details;
    }

private:
    Diagram diagram() const
    {
        const Marginals beliefs = marginals(m_network).value_or(Marginals(m_network.nodes.size()));
        Diagram drawn;
        for (int index = 0; index < m_network.nodeCount(); ++index) {
            const Node &node = m_network.nodes[index];
            const NodeRole role = m_binding.nodes[index].role;
            Diagram::Box box{.title = node.name,
                             .hue = role == NodeRole::Outcome ? Hue::Vermilion
                                    : role == NodeRole::Input ? Hue::Blue
                                                              : Hue::Grey};
            for (std::size_t state = 0; state < beliefs[index].size(); ++state)
                box.bars.push_back({node.states[state], beliefs[index][state]});
            drawn.boxes.push_back(std::move(box));
            for (const int parent : node.parents)
                drawn.arrows.push_back({parent, index});
        }
        return drawn;
    }

    Network m_network;
    NetworkBinding m_binding;
};

Result<PredictorPointer> makeNetworkPredictor(Network network, NetworkBinding binding)
{
    HUNCH_CHECK(checkAnswersAnyCase(network, binding));
    return std::make_shared<NetworkPredictor>(std::move(network), std::move(binding));
}

} // namespace

Result<PredictorPointer> fitNetwork(const FitRequest &request)
{
    const Network &prior = *request.knowledge.pooled<Network>();
    NetworkBinding binding = bindNetwork(prior, request.cases.schema());
    HUNCH_CHECK(binding.canPredict());
    HUNCH_TRY(
        Network updated,
        updatedByCases(prior, caseStates(binding, request.cases.asGiven(), WithOutcome::Yes), request.task));
    return makeNetworkPredictor(withoutNotes(std::move(updated)), std::move(binding));
}

Result<PredictorPointer> loadNetwork(const Json &json, const Schema &schema)
{
    HUNCH_TRY(Network network, networkFromJson(json.at("network")));
    NetworkBinding binding = bindNetwork(network, schema);
    return makeNetworkPredictor(std::move(network), std::move(binding));
}

Learner networkLearner()
{
    return {
        .id = "network",
        .title = "Bayesian network",
        .help = "Your network, with the cases added to its counts. It needs no case to start, and sums over "
                "whatever a case leaves blank.",
        .method = "The Dirichlet counts of the Bayesian network were updated with the training cases, by "
                  "expectation maximisation where values were missing or a node was not observed; class "
                  "probabilities came from exact inference.",
        .references =
            {"Lauritzen SL (1995). The EM algorithm for graphical association models with missing data. "
             "Computational Statistics & Data Analysis 19, 191-201.",
             "Darwiche A (2003). A differential approach to inference in Bayesian networks. Journal of "
             "the ACM 50, 280-305."},
        .hue = Hue::Green,
        .uses = {"network"},
        .plainTitle = "Bayesian network, arcs only",
        .plainKeepsStructure = true,
        .worksWithoutCases = true,
        .canRun = [](const Schema &schema, const Knowledge &knowledge,
                     bool) { return bindNetwork(*knowledge.pooled<Network>(), schema).canPredict(); },
        .fit = fitNetwork,
        .load = loadNetwork,
    };
}

} // namespace hunch
