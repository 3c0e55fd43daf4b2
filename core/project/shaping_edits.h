#pragma once

#include "core/project/project.h"

namespace hunch {

/// What was set for a derived column goes with its formula.
Result<Project> withFormulas(Project project, const std::string &formulas, const std::string &keepRows);

/// `values` are the column's as read. The positive class and the classes' words follow the outcome's values.
Project withRecoding(Project project, const std::string &column, const std::vector<std::string> &values,
                     const Recoding &recoding);

} // namespace hunch
