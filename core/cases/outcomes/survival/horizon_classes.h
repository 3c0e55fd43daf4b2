#pragma once

#include "core/cases/cases.h"

namespace hunch {

// Knowledge speaks of the event by the horizon, not of an event at any time. Other kinds of outcome pass as
// they are.

/// -1 for a case that left before the horizon without the event.
std::vector<int> classesAtHorizon(const Cases &cases);

/// With those classes, and without the cases that have none. For counting, never for learning times from.
Cases casesKnownAtHorizon(const Cases &cases);

} // namespace hunch
