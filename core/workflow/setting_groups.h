#pragma once

#include "core/project/project.h"

namespace hunch {

/// The parameters of a learner, by its id, or of "compare", "curve", "train" or "predict".
Result<Parameters> parametersOfGroup(const std::string &group);

/// Checks the group, the key and the value. The value is stored even if it is the default, so that it
/// overrides what a plain twin would take from its learner.
Result<Project> withSettingNamed(Project project, const std::string &group, const std::string &key,
                                 const std::string &value);

} // namespace hunch
