#pragma once

#include "core/base/path.h"

#include <vector>

namespace hunch {

/// Those that still exist, newest first.
std::vector<Path> recentProjects();
void rememberProject(const Path &file);

} // namespace hunch
