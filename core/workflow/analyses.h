#pragma once

#include "core/figure/exhibit.h"
#include "core/learners/catalogue.h"
#include "core/workflow/analysis.h"

namespace hunch {

struct RecipeRequest {
    const Study &study;
    ResultStore &results;
    const Task &task;
    const FigureRecipe &recipe;

    /// Empty when absent. Arguments come from the project file, so check them.
    std::string argument(const std::string &key) const;
};

/// Computes what is missing or out of date, and draws it.
using MakeExhibit = std::function<Result<Exhibit>(const RecipeRequest &)>;
/// By FigureRecipe id.
using Recipes = std::map<std::string, MakeExhibit>;

/// A figure or table of an analysis.
struct AnalysisView {
    /// As recipes and --view name it. The recipe's arguments are the view's options.
    std::string id;
    /// Empty for a view that lists cases, since reports hold none.
    MakeExhibit make;
};

/// Runs the analysis, and then `draw(result, request)`.
template <typename Options, typename Value, typename Draw>
MakeExhibit viewOf(const Analysis<Options, Value> &analysis, Draw draw)
{
    return [&analysis, draw](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const auto result, analysis.run({request.study, request.results, request.task}));
        return draw(*result, request);
    };
}

/// One line of the list in analyses.cpp.
struct AnalysisEntry {
    /// Also the name of its group of settings.
    std::string id;
    Parameters parameters;
    std::vector<AnalysisView> views;
};

std::vector<std::string> viewIds(const std::string &analysis);

/// Makes a figure or table again from the project as it now is.
Result<Exhibit> makeExhibit(const RecipeRequest &request);

/// Checks the group (an analysis or a learner), the key and the value. The value is stored even if it is the
/// default, so that it overrides what a plain twin would take from its learner.
Result<Project> withSettingNamed(Project project, const std::string &group, const std::string &key,
                                 const std::string &value);

} // namespace hunch
