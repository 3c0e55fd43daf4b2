#pragma once

#include "core/bayesnet/analysis.h"
#include "core/figure/figure.h"
#include "core/knowledge/network/network_binding.h"

namespace hunch {

/// As many as a tornado plot has room for.
inline constexpr int tornadoRows = 10;

/// A box for each node of the binding. Nodes whose beliefs are empty get no bars.
Figure networkDiagram(const Network &network, const NetworkBinding &binding, const Findings &findings,
                      const Marginals &beliefs);

/// The Beta density of each entry of a row, with the statement about `state` played back as its caption.
Figure rowDensityFigure(const Network &network, int node, int row, int state);

/// A row as stated, as the cases show it, and both together. `counts` are the node's, for its whole table.
Figure rowWithCasesFigure(const Network &network, int node, int row, std::span<const double> counts);

/// A bar for each row, in the order of Sensitivity::rows.
Figure tornadoFigure(const Network &network, const Findings &findings, int outcome, int state,
                     const Sensitivity &sensitivity);

/// A bar for each of the first findings, in their order.
Figure nextFindingFigure(const Network &network, const Findings &findings, int outcome,
                         std::span<const FindingValue> values);

/// "Age ≥ 55 and Menopause = yes"; empty without findings.
std::string describeFindings(const Network &network, const Findings &findings);

/// What the tornado moves each entry through: "its 95% interval".
std::string entryRangeInWords(const Network &network);

} // namespace hunch
