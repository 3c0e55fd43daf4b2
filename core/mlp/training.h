#pragma once

#include "core/mlp/batch_pass.h"
#include "core/numerics/gaussian.h"
#include "core/numerics/minimise.h"

namespace hunch {

/// Minus the log of the posterior of a perceptron's weights, in the prior's standard coordinates: what the
/// conjugate gradient minimises and the sampler explores. It refers to the batch and the prior, and serves
/// one thread.
class WeightPosterior
{
public:
    WeightPosterior(const MlpShape &shape, const Batch &batch, const Gaussian &prior);

    double operator()(std::span<const float> coordinates, std::span<float> gradient);
    Weights weightsAt(std::span<const float> coordinates) const;

    struct Peak {
        std::vector<float> coordinates;
        double value = 0;
        long gradients = 0;
    };
    /// By scaled conjugate gradient. On a stop, the best so far.
    Peak climbFrom(std::span<const float> coordinates, MinimiseOptions options);

private:
    BatchPass m_pass;
    const Gaussian &m_prior;
    Weights m_weights;
    std::vector<float> m_gradient;
};

/// Independent zero-mean weights, each layer's scaled by its number of inputs, so that neither the hidden
/// units nor the outputs saturate whatever the size. `activeInputs` counts a one-of-c group once.
Gaussian vaguePrior(const MlpShape &shape, double activeInputs);

/// Independent weights with one spread: weight decay, or a pull towards `centre`.
Gaussian roundPrior(Weights centre, double spread);

} // namespace hunch
