#pragma once

#include "core/cases/imputer.h"

namespace hunch {

// A column of new cases that is wrong as a whole, as against one with a few odd cells or from other patients.

/// The filled cells of a column, by whether the model can take them.
struct CellCounts {
    long rows = 0;
    long read = 0;
    long unread = 0;
};

bool holdsNoNumbers(const CellCounts &cells);

/// Of the model's `knownValues`, `usedValues` occur in the column.
bool hasOtherCodes(const CellCounts &cells, long knownValues, long usedValues);

/// For a category whose rare values were pooled, so that an unseen one is no surprise.
bool lacksEveryCommonValue(const CellCounts &cells);

/// With Same, the user vouches for the numbers.
enum class Units { Check, Same };

/// Refuses the numbers that are in other units, or other codes, than those that `training` was fitted to.
Result<> checkUnits(const Cases &cases, const Imputer &training);

} // namespace hunch
