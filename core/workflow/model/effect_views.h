#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/model/model_effects.h"

namespace hunch {

Verdict effectsVerdict(const ModelEffects &effects);
Table effectTable(const ModelEffects &effects);
/// The forest plot. Of many inputs it has the strongest.
Figure effectFigure(const ModelEffects &effects);
/// The answer along one input, for any learner. The cases are those that the model learned from.
Figure effectCurveFigure(const ModelEffects &effects, const Cases &cases, int feature);
/// Each term with its coefficient. Fails for a model that is no equation.
Result<Table> modelEquationTable(const ModelEffects &effects);

} // namespace hunch
