#pragma once

#include "core/knowledge/rules/rule_scores.h"
#include "core/learners/backpropagation/epochs.h"
#include "core/learners/backpropagation/rule_network.h"

namespace hunch {

/// A network of rules with its weights, which backpropagation refines under cross-entropy.
class KbannModel : public EpochModel
{
public:
    /// With the weights of the rules, and near-zero ones on every other link.
    static Result<std::shared_ptr<KbannModel>> make(RuleScorer scorer, Encoding encoding,
                                                    const Schema &schema, float rate, Seed seed);
    /// May throw Json::exception.
    static Result<PredictorPointer> load(const Json &json, const Schema &schema);

    KbannModel(RuleScorer scorer, Encoding encoding, RuleNetwork network, float rate, Seed seed);

    Inputs encode(const Cases &cases) const override;
    LogOdds networkLogOdds(const Inputs &inputs) const override;
    void learn(const Inputs &inputs, std::span<const int> outcomes, std::span<const int> order) override;
    int weightCount() const override { return int(m_weights.size()); }
    FitDetails details(const Schema &schema) const override;

private:
    /// The sums and activations of the units for one case.
    struct State {
        std::vector<float> sums;
        std::vector<float> activations;
    };

    Json saveNetwork() const override;
    int unitCount() const { return int(m_network.units.size()); }
    /// The weights are a row for each derived condition, each input and each unit, then the biases.
    int rowOf(RuleNetwork::Link::From from, int index) const;
    int biasRow() const { return rowOf(RuleNetwork::Link::From::Unit, unitCount()); }
    std::span<const float> row(int index) const;
    void addToRow(int index, float times, std::span<const float> deltas);
    void activate(const Inputs &inputs, int index, State &state, std::span<double> logOdds) const;
    Diagram diagram(const Schema &schema) const;

    RuleScorer m_scorer;
    Encoding m_encoding;
    RuleNetwork m_network;
    float m_rate;
    /// The units, lowest level first.
    std::vector<int> m_byLevel;
    std::vector<float> m_weights;
    /// 1 where a link exists: a row for all inputs alike, then a row for each unit.
    std::vector<float> m_linked;
};

} // namespace hunch
