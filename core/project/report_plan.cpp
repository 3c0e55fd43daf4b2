#include "core/project/report_plan.h"

namespace hunch {

std::string styleKey(const FigureRecipe &recipe)
{
    std::string key = recipe.id;
    for (const auto &[name, value] : recipe.arguments) {
        if (name != "learners" && name != "leaders" && !value.empty())
            key.append(" ").append(name).append("=").append(value);
    }
    return key;
}

FigureStyle styleOf(const ReportPlan &plan, const FigureRecipe &recipe)
{
    const auto found = plan.styles.find(styleKey(recipe));
    return found == plan.styles.end() ? FigureStyle() : found->second;
}

} // namespace hunch
