#pragma once

#include "core/base/path.h"
#include "core/bayesnet/structure/arc_search.h"
#include "core/workflow/study.h"

namespace hunch {

/// The network that a model of the learner `network` holds, with its training cases in the counts.
Result<Network> readNetworkOfModel(const Path &file);

/// With a node for each of these columns that has none yet, or with no list for every column. A column that
/// cannot make a node gets a notice.
Result<Network> withNodesForColumns(Network network, const Cases &cases,
                                    const std::optional<std::vector<std::string>> &columns, Notices &notices);

/// The arcs that the open cases would add to the study's network.
Result<std::vector<ProposedArc>> proposeArcs(const Study &study, const Task &task);

Result<Network> withArcsAccepted(Network network, const std::vector<ProposedArc> &proposals);

} // namespace hunch
