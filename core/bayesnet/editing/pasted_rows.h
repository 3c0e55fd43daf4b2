#pragma once

#include "core/bayesnet/editing/counts.h"

namespace hunch {

/// What the numbers of a table are shown and typed as.
enum class EntryMode { Counts, Probabilities };

/// Rows for a spreadsheet, separated by tabs: the parents' states, the entries and the confidence.
std::string copiedRows(const Network &network, const RowChoice &choice, EntryMode mode, bool withHeader);

/// Takes a block from a spreadsheet. Its first number goes to `firstState` (the number of states means the
/// confidence) of the first chosen row. One line fills all chosen rows; several run on downwards. Titles and
/// labels are passed over, but a header that names the states, or the parents too, decides what goes where.
Result<Network> withPastedRows(Network network, const RowChoice &choice, int firstState, EntryMode mode,
                               std::string_view text);

} // namespace hunch
