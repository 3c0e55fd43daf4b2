#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Whether the column looks like the time for which each case was followed, until the event that `outcome`
/// records or the last contact. Only the names can tell: its values are like any other duration's.
bool looksLikeFollowUpTime(const Column &column, const Column &outcome);

} // namespace hunch
