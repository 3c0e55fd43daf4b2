#pragma once

#include "core/mlp/training.h"

namespace hunch {

struct WeightPeak {
    Weights weights;
    /// Minus the log of the posterior there, without the prior's normalising constant.
    double cost = 0;
};

/// The best of a few climbs from near the prior's mean. `options.onStep` follows the first. On a stop, the
/// best so far.
WeightPeak findPeak(const MlpShape &shape, const Batch &batch, const Gaussian &prior, Seed seed,
                    const MinimiseOptions &options);

inline constexpr int mostApproximatedWeights = 1000;

/// Equation 3 of Antal et al.: the Gaussian at the peak of the posterior that the batch makes of a prior of
/// independent weights.
Result<Gaussian> approximateByGaussian(const MlpShape &shape, const Batch &batch, const Gaussian &prior,
                                       Seed seed, const Task &task = {});

} // namespace hunch
