#pragma once

#include "core/base/task.h"
#include "core/learners/regression/likelihood.h"

namespace hunch {

/// One component of a mixture prior: independent normals, columns × equations.
struct PriorComponent {
    Eigen::MatrixXd means;
    /// Standard deviations, above 0.
    Eigen::MatrixXd spreads;
    /// It divides the log likelihood, as a Gaussian's variance does.
    double dispersion = 1;
    /// On any scale.
    double chance = 1;
    /// Neighbours of one series differ only in strength, weakest first. A series is left once it has sunk.
    int series = 0;
};

/// The mean and covariance of the mixture's posterior.
struct CoefficientPosterior {
    Eigen::MatrixXd means;
    Eigen::MatrixXd variances;
    /// One an equation. Empty for a design too wide to keep them.
    std::vector<Eigen::MatrixXd> covariances;
    /// Of the cases' own predictors, cases × equations, if they were asked for.
    Eigen::MatrixXd predictorVariances;
    /// One a component; they sum to 1.
    std::vector<double> weights;
    /// The number of coefficients that the cases, and not the prior, have settled.
    double degreesOfFreedom = 0;
    bool converged = true;
};

struct LaplaceOptions {
    /// A mode is found to within about so many standard errors.
    double tolerance = 0.02;
    /// Covariances take the square of the width in a saved model, and in time for each new case.
    int widestCovariance = 160;
    bool withPredictorVariances = false;
};

/// Finds each component's mode by Newton's method, and weights it by its Laplace evidence. With several
/// equations, the curvature between them is left out of the evidence and covariances, but not of the modes.
Result<CoefficientPosterior> laplacePosterior(const Eigen::MatrixXd &design, const Likelihood &likelihood,
                                              const std::vector<PriorComponent> &prior,
                                              const LaplaceOptions &options, const Task &task);

} // namespace hunch
