#pragma once

#include "core/cases/cases.h"
#include "core/cases/small_groups.h"
#include "core/figure/table.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

/// Medians with quartiles, and counts, by outcome. Of very many features, those stated to matter most.
Table characteristicsTable(const Cases &cases, const Importances &importances);

/// Blanks by outcome, most first. No rows when nothing is missing.
Table missingValuesTable(const Cases &cases);

/// A row for each statement, with the features that share it. No rows when nothing is stated.
Table statedImportanceTable(const Importances &importances, const Schema &schema);

/// Each node with its states, parents, confidence and source.
Table networkSourcesTable(const Network &network);

} // namespace hunch
