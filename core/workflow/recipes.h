#pragma once

#include "core/base/task.h"
#include "core/figure/exhibit.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

struct RecipeRequest {
    const Study &study;
    ResultStore &results;
    const Task &task;
    const FigureRecipe &recipe;

    /// Empty when absent. Arguments come from the project file, so check them.
    std::string argument(const std::string &key) const;
};

/// By FigureRecipe id. Each computes what is missing or out of date, and shows no single case.
using Recipes = std::map<std::string, std::function<Result<Exhibit>(const RecipeRequest &)>>;

/// Makes a figure or table again from the project as it now is.
Result<Exhibit> makeExhibit(const RecipeRequest &request);

} // namespace hunch
