#pragma once

#include "core/learning/predictor.h"

namespace hunch {

/// One decision tree, as C4.5 grows it.
struct DecisionTree : Predictor {
    struct Branch {
        /// A category's value; for a number, 0 up to the threshold and 1 above it.
        int answer = 0;
        int node = 0;
    };
    struct Node {
        /// The training cases of each class that got here. A case with a blank counts in part.
        std::vector<double> counts;
        /// -1 in a leaf.
        int feature = -1;
        float threshold = 0;
        /// By ascending answer. A value that no training case had here has none, and ends at this node.
        std::vector<Branch> branches;

        double total() const;
    };

    /// The root first, and each node before its children.
    std::vector<Node> nodes;
    /// A case with a blank takes every branch, in proportion, instead of the one for its filled value.
    bool sharesBlanks = false;

    Predictions predict(const Cases &cases) const override;
    bool sumsOverBlanks() const override { return sharesBlanks; }
    Json save() const override;
    FitDetails details(const Schema &schema) const override;
};

inline constexpr int deepestDecisionTree = 100;

Result<PredictorPointer> loadDecisionTree(const Json &json, const Schema &schema);

} // namespace hunch
