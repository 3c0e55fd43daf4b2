#pragma once

#include "core/data/typing/column_typing.h"

namespace hunch {

/// A number such as 999 or -99 that lies far from all others becomes missing, and one of the column's codes.
void dropFarCodes(const ColumnJob &job, TypedColumn &typed);

/// Values such as "not collected" and "#DIV/0!" become missing, unless the file or the user declares them.
void dropPlaceholders(const ColumnJob &job, TypedColumn &typed);

/// Says that these cells, given once for each row, count as missing, and offers to keep them.
void noteTakenAsMissing(const std::vector<std::string_view> &cells, std::string_view reason,
                        TypedColumn &typed);

} // namespace hunch
