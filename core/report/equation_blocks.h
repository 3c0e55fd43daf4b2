#pragma once

#include "core/figure/report.h"
#include "core/learning/predictor.h"

namespace hunch {

/// A logistic model's equation, and its coefficients with odds ratios. With more than two classes, each is
/// set against one reference class. Of a long equation it gives the features that matter most.
ReportBlocks equationBlocks(const FitDetails &details, const Schema &schema, int trainingCases);

} // namespace hunch
