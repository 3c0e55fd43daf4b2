#pragma once

#include "core/workflow/study.h"

namespace hunch {

/// Whether some knowledge speaks of the positive class, while only rarity has said which that is.
bool awaitsPositiveClass(const Study &study);

/// What the project states but cannot use with its data: rules with errors, importances of absent columns.
Notices unusedKnowledge(const Study &study);

/// Fails, with the place and the likely word, if the project states something that learners would drop or
/// could take the wrong way round. Whatever trains a model asks this first. It also fails without cases.
Result<> checkKnowledge(const Study &study);

} // namespace hunch
