#pragma once

#include "core/base/random.h"
#include "core/cases/cases.h"

namespace hunch {

// Every split is stratified by outcome and keeps each group of cases on one side.

/// Indices of cases, ascending.
struct Split {
    std::vector<int> training;
    std::vector<int> test;
};

/// Groups, or cases where each stands alone: the most folds that there can be.
int independentUnits(const Cases &cases);

/// At most independentUnits() folds, which is leave-one-out. Fewer than two units give no fold.
std::vector<Split> stratifiedFolds(const Cases &cases, int folds, Seed seed);

/// A draw of `size` training cases (a few more where it ends inside a group), with a case of each class if
/// the size allows; the rest are the test. With one seed, a smaller draw is part of a larger one.
Split drawCases(const Cases &cases, int size, Seed seed);

} // namespace hunch
