#pragma once

#include "core/bayesnet/editing/counts.h"

namespace hunch {

/// "Most likely 60%, surely between 45% and 75%", as probabilities.
struct RangeStatement {
    double likely = 0.5;
    double low = 0;
    double high = 1;
};

/// The confidence at which the 95% interval around the likely value is as wide as the range.
Result<double> confidenceOfRange(const RangeStatement &range);

/// Sets the state's probability and the rows' confidence. The other states keep their proportions.
Result<Network> withRange(Network network, const RowChoice &choice, int state, const RangeStatement &range);

/// What one entry says, with its interval, in a sentence that the expert can check.
std::string playBack(const Network &network, int node, int row, int state);

/// All states or, where there is room for fewer, `chosen` and the most probable, in their own order.
std::vector<int> likeliestStates(std::span<const double> probabilities, int room, int chosen = -1);

/// "60%", "0.4%", "99.97%": as short as can be without calling the possible impossible, or certain.
std::string plainPercent(double probability);

} // namespace hunch
