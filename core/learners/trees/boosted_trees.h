#pragma once

#include "core/learners/trees/booster.h"
#include "core/learning/tuning.h"

namespace hunch {

struct BoostedTreeOptions {
    Guidance guidance;
    BoosterSettings settings;
    /// Tuned if not set, up to `mostRounds`.
    std::optional<int> rounds;
    int mostRounds = 500;

    Task task;
};

/// More cases support deeper trees: 2 levels for 20 cases, 3 for 200, 6 from about 15,000.
int treeDepthFor(int cases);

/// More cases, or a lower rate, can use more rounds.
int mostRoundsFor(int cases, double rate);

/// Their models are read by loadForest().
Candidates boostedTreeCandidates(const BoostedTreeOptions &options);

} // namespace hunch
