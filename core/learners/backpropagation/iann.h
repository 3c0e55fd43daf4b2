#pragma once

#include "core/learners/backpropagation/epochs.h"
#include "core/mlp/logistic_mlp.h"

namespace hunch {

/// The learner's parameters explain each.
struct IannOptions {
    EpochOptions training;
    std::vector<int> hidden{24};
    OutputError error = OutputError::Squared;
    double weightRange = 0.5;
    bool plantsImportances = true;
    bool scalesRates = true;
    bool plantsDirections = true;
};

Result<PredictorPointer> fitIann(const FitRequest &request, const IannOptions &options);
Result<PredictorPointer> loadIann(const Json &json, const Schema &schema);

} // namespace hunch
