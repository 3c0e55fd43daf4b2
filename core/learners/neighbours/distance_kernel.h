#pragma once

#include <span>

namespace hunch {

/// Stored cases lie in tiles: this many side by side for each feature in turn.
inline constexpr int casesInTile = 64;

/// What one feature adds to a squared distance: weight × min(difference², ceiling).
struct DistanceTerm {
    float weight = 1;
    float ceiling = 1;
};

/// Writes the squared distances from one query, which has a value for each term, to the cases of one tile.
void distancesToTile(std::span<const DistanceTerm> terms, const float *query, const float *tile,
                     float *distances);

} // namespace hunch
