#pragma once

#include "app/command.h"

namespace hunch {

/// Refuses a run whose output would replace a project, or a file that the run reads.
Result<> checkOutputsSpareInputs(const Invocation &call);

} // namespace hunch
