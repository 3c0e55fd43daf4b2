#pragma once

#include "core/prior/ensemble.h"
#include "core/prior/fidelity.h"

namespace hunch {

/// The covariance directions of each Gaussian. Each costs the sampler time, and the widest hold nearly all.
inline constexpr int mostPriorDirections = 40;

/// A Bayesian network as a distribution over a perceptron's weights.
struct NetworkPrior {
    /// As trained.
    Ensemble ensemble;
    /// The perceptrons after alignment, and the component of the mixture that each belongs to.
    std::vector<Weights> aligned;
    std::vector<int> clusters;
    Mixture mixture;
    /// The factor on the Gaussians' standard deviations that made the prior as unsure as the network.
    double widening = 1;
    Probe probe;
    Opinion opinion;

    /// The typical difference between the prior's mean probability and the network's.
    double meanError() const { return rootMeanSquareDistance(opinion.mean, probe.network.mean); }
    /// The share that the prior reproduces of how the network's probabilities differ from case to case.
    double agreement() const;
    /// The prior's average variance over the network's. NaN where the network has none.
    double varianceRatio() const;
};

/// The transformation of Antal et al., section 6. It is built once for all that share the task's work.
/// The listener hears only of a build that this call makes.
Result<std::shared_ptr<const NetworkPrior>> transformNetwork(const NetworkInputs &inputs,
                                                             const PriorSettings &settings, Seed seed,
                                                             const Task &task = {},
                                                             const NetworkListener &listener = {});

/// A row a perceptron.
Matrix weightPoints(std::span<const Weights> networks);

} // namespace hunch
