#pragma once

#include "core/evaluation/scoreboard.h"
#include "core/evaluation/subgroups.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/table/dataset.h"

namespace hunch {

// Rows are in the order of `measure`, the best first.

/// The measure with its interval, two other scores, and how each row stands against the best.
Table rankingTable(const Scoreboard &board, Measure measure);

/// The same intervals as a picture.
Figure rankingFigure(const Scoreboard &board, Measure measure);

/// Every measure with its interval, and the time.
Table allScoresTable(const Scoreboard &board, Measure measure, bool withTime = true);
/// Its two halves, for where that is too wide: the scores of the classes called, and those of the risks.
Table callScoresTable(const Scoreboard &board, Measure measure);
Table riskScoresTable(const Scoreboard &board, Measure measure);

/// Every pair, with its difference and corrected test.
Table pairTable(const Scoreboard &board, Measure measure);

Table subgroupTable(const Comparison &comparison, const Subgroups &subgroups);

Figure confusionFigure(const Comparison &comparison, int entrant);

/// It lists single cases, so it must never enter a report. The scored cases come from `dataset`.
Table mistakesTable(const Comparison &comparison, int entrant, const Dataset &dataset);

} // namespace hunch
