#pragma once

#include "core/table/dataset.h"

namespace hunch {

/// What a column's name says about its being an id.
enum class IdName {
    No,
    /// "name", "sample", "index": an id if its values are mostly distinct.
    Perhaps,
    /// "site_id": an id, but not of the case itself.
    OfSomething,
    /// "patient_id", "id".
    OfCase
};

IdName idNameOf(std::string_view name);

/// Number, Id or Date, for a column of numbers. Where it stands and whether it has a name are evidence too.
ColumnKind guessKindOfNumbers(const Column &column, bool isFirst, bool isNamed);

/// Any kind but Number, for a column of other values.
ColumnKind guessKindOfWords(const Column &column);

} // namespace hunch
