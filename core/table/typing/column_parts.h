#pragma once

#include "core/table/formats/raw_table.h"

namespace hunch {

/// The parts of a column of pairs or of lists of answers, and none for any other. `decimalMark` is the
/// user's.
std::vector<ColumnPart> guessParts(const RawColumn &raw, int rowCount, std::optional<char> decimalMark);

/// A part's cells and a name for it. A cell that is missing, or one of `missingCodes`, gives an empty one.
RawColumn columnOfPart(const RawColumn &raw, int rowCount, const ColumnPart &part,
                       const std::vector<std::string> &missingCodes);

/// A number of the pair, or "yes" or "no". A cell that is no pair is given whole.
std::string partOfCell(std::string_view cell, const ColumnPart &part);

} // namespace hunch
