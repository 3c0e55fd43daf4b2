#pragma once

#include "core/evaluation/pooled.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

// A comparison's held-out answers, where the outcome is a number or a time to an event.

Figure smoothCalibrationFigure(const Comparison &comparison);

/// A dot a case, so no report holds these two.
Figure observedFigure(const Comparison &comparison, int entrant);
Figure residualFigure(const Comparison &comparison, int entrant);

/// Kaplan–Meier curves of the thirds by risk, and their numbers at risk.
Figure riskGroupFigure(const Comparison &comparison, int entrant);
Table riskGroupTable(const Comparison &comparison, int entrant);

/// Whether the entrant's score, and each input beside it, has the same hazard ratio early and late.
Table proportionalHazardsTable(const Comparison &comparison, int entrant);

} // namespace hunch
