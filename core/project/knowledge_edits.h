#pragma once

#include "core/project/project.h"

namespace hunch {

/// These importances in place of those of the same names. One that says nothing is forgotten.
Project withImportancesChanged(Project project, const Importances &changed);

Project withImportancesImported(Project project, const Importances &imported, ImportanceSource source);

Project withRules(Project project, std::string text);

} // namespace hunch
