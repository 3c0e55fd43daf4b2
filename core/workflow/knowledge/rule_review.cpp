#include "core/workflow/knowledge/rule_review.h"

#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/knowledge/rules/rule_importances.h"
#include "core/workflow/knowledge/rule_exhibits.h"

namespace hunch {

Result<RuleReview> reviewRules(const Study &study)
{
    HUNCH_CHECK(study.hasCases());
    const std::string &text = *study.project.knowledge.edited<RulesText>();
    const Cases cases = casesKnownAtHorizon(study.openCases());
    RuleReview review{bindRules(text, study.schema()), countRules(text, cases)};
    review.table = rulesTable(review.rules, review.counts, cases);
    review.importances =
        importancesFigure(importancesFromRules(review.rules, study.schema()), study.schema());
    review.importances.title = "Importances that the rules would set";
    return review;
}

} // namespace hunch
