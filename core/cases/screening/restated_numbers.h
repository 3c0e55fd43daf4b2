#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Whether the column is these numbers again: in other units, rounded, or cut into bands. `numbers` has one
/// for each row of the table. Chance would order `rows`, which are shuffled, so well with at most the
/// probability exp(`logLevel`).
bool restatesNumbers(const Column &column, const std::vector<double> &numbers, std::vector<int> rows,
                     double logLevel);

} // namespace hunch
