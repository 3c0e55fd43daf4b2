#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hunch {

inline constexpr int unknownState = -1;

/// The observed state of each node, or unknownState. An empty list observes nothing.
using Findings = std::vector<int>;

/// Many cases as a network sees them.
struct CaseStates {
    using Column = std::vector<std::int16_t>;

    int caseCount = 0;
    /// For each node, each case's state or unknownState. Empty for a node that is never observed.
    std::vector<Column> byNode;

    int state(int row, int node) const { return byNode[node].empty() ? unknownState : byNode[node][row]; }
    CaseStates subset(std::span<const int> rows) const;
};

CaseStates singleCase(const Findings &findings, int nodeCount);
Findings findingsOfCase(const CaseStates &cases, int row);

} // namespace hunch
