#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

const std::string &columnNameOf(const Node &node);

/// For each node, the column with its name, or else the only one spelt like its name or label. No column
/// serves two nodes.
std::vector<std::optional<int>> columnsOfNodes(const Network &network,
                                               const std::vector<std::string> &columnNames);

/// How a node reads a number. Both are empty if it cannot.
struct NumberStates {
    /// The node's own, or those of states named like "<35", "35-200" and "200+".
    std::vector<double> bounds;
    /// For each state, the number that it is named by; 0 and 1 for no and yes.
    std::vector<double> codes;
};

NumberStates numberStatesOf(const Node &node);

/// In single precision, as cases hold their numbers: 0.7 must not fall below a bound of 0.7.
int stateOfNumber(const std::vector<double> &bounds, const std::vector<double> &codes, float value);

/// For each value of a category, the state with its name, its spelling, its meaning as yes or no, or its
/// number; otherwise unknownState.
std::vector<int> statesOfValues(const Node &node, const std::vector<std::string> &values);

} // namespace hunch
