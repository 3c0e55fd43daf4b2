#include "core/bayesnet/case_states.h"

#include "core/base/lists.h"

namespace hunch {

CaseStates CaseStates::subset(std::span<const int> rows) const
{
    return {int(rows.size()), transformed(byNode, [&](const Column &column) {
                return column.empty() ? column : transformed(rows, [&](int row) { return column[row]; });
            })};
}

CaseStates singleCase(const Findings &findings, int nodeCount)
{
    CaseStates cases{1, std::vector<CaseStates::Column>(nodeCount)};
    for (int node = 0; node < nodeCount && node < int(findings.size()); ++node) {
        if (findings[node] != unknownState)
            cases.byNode[node] = {std::int16_t(findings[node])};
    }
    return cases;
}

Findings findingsOfCase(const CaseStates &cases, int row)
{
    Findings findings(cases.byNode.size());
    for (int node = 0; node < int(findings.size()); ++node)
        findings[node] = cases.state(row, node);
    return findings;
}

} // namespace hunch
