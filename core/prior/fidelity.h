#pragma once

#include "core/numerics/mixture.h"
#include "core/prior/block_source.h"

namespace hunch {

/// What a distribution of models says of each class of each probe case: classes × cases.
struct Opinion {
    std::vector<double> mean;
    std::vector<double> variance;

    double averageVariance() const;
};

/// Virtual cases on which perceptrons are held against the network. No real case is among them.
struct Probe {
    Batch cases;
    /// classes × cases, by the tables as stated.
    std::vector<double> stated;
    /// Over parametrisations drawn from the Dirichlets.
    Opinion network;
};

Result<Probe> makeProbe(const BlockSource &source, Seed seed, const Task &task = {});

/// Over perceptrons drawn from the prior.
Opinion opinionOf(const Mixture &prior, const MlpShape &shape, const Batch &cases, Seed seed,
                  const Task &task = {});

/// classes × cases.
std::vector<double> outputsOf(const MlpShape &shape, const Weights &weights, const Batch &cases);

double rootMeanSquareDistance(std::span<const double> left, std::span<const double> right);

} // namespace hunch
