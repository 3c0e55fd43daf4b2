#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Each row's value as a number from 0, in the order of the values; -1 where it is missing.
std::vector<int> levelsOf(const Column &column, const std::vector<int> &rows);

/// The columns whose values each belong to a handful of cases, as the names or numbers of patients do.
/// `rows` holds no copies. `groupColumn` is the id that is known to repeat, if any.
std::vector<int> findIdentifiers(const Dataset &dataset, const std::vector<int> &rows, int outcome,
                                 std::optional<int> groupColumn);

} // namespace hunch
