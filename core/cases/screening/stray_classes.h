#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/shaping/shaping.h"

namespace hunch {

/// Refuses a class of so few cases that it is likely a slip, until the user has placed it. `states` are
/// classes for certain.
Result<> checkStrayClasses(const Dataset &dataset, const Column &outcome, const Classes &classes,
                           const std::vector<std::string> &states);

/// The way to put a stray class into a common one, which the window offers beside its notice.
struct StrayMerge {
    std::string notice;
    std::string column;
    std::string stray;
    std::string into;

    void apply(Shaping &shaping) const;
};

/// Adds a notice for each such class, with the ways to read it otherwise, and gives the ways to merge it.
std::vector<StrayMerge> offerToPlaceStrays(const Dataset &dataset, const std::string &outcome,
                                           Notices &notices, std::vector<Overruling> &overrulings);

} // namespace hunch
