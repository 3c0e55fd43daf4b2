#pragma once

#include "core/table/formats/raw_table.h"

namespace hunch {

/// The steps that need a file's whole table, whatever its format. Each notes what it did.
Result<RawTable> tidied(RawTable table, const ReadOptions &options);

/// Leaves out the sums, means and the like below each block of cases, if every block has them.
void dropSubtotals(RawTable &table);

/// Leaves out the last rows if they are sums, means and the like of those above.
void dropSummaryRows(RawTable &table);

/// Leaves out the last rows if they are a few words or sentences below rows of numbers.
void dropFootnotes(RawTable &table);

/// REDCap exports each instance of a repeating form as a row of its own, blank but for that form.
Result<> joinRepeatRows(RawTable &table);

Result<RawTable> transposed(RawTable table);
void suggestTransposing(RawTable &table);

} // namespace hunch
