#pragma once

#include "core/learning/log_odds.h"

namespace hunch {

/// Boosted trees as plain data. Hunch predicts, saves and loads them itself, because XGBoost trusts the
/// files that it reads and ties a model to the thread that made it.
struct Forest : LogOddsModel {
    struct Node {
        /// -1 in a leaf.
        int feature = -1;
        /// A leaf's log-odds. Otherwise a case goes to `yes` if its number is below this, or its category
        /// has this value.
        float value = 0;
        /// The other way leads to the node after it.
        int yes = 0;
    };
    struct Tree {
        int outcomeClass = 0;
        /// Each before its children.
        std::vector<Node> nodes;
    };

    /// The log-odds of each class before any tree. A number or a time to an event has one score, from 0.
    std::vector<double> base;
    std::vector<Tree> trees;
    int rounds = 0;
    /// By feature, the loss that its splits removed.
    std::vector<double> gains;

    LogOdds logOdds(const Cases &cases) const override;
    Json save() const override;
    FitDetails details(const Schema &schema) const override;
};

Result<LogOddsPointer> loadForest(const Json &json, const Schema &schema);

} // namespace hunch
