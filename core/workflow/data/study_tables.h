#pragma once

#include "core/cases/cases.h"
#include "core/cases/small_groups.h"
#include "core/figure/table.h"
#include "core/knowledge/importances/importances.h"

namespace hunch {

/// Medians with quartiles, and counts, by outcome. Of very many features, those stated to matter most.
Table characteristicsTable(const Cases &cases, const Importances &importances);

/// Blanks by outcome, most first. No rows when nothing is missing.
Table missingValuesTable(const Cases &cases);

} // namespace hunch
