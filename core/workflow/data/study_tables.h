#pragma once

#include "core/cases/cases.h"
#include "core/cases/small_groups.h"
#include "core/figure/table.h"
#include "core/knowledge/importances/importances.h"

namespace hunch {

/// Medians with quartiles, and counts: in all, by outcome and in any external cohort.
/// Of very many features, those stated to matter most.
Table characteristicsTable(const Cases &cases, const Importances &importances, const Cases &external = {});

/// Blanks in the same columns, most first. No rows when nothing is missing.
Table missingValuesTable(const Cases &cases, const Cases &external = {});

} // namespace hunch
