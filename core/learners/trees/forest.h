#pragma once

#include "core/learners/trees/tree_nodes.h"
#include "core/learning/log_odds.h"

namespace hunch {

/// Boosted trees as plain data. Hunch predicts, saves and loads them itself, because XGBoost trusts the
/// files that it reads and ties a model to the thread that made it.
struct Forest : LogOddsModel {
    struct Tree {
        int outcomeClass = 0;
        /// A leaf's value is its log-odds.
        std::vector<SplitNode> nodes;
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
