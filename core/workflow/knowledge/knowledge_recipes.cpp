#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/knowledge/author_views.h"
#include "core/workflow/knowledge/importance_preview.h"
#include "core/workflow/knowledge/rule_review.h"

namespace hunch {

void addKnowledgeRecipes(Recipes &recipes)
{
    recipes["importance-curve"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        const PreviewLearner learner =
            request.argument("learner") == "iann" ? PreviewLearner::Iann : PreviewLearner::Own;
        HUNCH_TRY(const LearningCurves curves,
                  previewImportances(request.study, learner, nullptr, request.task));
        Figure figure = importancePreviewFigure(curves, request.study);
        figure.title = fmt::format("Learning curves with and without the importances (draws from {})",
                                   counted(curves.caseCount, "case"));
        return figure;
    };
    recipes["author-differences"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        return authorDifferencesTable(request.study.project.knowledge, request.study.schema());
    };
    recipes["author-trust"] =
        viewOf(trustAnalysis, [](const AuthorTrust &trust, auto &) { return authorTrustTable(trust); });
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
