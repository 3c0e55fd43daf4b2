#include "core/learners/backpropagation/iann_weights.h"

namespace hunch {

namespace {

/// By unit of the first layer, the sum over its paths to the output of the weights' product.
std::vector<double> influenceOnOutput(const Weights &weights, const MlpShape &shape, int output)
{
    std::vector<double> influence(shape.outputCount());
    influence[output] = 1;
    for (int l = shape.hiddenLayerCount(); l > 0; --l) {
        const MlpLayer &layer = shape.layers()[l];
        std::vector<double> below(layer.inputs);
        for (int input = 0; input < layer.inputs; ++input) {
            for (int unit = 0; unit < layer.units; ++unit)
                below[input] += weights[layer.weight(input, unit)] * influence[unit];
        }
        influence = std::move(below);
    }
    return influence;
}

} // namespace

Weights randomWeights(const MlpShape &shape, double range, Random &random)
{
    Weights weights(shape.weightCount());
    for (float &weight : weights)
        weight = float(random.uniform(-range, range));
    return weights;
}

void plantImportances(Weights &weights, const MlpShape &shape, const Encoding &encoding,
                      std::span<const double> importances, Random &random)
{
    const MlpLayer &layer = shape.layers().front();
    std::vector<Encoding::Entry> entries = encoding.entries();
    for (int unit = 0; unit < layer.units; ++unit) {
        random.shuffle(entries);
        for (const Encoding::Entry &entry : std::span(entries).first(random.below(int(entries.size()) + 1))) {
            for (int input = entry.firstInput; input < entry.firstInput + entry.inputCount; ++input)
                weights[layer.weight(input, unit)] =
                    float(importances[entry.feature] * (2 * random.below(2) - 1));
        }
    }
}

void plantDirections(Weights &weights, const MlpShape &shape, const Encoding &encoding,
                     const Guidance &guidance, int output)
{
    const MlpLayer &layer = shape.layers().front();
    const std::vector<double> influence = influenceOnOutput(weights, shape, output);
    for (const Encoding::Entry &entry : encoding.entries()) {
        const int signedInput = guidance.signedInput(entry);
        if (guidance.signs[entry.feature] == 0 || signedInput < 0)
            continue;
        for (int unit = 0; unit < layer.units; ++unit) {
            const auto point = [&](int input, int sign) {
                float &weight = weights[layer.weight(input, unit)];
                weight = float(std::copysign(weight, sign * influence[unit]));
            };
            for (int input = entry.firstInput; input < entry.firstInput + entry.inputCount; ++input)
                point(input, (input == signedInput ? 1 : -1) * guidance.signs[entry.feature]);
        }
    }
}

} // namespace hunch
