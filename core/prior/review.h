#pragma once

#include "core/numerics/principal_components.h"
#include "core/prior/transformation.h"

namespace hunch {

struct PlanePoints {
    std::vector<double> x;
    std::vector<double> y;
};

PlanePoints shadowsOf(std::span<const Weights> networks, const PrincipalComponents &plane);
/// The ellipse that holds 95% of the Gaussian's shadow.
PlanePoints outlineOf(const Gaussian &gaussian, const PrincipalComponents &plane);

/// Perceptrons seen in a plane.
struct WeightCloud {
    PrincipalComponents plane;
    PlanePoints dots;
};

/// In the plane of their principal components.
WeightCloud cloudOf(std::span<const Weights> networks);

/// How well one Gaussian describes independently trained perceptrons after an alignment: the paper's
/// Figure 3.
struct AlignmentScore {
    Alignment alignment = Alignment::Naive;
    WeightCloud cloud;
    Weights mean;
    /// The root mean square distance of the mean perceptron's output from the network's.
    double error = 0;
    /// Of the output, over perceptrons drawn from the Gaussian.
    double averageVariance = 0;
};

/// A prior with all that is needed to judge it.
struct PriorReview {
    NetworkInputs inputs;
    PriorSettings settings;
    std::vector<std::string> classLabels;
    int positiveClass = 0;
    std::shared_ptr<const NetworkPrior> prior;
    /// Of the prior's points.
    PrincipalComponents plane;
    std::vector<AlignmentScore> alignments;
    long gradients = 0;

    const MlpShape &shape() const { return prior->ensemble.shape; }
};

/// Both are optional, and called from any thread.
struct ReviewWatch {
    /// The perceptrons finished so far, about once a frame.
    std::function<void(WeightCloud)> onCloud;
    /// Once the prior is built, and again after each alignment.
    std::function<void(const PriorReview &)> onReview;
};

/// Builds the prior and compares the alignments. A shared start hides the symmetries, so the comparison then
/// trains perceptrons of its own.
Result<PriorReview> reviewPrior(std::shared_ptr<const Network> network, const Schema &schema,
                                const PriorSettings &settings, const std::vector<Alignment> &alignments,
                                Seed seed, const Task &task = {}, const ReviewWatch &watch = {});

/// Draws from a posterior as points among the prior's: each in the form that is nearest to one of its
/// clusters, and without the weights of features outside the network.
std::vector<Weights> amongPriorPoints(const NetworkPrior &prior, const std::vector<Weights> &draws);

} // namespace hunch
