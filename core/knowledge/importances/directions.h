#pragma once

#include "core/base/result.h"
#include "core/knowledge/importances/importances.h"

namespace hunch {

/// A stated direction, bound to its feature.
struct Lean {
    /// What it does to the positive class: 1, -1, or 0 where nothing is stated.
    int sign = 0;
    /// The one value, of three or more, that it speaks of. At -1 it speaks of a higher number or index.
    int value = -1;

    bool operator==(const Lean &) const = default;
};

/// Whether a higher number or index means more of one thing: a number, an ordered category, or one of two
/// values.
bool hasOneAxis(const Feature &feature);

/// The value of a category that a direction speaks of: the one that it names, or else the plainly higher.
/// Fails, with the values, where there is neither.
Result<int> directedValue(const Importance &importance, const Feature &feature);

/// Fails for a direction that does not say what it speaks of, or names a value that the feature lacks.
Result<> checkDirection(const Importance &importance, const Feature &feature);

/// No sign where directedValue() fails.
Lean leanOf(const Importance &importance, const Feature &feature);

/// What the direction speaks of: "higher", "abnormal", or on a scale "towards severe". Empty if that is open.
std::string directedWords(const Importance &importance, const Feature &feature);

/// The same as the subject of a sentence: "A higher CA125", "ecg = abnormal".
std::string directedSubject(const Importance &importance, const Feature &feature);

/// Names the value of each direction that is `ofLastValue`.
Importances withLastValuesNamed(Importances importances, const Schema &schema);

} // namespace hunch
