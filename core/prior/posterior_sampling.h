#pragma once

#include "core/mlp/batch.h"
#include "core/numerics/mixture.h"

namespace hunch {

struct SamplingOptions {
    /// For each component of the prior.
    int chains = 4;
    /// For each chain. Chains end sooner once they have drawn enough, and run up to four times as long to
    /// converge.
    int samples = 250;
    int warmUp = 80;
    /// How many draws to give.
    int keptDraws = 400;
    Task task;
    /// Optional, from any thread: the mean loss on the real cases after an iteration of a chain.
    std::function<void(int component, int chain, int iteration, double loss)> onIteration;
};

/// Judged on predictions, not on weights: many weights give the same function.
struct SamplingDiagnostics {
    /// The worst over the watched predictions.
    double rHat = 1;
    /// Their median, and their least.
    double effectiveSamples = 0;
    double leastEffectiveSamples = 0;
    int divergences = 0;
    int samples = 0;

    bool hasConverged() const { return rHat <= 1.05 && leastEffectiveSamples >= 50; }
};

struct PosteriorDraws {
    /// Equally likely.
    std::vector<Weights> draws;
    /// For each component of the prior, its share of the posterior.
    std::vector<double> shares;
    SamplingDiagnostics diagnostics;
    long gradients = 0;
    bool stoppedEarly = false;
};

/// Hybrid Monte Carlo under a mixture prior. A chain never crosses between components, so each has its own,
/// and they are weighted by their likelihood for each real case when it is held out. The first `realCases` of
/// the batch are real, and the others part of the prior. On a stop it gives the draws so far, if there are
/// any.
Result<PosteriorDraws> samplePosterior(const MlpShape &shape, const Batch &batch, int realCases,
                                       const Mixture &prior, Seed seed, const SamplingOptions &options = {});

} // namespace hunch
