#pragma once

#include "core/cases/schema.h"
#include "core/table/dataset.h"

namespace hunch {

/// The column's values, and those cells such as "NA" that `recoding` names.
std::vector<std::string> valuesToRecode(const Column &column, const Recoding &recoding);

/// Renames all at once, so two values can be swapped. Numbers become a category if one is given a word.
void recodeColumn(Column &column, const Recoding &recoding);

} // namespace hunch
