#pragma once

#include "core/base/task.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network.h"

namespace hunch {

/// For each node, a number for each entry of its table.
using TableCounts = std::vector<std::vector<double>>;

/// How often the cases show each entry. Where values are missing these are expected counts, by EM.
Result<TableCounts> countCases(const Network &network, const CaseStates &cases, const Task &task = {});

/// Takes out the counts of cases that were adopted.
Network withoutAdoptedCases(Network network);

/// The posterior: the counts added to every row that is not fixed, in place of any that were adopted.
Network withCountsAdded(Network network, const TableCounts &counts);

/// The same, to keep: the rows are marked as taken from the cases, and remember what was stated.
Network withCountsAdopted(Network network, const TableCounts &counts);

/// countCases(), then withCountsAdded().
Result<Network> updatedByCases(const Network &network, const CaseStates &cases, const Task &task = {});

/// The network with each 0 raised to a trace, so that a case that it rules out still gets an answer.
Network withNothingImpossible(Network network);

} // namespace hunch
