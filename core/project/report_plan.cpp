#include "core/project/report_plan.h"

namespace hunch {

std::string styleKey(const FigureRecipe &recipe)
{
    static const std::set<std::string> ofLearners{"learners", "learner", "leaders", "overlay"};
    std::string key = recipe.id;
    for (const auto &[name, value] : recipe.arguments) {
        if (!ofLearners.contains(name) && !value.empty())
            key.append(" ").append(name).append("=").append(value);
    }
    return key;
}

FigureStyle styleOf(const ReportPlan &plan, const FigureRecipe &recipe)
{
    const auto found = plan.styles.find(styleKey(recipe));
    return found == plan.styles.end() ? FigureStyle() : found->second;
}

void keepStyle(ReportPlan &plan, const FigureRecipe &recipe, const FigureStyle &style)
{
    if (style == FigureStyle())
        plan.styles.erase(styleKey(recipe));
    else
        plan.styles[styleKey(recipe)] = style;
}

} // namespace hunch
