#pragma once

#include "core/prior/block_source.h"
#include "core/prior/prior_settings.h"

namespace hunch {

/// A perceptron for each parametrisation drawn from the network's Dirichlets, not yet aligned.
struct Ensemble {
    MlpShape shape;
    std::vector<Weights> networks;
    long gradients = 0;
};

/// Hears of each perceptron as it is finished, from any thread.
using NetworkListener = std::function<void(int index, const Weights &weights)>;

/// Refuses sizes past the limits.
Result<MlpShape> priorShape(const NetworkInputs &inputs, const PriorSettings &settings);

/// Steps 1 and 2 of Antal et al., section 6, on all cores.
Result<Ensemble> trainEnsemble(const BlockSource &source, const PriorSettings &settings, Seed seed,
                               const Task &task = {}, const NetworkListener &listener = {});

} // namespace hunch
