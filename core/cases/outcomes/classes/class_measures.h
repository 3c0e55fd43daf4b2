#pragma once

#include "core/cases/outcomes/measure.h"

namespace hunch::classMeasure {

extern const MeasureInfo accuracy, balancedAccuracy, auc, logLoss, brier, sensitivity, specificity;

} // namespace hunch::classMeasure
