#include "core/mlp/shape.h"

namespace hunch {

MlpShape::MlpShape(int inputs, std::span<const int> hiddenUnits, int outputs)
{
    for (const int units : hiddenUnits) {
        m_layers.push_back({inputs, units, weightCount()});
        inputs = units;
    }
    m_layers.push_back({inputs, outputs, weightCount()});
}

std::vector<int> MlpShape::hiddenUnits() const
{
    std::vector<int> units;
    units.reserve(m_layers.size());
    for (int layer = 0; layer < hiddenLayerCount(); ++layer)
        units.push_back(m_layers[layer].units);
    return units;
}

double MlpShape::countWeights(int inputs, std::span<const int> hiddenUnits, int outputs)
{
    double count = 0;
    for (const int units : hiddenUnits) {
        count += (inputs + 1.0) * units;
        inputs = units;
    }
    return count + (inputs + 1.0) * outputs;
}

} // namespace hunch
