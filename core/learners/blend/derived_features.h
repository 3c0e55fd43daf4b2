#pragma once

#include "core/cases/cases.h"

namespace hunch {

// What Blend makes of the features before it looks at any outcome.

/// For each feature, the c for which asinh(value / c) is nearest to a Gaussian, or 0 to leave it as it is.
/// Above c that is a logarithm, which suits laboratory values; unlike one it allows 0 and negative values.
std::vector<double> fitStraightening(const Cases &cases);

/// asGiven() keeps the original values.
Cases straightened(const Cases &cases, std::span<const double> straightening);

/// With more features for each sequence, which tell what it is made of wherever the letters stand: the share
/// of each letter in the whole and in each stretch, and for DNA of each pair of neighbours.
Cases withComposition(const Cases &cases);

} // namespace hunch
