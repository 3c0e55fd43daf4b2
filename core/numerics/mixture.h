#pragma once

#include "core/base/task.h"
#include "core/numerics/gaussian.h"

namespace hunch {

struct MixtureComponent {
    double share = 1;
    Gaussian gaussian;
};

/// The shares sum to 1.
using Mixture = std::vector<MixtureComponent>;

std::vector<float> drawFromMixture(const Mixture &mixture, Random &random);

/// The shares of known components, given each one's likelihood (a column) for each case (a row): steps of EM
/// towards the posterior mode under a Dirichlet prior, in which the `expected` shares count as `worth` cases.
std::vector<double> mixtureShares(const Matrix &likelihoods, const std::vector<double> &expected,
                                  double worth, int iterations);

/// Each row's cluster, 0 being the largest. Mixtures of 1 to `mostClusters` Gaussians are fitted by EM to the
/// rows' leading principal components, and BIC chooses among them.
Result<std::vector<int>> findClusters(const Matrix &points, int mostClusters, Seed seed,
                                      const Task &task = {});

/// A Gaussian for each cluster, in all dimensions.
Mixture fitMixture(const Matrix &points, const std::vector<int> &clusters, int mostDirections);

} // namespace hunch
