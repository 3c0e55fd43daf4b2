#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/knowledge/importance_preview.h"
#include "core/workflow/knowledge/rule_review.h"

namespace hunch {

void addKnowledgeRecipes(Recipes &recipes)
{
    recipes["importance-curve"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const LearningCurves curves, previewImportances(request.study, nullptr, request.task));
        Figure figure = importancePreviewFigure(curves, request.study);
        figure.title = fmt::format("Learning curves with and without the importances (draws from {})",
                                   counted(curves.caseCount, "case"));
        return figure;
    };
    recipes["rules"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(RuleReview review, reviewRules(request.study));
        return std::move(review.table);
    };
    recipes["rule-importances"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(RuleReview review, reviewRules(request.study));
        return std::move(review.importances);
    };
}

} // namespace hunch
