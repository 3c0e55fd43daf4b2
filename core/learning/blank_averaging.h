#pragma once

#include "core/cases/imputer.h"
#include "core/cases/outcomes/predictions.h"

#include <functional>

namespace hunch {

/// How the values that stand for a blank are chosen. It is part of a saved model, since it shapes the
/// answers.
enum class BlankAveraging {
    /// A few sigma points; a Latin hypercube where their answers differ much, or blanks are many.
    Stratified,
    /// 4 to 256 random draws, until their mean is steady.
    Random
};

/// For each case, the mean of what `predict` says over possible values of its blanks. With the likeliest
/// values alone, a case of which little is known would get as sure an answer as a complete one. A case's
/// answer does not depend on the other cases.
Predictions averagedOverBlanks(const Imputer &blanks, BlankAveraging averaging, const Cases &cases,
                               const std::function<Predictions(const Cases &)> &predict);

} // namespace hunch
