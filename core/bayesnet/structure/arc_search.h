#pragma once

#include "core/base/random.h"
#include "core/base/task.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/editing/arcs.h"

namespace hunch {

inline constexpr int arcResamples = 20;

struct ProposedArc {
    Arc arc;
    /// The shares of the resamples in which the two nodes were linked at all, and in this direction.
    double support = 0;
    double thisWay = 0;
};

/// The arcs that the cases would add to those drawn, within the network's constraints; the best supported
/// first. Any of them can be added together without closing a cycle.
Result<std::vector<ProposedArc>> proposeArcs(const Network &network, const CaseStates &cases, Seed seed,
                                             const Task &task = {});

} // namespace hunch
