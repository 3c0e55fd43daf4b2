#pragma once

#include "core/knowledge/importances/importances.h"

namespace hunch {

/// Several authors as one, for learners that take one importance and one direction a feature. Values are
/// averaged over the authors who state any, and a direction goes by the majority.
Importances pooledImportances(const std::vector<const Importances *> &authors);

} // namespace hunch
