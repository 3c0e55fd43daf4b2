#pragma once

#include "core/bayesnet/editing/table_rows.h"

namespace hunch {

/// It comes last with a count of 0; the children's rows for it are unfilled.
Result<Network> withStateAdded(Network network, int node, const std::string &name);

/// Its counts and the children's rows for it go. An interval joins its neighbour instead.
Result<Network> withoutState(Network network, int node, int state);

Result<Network> withStateRenamed(Network network, int node, int state, std::string_view name);

/// Renames the node. While no row is filled in, "Slope: flat, gentle, steep" gives it those states too.
Result<Network> withNameAndStates(Network network, int node, std::string_view typed);

/// Every count moves with its state.
Result<Network> withStateMoved(Network network, int node, int from, int to);

/// Makes the states intervals, or with no bounds plain states again. As many intervals as before keep their
/// counts; otherwise the counts are shared out by overlap. Names that the user chose stay where they can.
Result<Network> withBounds(Network network, int node, const std::vector<double> &bounds);

/// "< 35", "35 to 200", "≥ 200".
std::vector<std::string> namesByCutPoints(const std::vector<double> &bounds);

/// Bounds from typed cut points ("35, 200") and the lowest and highest usual values, which may be empty.
/// No cut points give no bounds.
Result<std::vector<double>> parseBounds(std::string_view cutPoints, std::string_view lowest,
                                        std::string_view highest);

/// Where the cut points have passed the lowest or highest value, that end is left open.
std::vector<double> widenedToCutPoints(std::vector<double> bounds);

/// The inner bounds, as they would be typed.
std::vector<std::string> cutPointTexts(const std::vector<double> &bounds);

} // namespace hunch
