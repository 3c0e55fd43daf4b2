#include "core/mlp/logistic_mlp.h"

namespace hunch {

namespace {

/// With several hidden layers the kernel always takes two cache lines at a time.
int paddedUnits(int units, const MlpShape &shape)
{
    return LogisticMlp::loneLayerStride(shape.hiddenLayerCount() == 1 ? units : std::max(units, 32));
}

/// Calls visit(packed weight, its index in the shape's layout) for every weight and bias.
template <typename Layers, typename Visitor>
void forEachPackedWeight(const MlpShape &shape, Layers &layers, Visitor &&visit)
{
    for (std::size_t l = 0; l < layers.size(); ++l) {
        const MlpLayer &layer = shape.layers()[l];
        const std::size_t stride = layers[l].stride;
        for (int input = 0; input < layer.inputs; ++input) {
            for (int unit = 0; unit < layer.units; ++unit)
                visit(layers[l].rows.data()[l == 0 ? input * stride + unit : unit * stride + input],
                      layer.weight(input, unit));
        }
        for (int unit = 0; unit < layer.units; ++unit)
            visit(layers[l].biases.data()[unit], layer.bias(unit));
    }
}

} // namespace

LogisticMlp::LogisticMlp(MlpShape shape, const Weights &weights) : m_shape(std::move(shape))
{
    for (const MlpLayer &layer : m_shape.layers()) {
        const bool first = m_layers.empty();
        const int stride = paddedUnits(first ? layer.units : layer.inputs, m_shape);
        const std::size_t rows = first ? layer.inputs : layer.units;
        m_layers.push_back({layer.units, stride, AlignedFloats(rows * stride),
                            AlignedFloats(paddedUnits(layer.units, m_shape))});
    }
    forEachPackedWeight(m_shape, m_layers, [&](float &packed, int index) { packed = weights[index]; });
}

Weights LogisticMlp::weights() const
{
    Weights weights(m_shape.weightCount());
    forEachPackedWeight(m_shape, m_layers, [&](float packed, int index) { weights[index] = packed; });
    return weights;
}

} // namespace hunch
