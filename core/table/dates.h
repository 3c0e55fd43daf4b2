#pragma once

#include "core/table/dataset.h"

#include <span>

namespace hunch {

/// For each column, each row's day counted from 1970, or NaN where it is missing. The columns together settle
/// whether 01/02/2024 has its day or its month first. Fails where they cannot, or a cell is no whole date.
Result<std::vector<std::vector<double>>> daysOfDates(std::span<const Column *const> columns);

} // namespace hunch
