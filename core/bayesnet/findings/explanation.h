#pragma once

#include "core/bayesnet/inference.h"

namespace hunch {

struct Explanation {
    /// One for each node.
    std::vector<int> states;
    /// Of all of them together, given the findings.
    double probability = 0;
};

/// The likeliest combination of states that agrees with the findings. Exact.
Result<Explanation> mostProbableExplanation(const Network &network, const Findings &findings,
                                            const Task &task = {});

} // namespace hunch
