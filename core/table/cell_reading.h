#pragma once

#include <string>

namespace hunch {

// What was decided about a column's cells, which a model keeps so that new cases are read alike.

/// How cells on several scales are brought to the column's unit.
enum class Rescaling { None, Durations, FractionsToPercent };

/// One number of a pair such as 120/80, or whether a list such as "cough;fever" holds one answer.
struct ColumnPart {
    std::string column;
    char separator = '/';
    /// Empty for a number of a pair.
    std::string answer;
    bool isSecond = false;

    bool operator==(const ColumnPart &) const = default;
};

} // namespace hunch
