#pragma once

#include "core/evaluation/scoreboard.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

// Pictures of a comparison's held-out risks of the positive class, which each of them names.

Figure rocFigure(const Comparison &comparison);
/// Coarser, from what a project keeps.
Figure rocFigure(const Scoreboard &board);

Figure calibrationFigure(const Comparison &comparison);
/// Each entrant's slope and intercept.
Table calibrationTable(const Comparison &comparison);

/// How one entrant's risks are spread among the cases of each outcome.
Figure riskDistributionFigure(const Comparison &comparison, int entrant);

/// Error against the share of cases set aside as too uncertain.
Figure rejectionFigure(const Comparison &comparison);

} // namespace hunch
