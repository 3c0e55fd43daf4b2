#pragma once

#include "core/evaluation/curve.h"
#include "core/figure/figure.h"
#include "core/workflow/study.h"

namespace hunch {

enum class PreviewLearner { Own, Iann };

/// The regression stands in for a project's learner that is too slow to follow a slider, or takes no
/// importances. Its title then says so.
Result<LearnerChoice> previewedLearner(const Study &study, PreviewLearner which);

/// Quick learning curves on the open cases: with the edited author's importances, without any, and if given
/// with those from `before` an edit.
Result<LearningCurves> previewImportances(const Study &study, PreviewLearner which,
                                          const std::shared_ptr<const Importances> &before, const Task &task,
                                          const CurveWatch &watch = {});

/// Of whole or partial curves.
Figure importancePreviewFigure(const LearningCurves &curves, const Study &study);

/// What finished curves show at their middle size. It passes no verdict, which is the KnowledgeAnswer's.
std::string previewInWords(const LearningCurves &curves, const Study &study);

/// By feature, in 0 … 1: how far it alone tells the classes of the open cases apart, beyond chance, as a
/// share of the best feature's. The stated importances have no part in it.
std::vector<double> importancesThatCasesSuggest(const Study &study);

/// The importances that the project's rules, or its network, would set. Fails where they would set none.
Result<Importances> importancesOfRules(const Study &study);
Result<Importances> importancesOfNetwork(const Study &study, const Task &task);

} // namespace hunch
