#pragma once

#include "core/cases/outcomes/classes/classes.h"

namespace hunch {

/// Refuses a class of so few cases that it is likely a slip, until the user has placed it. `states` are
/// classes for certain.
Result<> checkStrayClasses(const Dataset &dataset, const Column &outcome, const Classes &classes,
                           const std::vector<std::string> &states);

/// Adds a notice for each such class, with the ways to place it.
void offerToPlaceStrays(const Dataset &dataset, const std::string &outcome, Notices &notices,
                        std::vector<Overruling> &overrulings);

} // namespace hunch
