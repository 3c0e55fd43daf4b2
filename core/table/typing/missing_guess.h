#pragma once

#include "core/table/typing/column_typing.h"

namespace hunch {

/// A number such as 999 or -99 that lies far from all others becomes missing, and one of the column's codes.
void dropFarCodes(const ColumnJob &job, TypedColumn &typed);

/// Values such as "not collected" and "#DIV/0!" become missing, unless the file or the user declares them.
void dropPlaceholders(const ColumnJob &job, TypedColumn &typed);

/// Each with its row, ascending.
using CellsByRow = std::vector<std::pair<int, std::string_view>>;

/// Says that these cells count as missing, and offers to keep them.
void noteTakenAsMissing(const ColumnJob &job, const CellsByRow &cells, std::string_view reason,
                        TypedColumn &typed);

} // namespace hunch
