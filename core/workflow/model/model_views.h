#pragma once

#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparison_words.h"

namespace hunch {

// The views of the project's model, as recipes and --view name them.
//   "effects" (a table), "forest-plot", "model-equation" (a table), "effect-curve" (argument "input", or else
//   the strongest). Their argument "fit" may be "unpenalised", and "cases" may be "open".
//   "input-losses" (a table), "input-losses-plot".
//   "validation" (a table), "smooth-calibration", "binned-residuals", "at-threshold" (a table),
//   "threshold-curve".
//   "sample-size" (a table), "more-cases".

/// The answer in a sentence that goes with a view. It computes what the view would.
Result<Verdict> modelViewVerdict(const RecipeRequest &request);
/// What else a reader of the effects or the validation should know, such as values that the model has not
/// seen.
Notices modelViewNotices(const RecipeRequest &request);

} // namespace hunch
