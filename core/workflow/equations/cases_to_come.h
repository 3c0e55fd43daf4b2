#pragma once

#include "core/workflow/study.h"

namespace hunch {

/// It has never had a case, but has an equation that can answer in their place.
bool restsOnEquations(const Project &project);

/// For such a project: no case, but the inputs that its equations read and the outcome that they give.
Result<Cases> casesToCome(const Study &study);

/// The time at which its equation states survival, where a time to an event has no horizon yet.
Roles withHorizonOfEquation(Roles roles, const Knowledge &knowledge);

} // namespace hunch
