#include "core/mlp/training.h"

#include "core/numerics/hmc.h"

#include <algorithm>
#include <cmath>

namespace hunch {

WeightPosterior::WeightPosterior(const MlpShape &shape, const Batch &batch, const Gaussian &prior)
    : m_pass(shape, batch), m_prior(prior), m_weights(prior.size()), m_gradient(prior.size())
{
}

double WeightPosterior::operator()(std::span<const float> coordinates, std::span<float> gradient)
{
    m_prior.place(coordinates, m_weights);
    const double loss = m_pass.lossAndGradient(m_weights, m_gradient);
    m_prior.pullBack(m_gradient, gradient);
    for (std::size_t i = 0; i < gradient.size(); ++i)
        gradient[i] += coordinates[i];
    return loss + halfSquaredLength(coordinates);
}

Weights WeightPosterior::weightsAt(std::span<const float> coordinates) const
{
    Weights weights(m_prior.size());
    m_prior.place(coordinates, weights);
    return weights;
}

WeightPosterior::Peak WeightPosterior::climbFrom(std::span<const float> coordinates, MinimiseOptions options)
{
    std::vector<float> point(coordinates.size());
    std::vector<float> slope(coordinates.size());
    const Objective objective = [&](std::span<const double> at, std::span<double> gradient) {
        std::ranges::copy(at, point.begin());
        const double value = (*this)(point, slope);
        std::ranges::copy(slope, gradient.begin());
        return value;
    };
    // The probe must move the weights by far more than floats round them, and by far less than they bend.
    options.probeDistance = 3e-3 / std::max(1.0F, std::ranges::max(m_prior.spread));
    const Minimum minimum = minimise(objective, {coordinates.begin(), coordinates.end()}, options);
    return {{minimum.point.begin(), minimum.point.end()}, minimum.value, minimum.gradients};
}

Gaussian vaguePrior(const MlpShape &shape, double activeInputs)
{
    // A hidden unit's input then has a spread of about 1.5, and a logit of about 2.5: from 1% to 99%.
    constexpr double hiddenSpread = 1.5;
    constexpr double logitSpread = 3;
    Gaussian prior = roundPrior(Weights(shape.weightCount()), 1);
    for (const MlpLayer &layer : shape.layers()) {
        const double inputs = layer.offset == 0 ? std::max(activeInputs, 1.0) : layer.inputs;
        const double spread = layer == shape.layers().back() ? logitSpread : hiddenSpread;
        std::fill_n(&prior.spread[layer.offset], layer.inputs * layer.units, spread / std::sqrt(inputs));
    }
    return prior;
}

Gaussian roundPrior(Weights centre, double spread)
{
    std::vector<float> spreads(centre.size(), float(spread));
    return {.mean = std::move(centre), .spread = std::move(spreads)};
}

} // namespace hunch
