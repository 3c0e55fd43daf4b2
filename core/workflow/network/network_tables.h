#pragma once

#include "core/bayesnet/findings/likelihoods.h"
#include "core/figure/table.h"
#include "core/knowledge/network/network_binding.h"

namespace hunch {

/// The name of the column that the node reads; empty if it reads none.
std::string columnOfNode(const NetworkBinding &binding, const Schema &schema, int node);

/// "CA125, cut at 35 and 200"; empty if it reads no column.
std::string describeBinding(const Network &network, const NetworkBinding &binding, const Schema &schema,
                            int node);

/// A row a node, in their order: what it reads, or why it cannot.
Table bindingTable(const Network &network, const NetworkBinding &binding, const Schema &schema,
                   const std::vector<BindingMismatch> &mismatches);

/// A column for each scenario and a row for each state, the outcome's first.
Result<Table> scenarioTable(const Network &network, int outcome, const Task &task = {});

/// The most probable explanation: a row for each node that is not observed.
Result<Table> explanationTable(const GivenNetwork &given, const Task &task = {});

} // namespace hunch
