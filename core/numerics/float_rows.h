#pragma once

#include <span>

namespace hunch {

// The two products with a matrix of floats, stored row by row, that a sampler makes at every step.

/// sum += each row times its factor.
void addRows(std::span<const float> rows, std::span<const float> factors, std::span<float> sum);

/// Each row's dot product with the vector.
void dotRows(std::span<const float> rows, std::span<const float> vector, std::span<float> products);

} // namespace hunch
