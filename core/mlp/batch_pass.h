#pragma once

#include "core/mlp/batch.h"

namespace hunch {

/// Runs a perceptron over a batch without allocating. Hidden units are tanh; the outputs are the logits of
/// all classes but the last, whose logit is 0. It refers to the batch, and serves one thread.
class BatchPass
{
public:
    BatchPass(MlpShape shape, const Batch &batch);

    /// The cross-entropy, summed over the cases.
    double lossAndGradient(std::span<const float> weights, std::span<float> gradient);
    /// classes × cases, until the next call.
    std::span<const float> probabilities(std::span<const float> weights);

    /// What the kernel works on.
    struct Work {
        MlpShape shape;
        const Batch *batch = nullptr;
        /// For each layer and one chunk: a row a unit, then a row of ones. Backpropagation overwrites each
        /// unit's row with the loss's derivative by its input.
        std::vector<AlignedFloats> units;
        std::vector<float> probabilities;
    };

private:
    Work m_work;
};

} // namespace hunch
