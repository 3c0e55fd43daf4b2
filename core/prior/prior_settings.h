#pragma once

#include "core/base/settings.h"
#include "core/mlp/symmetry.h"

namespace hunch {

/// How a network becomes a prior. priorParameters() explains each.
struct PriorSettings {
    int networks = 0;
    int block = 0;
    std::vector<int> hidden;
    Alignment alignment = Alignment::Matching;
    int iterations = 0;
    bool sharedStart = true;
    std::optional<double> decay;
    int mostClusters = 0;
    bool calibrate = true;

    /// From settings that include priorParameters().
    static PriorSettings from(const Settings &settings);
    double firstLayerDecay() const;
    Fingerprint fingerprint() const;
};

Parameter hiddenUnitsParameter();
/// With the hidden units.
Parameters priorParameters();

/// From names with commas. "auto" gives all that suit the hidden units.
Result<std::vector<Alignment>> parseAlignments(std::string_view names, std::span<const int> hiddenUnits);

/// The perceptron for these sizes, or an error if it would have more than `mostWeights`.
Result<MlpShape> checkedShape(int inputs, std::span<const int> hiddenUnits, int classes, int mostWeights);

} // namespace hunch
