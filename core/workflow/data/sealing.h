#pragma once

#include "core/workflow/study.h"

namespace hunch {

/// Parts `data.all` into open and sealed cases, and brings the project's record of them up to date. They are
/// drawn once, from `whole`: the cases of every row as read, in the groups that the draw keeps together.
void applySeal(StudyData &data, Project &project, const Cases &whole);

} // namespace hunch
