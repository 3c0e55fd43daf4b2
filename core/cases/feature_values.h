#pragma once

#include "core/cases/cases.h"
#include "core/table/dataset.h"

namespace hunch {

// What making cases and matching them have in common.

/// The numbers of these rows as floats. One too large for a float is refused with its place.
Result<Cases::Values> numbersAsValues(const Dataset &dataset, const std::string &column,
                                      std::span<const double> numbers, std::span<const int> rows);

/// A column of new cases as numbers in the unit of the model's input; NaN where a cell is missing or no
/// number. A cell in another unit is refused.
Result<std::vector<double>> numbersAsTrained(const Dataset &dataset, const Column &column,
                                             const Feature &feature);

/// The input that is a part of this column of new cases, such as the 80 of 120/80. `feature` has a `partOf`.
Column partAsTrained(const Column &whole, const Feature &feature);

/// Names the answers in a column of new cases that none of the model's inputs stands for.
void noteUnseenAnswers(const Column &whole, const ColumnPart &part, const Schema &schema, Notices &notices);

/// The codes of these rows, with `whenMissing` for those below 0.
Cases::Values codesAsValues(std::span<const int> codes, std::span<const int> rows, float whenMissing);

/// How many columns the file of a table without a header had.
int unnamedColumnCount(const Dataset &dataset);

/// 1 for each blank and 0 for each value.
Cases::Values blankFlags(std::span<const float> values);

} // namespace hunch
