#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/model/validation.h"

namespace hunch {

/// In the third person, for a model's card and a report: for each validation its cases, score and
/// calibration, and what a stated threshold gives.
std::vector<std::string> validationInWords(const Validations &validations, const Project &project);
/// Likewise. Empty where the difference has no interval.
std::string rivalInWords(const Validation &validation, Measure measure);

/// Both speak of the main validation.
Verdict validationVerdict(const Validations &validations, const Project &project);
Result<Verdict> thresholdVerdict(const Validations &validations, const Project &project);

/// A column a validation: cases, events, scores, calibration and the difference from the rival.
Table validationTable(const Validations &validations, const Project &project);
Figure validatedCalibrationFigure(const Validations &validations);
/// Of the main validation of a number. It shows groups of cases, so a report may hold it.
Result<Figure> binnedResidualFigure(const Validations &validations);
/// Both fail for a number.
Result<Figure> thresholdCurveFigure(const Validations &validations, const Project &project);
Result<Table> atThresholdTable(const Validations &validations, const Project &project);

} // namespace hunch
