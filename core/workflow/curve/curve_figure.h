#pragma once

#include "core/evaluation/curve.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

/// "AUC", or "error" for accuracy: what the curves show, within a sentence.
std::string curveScoreName(const LearningCurves &curves);

/// The score against training cases: a line and a band an entrant. Partial curves are fine.
Figure curveFigure(const LearningCurves &curves);

/// A row an entrant, a column a size.
Table curveTable(const LearningCurves &curves);

/// "20 cases do what 45 do without it (95% interval 35 to 60)", for a sentence about the knowledge.
std::string worthInWords(const KnowledgeWorth &worth);

} // namespace hunch
