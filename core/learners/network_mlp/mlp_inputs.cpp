#include "core/learners/network_mlp/mlp_inputs.h"

#include "core/base/json.h"
#include "core/bayesnet/network_json.h"

namespace hunch {

std::vector<int> MlpInputs::featureOfInput() const
{
    std::vector<int> features;
    if (network) {
        for (const NetworkInputs::Entry &entry : network->entries())
            features.insert(features.end(), entry.inputCount(), entry.feature);
    }
    const std::vector<int> ofOthers = others.featureOfInput();
    features.insert(features.end(), ofOthers.begin(), ofOthers.end());
    return features;
}

bool MlpInputs::drawsBlanks(const Cases &cases) const
{
    return network && network->findsBlanks(networkFillsBlanks ? cases.asGiven() : cases);
}

Batch MlpInputs::encode(const Cases &cases, const NetworkInputs::Quantile &quantile) const
{
    Batch batch(cases.size(), width(), cases.classCount());
    if (network && cases.size() > 0)
        network->encode(networkFillsBlanks ? cases.asGiven() : cases, quantile, batch);
    for (const Encoding::Entry &entry : others.entries()) {
        const std::span<const float> values = cases.column(entry.feature);
        batch.fillInputs(networkWidth() + entry.firstInput, [&](int row, float *cell) {
            if (entry.isCategory)
                cell[int(values[row]) * batch.stride()] = 1;
            else
                *cell = others.scaled(entry, values[row]);
        });
    }
    return batch;
}

Batch MlpInputs::encodeForTraining(const Cases &cases, Seed seed) const
{
    Random random(seed);
    Batch batch = encode(cases, [&](int, int) { return random.uniform(); });
    for (int row = 0; row < cases.size(); ++row)
        batch.target(row, cases.outcomes()[row]) = 1;
    return batch;
}

Json MlpInputs::toJson() const
{
    Json json{{"others", others.toJson()}, {"networkFillsBlanks", networkFillsBlanks}};
    if (network)
        json["network"] = hunch::toJson(withoutNotes(network->network()));
    return json;
}

Result<MlpInputs> MlpInputs::fromJson(const Json &json, const Schema &schema)
{
    MlpInputs inputs{.networkFillsBlanks = json.at("networkFillsBlanks").get<bool>()};
    HUNCH_TRY(inputs.others, Encoding::fromJson(json.at("others"), schema));
    if (json.contains("network")) {
        HUNCH_TRY(Network network, networkFromJson(json.at("network")));
        HUNCH_TRY(inputs.network, NetworkInputs::bind(std::make_shared<Network>(std::move(network)), schema));
    }
    return inputs;
}

} // namespace hunch
