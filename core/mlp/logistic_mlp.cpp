#include "core/mlp/logistic_mlp.h"

namespace hunch {

namespace {

constexpr int floatsInLine = sizeof(LogisticMlp::Line) / sizeof(float);

int paddedUnits(int units, const MlpShape &shape)
{
    return LogisticMlp::loneLayerStride(shape.hiddenLayerCount() == 1 ? units
                                                                      : std::max(units, 2 * floatsInLine));
}

std::vector<LogisticMlp::Line> linesFor(std::size_t floats)
{
    return std::vector<LogisticMlp::Line>((floats + floatsInLine - 1) / floatsInLine);
}

/// Calls visit(packed weight, its index in the shape's layout) for every weight and bias.
template <typename Layers, typename Visitor>
void forEachPackedWeight(const MlpShape &shape, Layers &layers, Visitor &&visit)
{
    const auto at = [](auto &lines, std::size_t index) -> auto & {
        return lines[index / floatsInLine].values[index % floatsInLine];
    };
    for (std::size_t l = 0; l < layers.size(); ++l) {
        const MlpLayer &layer = shape.layers()[l];
        const std::size_t stride = layers[l].stride;
        for (int input = 0; input < layer.inputs; ++input) {
            for (int unit = 0; unit < layer.units; ++unit)
                visit(at(layers[l].rows, l == 0 ? input * stride + unit : unit * stride + input),
                      layer.weight(input, unit));
        }
        for (int unit = 0; unit < layer.units; ++unit)
            visit(at(layers[l].biases, unit), layer.bias(unit));
    }
}

} // namespace

LogisticMlp::LogisticMlp(MlpShape shape, const Weights &weights) : m_shape(std::move(shape))
{
    for (const MlpLayer &layer : m_shape.layers()) {
        const bool first = m_layers.empty();
        const int stride = paddedUnits(first ? layer.units : layer.inputs, m_shape);
        const std::size_t rows = first ? layer.inputs : layer.units;
        m_layers.push_back(
            {layer.units, stride, linesFor(rows * stride), linesFor(paddedUnits(layer.units, m_shape))});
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
