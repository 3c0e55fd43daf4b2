#pragma once

#include "core/project/project.h"

namespace hunch {

/// The columns that the expert's knowledge may name, in folded case.
std::set<std::string> namesInKnowledge(const Knowledge &knowledge);

/// Where the table is not the one that the project knows: keeps its new columns out, and screens it again.
void vetChangedColumns(Project &project, const Dataset &dataset);

} // namespace hunch
