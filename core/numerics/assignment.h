#pragma once

#include "core/numerics/matrix_fwd.h"

#include <vector>

namespace hunch {

/// For each row of a square matrix, its column in the one-to-one pairing with the largest total score.
std::vector<int> bestAssignment(const Matrix &scores);

} // namespace hunch
