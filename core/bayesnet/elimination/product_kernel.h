#pragma once

#include "core/bayesnet/elimination/plan.h"

namespace hunch {

/// Cases that run side by side. Each entry of a factor holds one number for each.
inline constexpr int caseLanes = 8;

/// Adds the product of two sides of a Product to side `target`, for 1 or caseLanes lanes.
void addProduct(const Product &product, int target, const std::array<double *, 3> &sides, int lanes);

} // namespace hunch
