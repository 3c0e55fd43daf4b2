#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/workflow/audit/audit.h"
#include "core/workflow/audit/checks/disagreement.h"

namespace hunch {

/// What the knowledge does with few cases. It follows the KnowledgeAnswer, and never stands for it.
std::string fewCasesInWords(const Audit &audit);

/// For a report's methods.
std::string auditProtocolInWords(const Audit &audit);

/// The three curves, whole or partial.
Figure auditFigure(const LearningCurves &curves, const std::string &learnerTitle);

/// What each source adds, and its weight in Blend.
Table auditSourcesTable(const Audit &audit);

/// `shown` are those of `all` that are not dismissed.
Table disagreementsTable(const std::vector<Disagreement> &shown, const Disagreements &all);

/// "81 tests on 262 cases, …".
std::string disagreementTestsInWords(const Disagreements &all);

} // namespace hunch
