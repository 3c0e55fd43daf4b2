#pragma once

#include "core/base/task.h"
#include "core/data/cases.h"

namespace hunch {

/// A sentence for each thing that could make scores look better than new cases will find them: duplicate
/// rows, and a feature, a pattern of blanks or a row order that gives away the outcome.
Notices findGiveaways(const Cases &cases, const Task &task = {});

/// How many of the test cases have the very inputs of a training case.
int casesAlsoIn(const Cases &test, const Cases &training);

} // namespace hunch
