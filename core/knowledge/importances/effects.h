#pragma once

#include "core/knowledge/importances/directions.h"

namespace hunch {

/// A stated effect on the scale of a regression: a log odds ratio, a log hazard ratio or a difference.
struct BoundEffect {
    int feature = 0;
    /// Of a category, the value and the one that it is held against. For a number both are -1, and the effect
    /// is that of one unit. `against` alone at -1 stands for the values that have no effect of their own.
    int value = -1;
    int against = -1;
    double mean = 0;
    /// The standard deviation that its plausible range implies.
    double spread = 1;
};

/// The scale of the sizes that can be stated for this outcome.
StatedEffect::Scale effectScaleOf(const Schema &schema);

/// Whether an effect can speak of more of it: a number, an ordered category, or one whose values are numbers.
bool hasSteps(const Feature &feature);

/// Fails for numbers that no effect can have.
Result<> checkEffectNumbers(const StatedEffect &effect);

/// Fails for effects that do not fit the outcome, the feature or each other. A value with nothing to be held
/// against is held against the only one left, the lowest of a scale, or else the rest.
Result<std::vector<BoundEffect>> bindEffects(const Importance &importance, int feature, const Schema &schema);

/// Those that fit the schema.
std::vector<BoundEffect> boundEffects(const Importances &importances, const Schema &schema);

/// Each stated direction of a feature: one for its axis, or one for each value that has one.
std::vector<Lean> leansOf(const Importance &importance, const Feature &feature);

/// Fails for a share that is none, or that this outcome cannot have.
Result<> checkShare(double share, const Schema &schema);

} // namespace hunch
