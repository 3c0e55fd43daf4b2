#pragma once

#include "app/project_options.h"
#include "core/figure/table.h"
#include "core/project/report_plan.h"

namespace hunch {

// What `model`, `validate` and `sample-size` share.

/// A command's own options, then --learner, --view, --table, --figure and those of a project.
std::vector<Option> withModelViewOptions(std::vector<Option> own, const std::vector<std::string> &views);

/// The recipes of a command's table and figure, one of which --view may replace.
struct ModelViews {
    FigureRecipe table;
    FigureRecipe figure;
};

/// Refuses a bad --view, --table or --figure before the work starts.
Result<> checkModelViewOptions(const Invocation &call, const std::vector<std::string> &views);

/// Prints the answer and the table, or with --json the object with that answer; and writes the files asked
/// for.
Result<> showModelViews(const Invocation &call, const OpenedProject &opened, ModelViews usual, Json json);

} // namespace hunch
