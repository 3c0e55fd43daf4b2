#pragma once

#include "core/figure/exhibit.h"

namespace hunch {

/// What a figure shows: a row a point, cell, box or arrow. Percentages are fractions.
Table numbersOf(const Figure &figure);

} // namespace hunch
