#pragma once

#include "core/learners/network_mlp/mlp_predictor.h"
#include "core/learning/learner.h"
#include "core/numerics/mixture.h"
#include "core/prior/prior_settings.h"

namespace hunch {

/// The ways in which Antal et al. bring a network into a perceptron.
enum class NetworkRoute {
    /// Not at all: the prior is vague.
    None,
    /// Virtual cases beside the real ones (section 5.1, equation 2).
    PriorSample,
    /// The expectation of those cases' cost (section 5.2).
    ExactCost,
    /// The Gaussian at the peak of that cost (equation 3).
    GaussianCost,
    /// The transformed mixture (section 6).
    Transformed
};

/// The parameters below explain each.
struct MlpOptions {
    NetworkRoute route = NetworkRoute::None;
    std::vector<int> hidden;
    bool otherFeatures = false;
    std::optional<double> networkWorth;
    /// These two serve the transformed route alone.
    double doubt = 0;
    PriorSettings prior;

    static MlpOptions from(const Settings &settings, NetworkRoute route);
};

/// One fit, ready to be optimised or sampled.
struct MlpProblem {
    /// Still without weights.
    FittedMlps fitted;
    /// The real cases, then any virtual ones.
    Batch batch;
    Mixture prior;
    /// One a component, for the user.
    std::vector<std::string> componentNames;
    /// The number of cases that the network counts as; 0 where it is withheld.
    double networkWorth = 0;
};

/// A plain twin, or a project without a network, takes NetworkRoute::None whatever is asked.
Result<MlpProblem> poseMlpProblem(const FitRequest &request, const MlpOptions &options);

/// Builds the transformed prior, which the folds then share.
Result<> prepareMlpProblem(const FitRequest &request, const MlpOptions &options);

Result<> canPoseMlpProblem(const Schema &schema, const Knowledge &knowledge, bool plain);

// The parameters that MlpOptions reads, besides priorParameters().
Parameter networkWorthParameter();
Parameter otherFeaturesParameter();
Parameter doubtParameter();

} // namespace hunch
