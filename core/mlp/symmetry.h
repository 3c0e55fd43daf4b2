#pragma once

#include "core/base/task.h"
#include "core/mlp/shape.h"

#include <array>

namespace hunch {

// Reordering the tanh units of a layer, or negating all weights into and out of one, leaves a perceptron's
// function unchanged. Weights can be averaged only once such forms have been brought into line.

/// Unit i of the new form is the old unit source[i], times sign[i].
struct Relabelling {
    std::vector<int> source;
    std::vector<float> sign;
};

void relabelUnits(const MlpShape &shape, int hiddenLayer, const Relabelling &relabelling, Weights &weights);

enum class Alignment {
    /// Leaves the weights as they are.
    Naive,
    /// Makes the biases positive and ascending.
    Canonical,
    /// Tries every form of each layer.
    Exhaustive,
    /// Pairs the most similar units first.
    Greedy,
    /// Finds the form that Exhaustive finds, as an assignment problem.
    Matching
};

inline constexpr std::array<std::string_view, 5> alignmentNames{"naive", "canonical", "exhaustive", "greedy",
                                                                "matching"};

/// The widest layer that Exhaustive takes: 6 units have 46,080 forms.
inline constexpr int mostExhaustiveUnits = 6;

Result<> checkAlignment(Alignment alignment, std::span<const int> hiddenUnits);

/// Puts the weights in the form that lies nearest the reference, layer by layer. Gives whether they changed.
bool alignTo(const MlpShape &shape, Alignment alignment, const Weights &reference, Weights &weights);

/// Aligns every network to the mean of all, until nothing changes. The result is in the first one's form.
Result<> alignTogether(const MlpShape &shape, Alignment alignment, std::vector<Weights> &networks,
                       const Task &task = {});

/// The same against the mean of each network's own cluster, from the forms that they have.
Result<> alignWithinClusters(const MlpShape &shape, Alignment alignment, const std::vector<int> &clusters,
                             std::vector<Weights> &networks, const Task &task = {});

Weights meanWeights(std::span<const Weights> networks);

} // namespace hunch
