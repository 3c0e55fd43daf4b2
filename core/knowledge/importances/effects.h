#pragma once

#include "core/knowledge/importances/directions.h"

namespace hunch {

/// A stated effect on the scale of a regression: a log odds ratio, a log hazard ratio or a difference.
struct BoundEffect {
    int feature = 0;
    /// Of a category, the value and the one that it is held against. For a number both are -1, and the effect
    /// is that of one unit.
    int value = -1;
    int against = -1;
    double mean = 0;
    /// The standard deviation that its plausible range implies.
    double spread = 1;
};

/// Those that fit the schema.
std::vector<BoundEffect> boundEffects(const Importances &importances, const Schema &schema);

/// Each stated direction of a feature: one for its axis, or one for each value that has one.
std::vector<Lean> leansOf(const Importance &importance, const Feature &feature);

/// The share of cases that is expected to have the positive class, strictly between 0 and 1.
std::optional<double> expectedShare(const Importances &importances);

} // namespace hunch
