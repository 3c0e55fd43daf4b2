#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"

namespace hunch {

/// A sentence for each thing that could make scores look better than new cases will find them: a feature or a
/// pattern of blanks that gives away the outcome, or a feature that follows a row order that does. Each names
/// its columns.
Notices leakageWarnings(const Cases &cases, const Task &task = {});

/// How many of the test cases have the very inputs of a training case.
int casesAlsoIn(const Cases &test, const Cases &training);

} // namespace hunch
