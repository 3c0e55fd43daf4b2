#pragma once

#include "core/table/typing/column_typing.h"
#include "core/table/typing/quantity.h"

namespace hunch {

/// A cell that has a unit beside its number.
struct UnitCell {
    int row = 0;
    Quantity quantity;
};

/// The unit that only a look at the whole column reveals: an unusual word after most numbers ("12 eggs"),
/// litres, or the minutes of 1:30. Mostly there is none.
std::string unusualUnitOf(const RawColumn &raw, int rowCount);

/// Gives the column one unit and brings its numbers to it, or refuses mixed units. Returns the rows of a few
/// cells whose unit is unlikely to be that of the bare numbers around them.
Result<std::vector<int>> settleUnit(const ColumnJob &job, const std::vector<UnitCell> &cells,
                                    TypedColumn &typed);

} // namespace hunch
