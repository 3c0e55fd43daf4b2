#pragma once

#include "app/project_options.h"
#include "core/workflow/compare/comparison_views.h"

namespace hunch {

// What `compare` and `curve` share.

/// --learners and --repeats before a command's own options, then --table, --keep, --overlay and --figure.
std::vector<Option> withViewOptions(std::vector<Option> own);

/// Refuses a bad --table, --overlay or --figure before the work starts.
Result<> checkViewOptions(const Invocation &call, const OpenedProject &opened);

/// A view by its id, with --overlay and --view-learner applied.
Result<Exhibit> viewAsked(const Invocation &call, const std::string &id, const ComparisonSources &sources,
                          const OpenedProject &opened);

/// With --test-file and the options that say how it is read.
Result<Project> withTestFileOptions(Project project, const Invocation &call);

/// A table as --json gives it.
Json viewOutput(const Table &table);

/// Writes the table to --table and the figure to --figure, where they were given.
Result<> writeViewsIfAsked(const Invocation &call, const Table &table, const Figure &figure);

/// Saves kept runs and looks at the sealed cases into PROJECT. Settings from the command line stay out of it.
Result<> changeSavedRecord(const Invocation &call, const std::function<Result<>(ResultStore &)> &change);

} // namespace hunch
