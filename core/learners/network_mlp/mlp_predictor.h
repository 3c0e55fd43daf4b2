#pragma once

#include "core/learners/network_mlp/mlp_inputs.h"
#include "core/learning/predictor.h"

namespace hunch {

inline constexpr int mostMlpWeights = 200'000;

/// What the learners of this folder learn: the mean of one or many perceptrons.
struct FittedMlps {
    MlpInputs inputs;
    MlpShape shape;
    /// More than one are draws from a posterior, and give intervals.
    std::vector<Weights> draws;
    /// The part of each prediction that is the Bayesian network's own.
    double networkShare = 0;
    Notices notices;
    std::map<std::string, double> figures;
    std::vector<FitDetails::Share> members;
};

PredictorPointer makeMlpPredictor(FittedMlps fitted);
Result<PredictorPointer> loadMlpPredictor(const Json &json, const Schema &schema);

} // namespace hunch
