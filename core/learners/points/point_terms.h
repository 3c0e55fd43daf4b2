#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"

namespace hunch {

/// One line of a score card: so many points for some values of a category, or for each cut that an input
/// passes.
struct PointTerm {
    int feature = 0;
    /// Without any it reads the cuts.
    std::vector<int> values;
    /// Ascending: round numbers, or ranks of an ordered category.
    std::vector<double> cuts;
    /// It counts the cuts that the input is below, and not those that it has reached.
    bool falls = false;
    int points = 1;

    /// How many times the points are given.
    int steps(float input) const;
    std::string formula(const Schema &schema) const;
};

/// At most `most` terms on `features` whose total follows `target` on `cases`, by weighted least squares:
/// forward selection, then exchanges, then whole points and cuts under the best multiplier. Cuts come from
/// `training`.
Result<std::vector<PointTerm>> choosePointTerms(const Cases &training, const Cases &cases,
                                                std::span<const int> features, std::span<const double> target,
                                                std::span<const double> weights, int most, const Task &task);

} // namespace hunch
