#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// Any column as a category. Cells that the reader took for missing or stray, such as "NA", are values where
/// `states` has them.
Column asCategory(const Column &column, const std::vector<std::string> &states = {});

/// Any column as numbers; NaN where a cell is missing or no number.
std::vector<double> asNumbers(const Column &column);

/// Equal for spellings of one value: they may differ in spacing, a final full stop, Unicode form and letter
/// case. Short codes keep their case, since it may carry meaning: "M", or the genotypes "Aa" and "AaBb", but
/// not "no".
std::string spellingKey(std::string_view value);

/// For each of `values`, its index among `known`, or -1. They match when they are spelled alike, are the same
/// number ("1.0" and "1"), or differ in letter case alone and only one of `known` does so.
std::vector<int> matchValues(const std::vector<std::string> &values, const std::vector<std::string> &known);

/// Sorts a category's values, numbers by size, and drops those that no row has, so that the order of rows
/// never matters. An ordered category follows its order, or loses it if some value has no place there.
void sortValues(Column &column);

} // namespace hunch
