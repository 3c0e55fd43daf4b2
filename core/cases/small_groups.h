#pragma once

#include "core/cases/roles.h"

namespace hunch {

// What keeps single patients out of models, projects and reports.

/// Of fewer cases than this, nothing is told.
inline constexpr int leastCasesToDescribe = 5;

/// The cases with one value in place of a category's rare ones, and a schema that hidesSmallGroups. Values
/// that the knowledge names stay, and so do the steps of ordered categories and plain scales, which name
/// nobody.
Cases withRareValuesPooled(const Cases &cases, const DeclaredStates &named, Notices &notices);

/// Then the same for the categories that formulas read, whose values a model keeps too. `table` is the one
/// that the cases were made from.
Cases withRareOperandsPooled(const Cases &cases, const Dataset &table);

/// Whether these rows belong to fewer people than may be described. A patient's visits count once.
bool areTooFewPeople(const Cases &cases, std::span<const int> rows);

/// For each value of a category, whether some have it, but too few. A patient's visits count once.
std::vector<bool> rareValues(const Cases &cases, int feature);

/// Training cases whose numbers are rough wherever a mean would give a few cases away: in a column that few
/// have, in one where few differ from the rest, and in a small class.
Cases withTellingNumbersBlurred(const Cases &cases);

/// With a column's usual value in place of those that set fewer than `fewest` cases apart. asGiven() still
/// has them.
Cases withSmallGroupsMerged(const Cases &cases, int fewest = leastCasesToDescribe);

/// Each number as the mean of five or more neighbours in rank, so that no cut can fall beside a single case.
Cases withNumbersAveraged(const Cases &cases);

/// The largest of 1, 2 and 5 times a power of ten that is at most `size`, which is above 0.
double roundStep(double size);
/// The nearest multiple of such a step, as it would be typed: 0.3, not 0.30000000000000004.
double roundedTo(double value, double step);

/// Round bounds around the values, beyond the extreme ones unless many share those. Nothing for too few
/// values.
std::optional<std::pair<float, float>> coarseRange(std::span<const float> values,
                                                   int fewest = leastCasesToDescribe);

} // namespace hunch
