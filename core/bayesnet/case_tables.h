#pragma once

#include "core/bayesnet/inference.h"
#include "core/table/dataset.h"

namespace hunch {

/// The rows of a table as findings. Columns match nodes by name, and values match states by name or cut
/// points. Blanks are unknown; a value that is no state is an error with its row.
Result<CaseStates> findingsInTable(const Network &network, const Dataset &table, Notices &notices);

/// The state that a user means by a name or, for a node with cut points, by a number.
Result<int> stateNamed(const Node &node, const std::string &name);

/// "p(NODE=STATE)" for each state of each target.
std::vector<std::string> posteriorHeaders(const Network &network, const std::vector<int> &targets);

/// Lines of CSV under those headers. An impossible case has empty cells.
std::string posteriorCsvRows(const CasePosteriors &posteriors, int first, int count);

} // namespace hunch
