#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace hunch {

/// Where one layer's weights lie in a perceptron's weight vector: a row for each input, holding its weights
/// to all the layer's units, then a row of biases. A one-of-c input thus touches one row.
struct MlpLayer {
    int inputs = 0;
    int units = 0;
    int offset = 0;

    int weight(int input, int unit) const { return offset + input * units + unit; }
    int bias(int unit) const { return weight(inputs, unit); }
    int end() const { return bias(units); }
    bool operator==(const MlpLayer &) const = default;
};

/// The sizes of a fully connected perceptron. Its weights are one vector of floats, layer after layer.
class MlpShape
{
public:
    MlpShape() = default;
    MlpShape(int inputs, std::span<const int> hiddenUnits, int outputs);

    /// The hidden layers, then the output layer.
    const std::vector<MlpLayer> &layers() const { return m_layers; }
    int hiddenLayerCount() const { return int(m_layers.size()) - 1; }
    std::vector<int> hiddenUnits() const;
    int inputCount() const { return m_layers.front().inputs; }
    int outputCount() const { return m_layers.back().units; }
    int weightCount() const { return m_layers.empty() ? 0 : m_layers.back().end(); }
    bool operator==(const MlpShape &) const = default;

    /// For checking sizes from a user or a file before a shape is made of them; it cannot overflow.
    static double countWeights(int inputs, std::span<const int> hiddenUnits, int outputs);

private:
    std::vector<MlpLayer> m_layers;
};

using Weights = std::vector<float>;

} // namespace hunch
