#pragma once

#include "core/cases/encoding.h"
#include "core/mlp/batch.h"

namespace hunch {

inline constexpr int mostUnitsInLayer = 1024;

enum class OutputError { Squared, CrossEntropy };

/// What backpropagation learns from, and how fast.
struct TrainingSet {
    const Inputs &inputs;
    /// The class of each case. Its output should be 1 and the others 0; a lone output stands for class 1.
    std::span<const int> outcomes;
    /// The rate of the first layer's weights: one for each number, then one for each category.
    std::span<const float> inputRates;
    /// Of the biases and the later layers.
    float rate = 0.3F;
    OutputError error = OutputError::Squared;
    /// In place of the classes, where given: what a lone output should be for each case, in 0 … 1.
    std::span<const float> grades;
};

/// A perceptron of logistic units with one hidden layer or more, which learns case by case. Its weights are
/// laid out for vector instructions.
class LogisticMlp
{
public:
    LogisticMlp(MlpShape shape, const Weights &weights);

    const MlpShape &shape() const { return m_shape; }
    /// In the shape's layout.
    Weights weights() const;

    /// One step of backpropagation for each of these cases, in this order.
    void learn(const TrainingSet &training, std::span<const int> order);
    /// The summed input of each output unit, case by case.
    std::vector<float> logits(const Inputs &inputs) const;

    /// The kernel takes up to 24 units at once, and more by two cache lines at a time.
    static constexpr int loneLayerStride(int units)
    {
        return units <= 16 ? 16 : units <= 24 ? 24 : (units + 31) / 32 * 32;
    }

    /// Rows end in zeros up to the next row.
    struct Layer {
        int units = 0;
        /// Floats from one row to the next.
        int stride = 0;
        /// The first layer has a row for each input, so that a one-of-c input touches one row. The others
        /// have a row for each unit, since they have few.
        AlignedFloats rows;
        AlignedFloats biases;
    };

private:
    MlpShape m_shape;
    std::vector<Layer> m_layers;
};

} // namespace hunch
