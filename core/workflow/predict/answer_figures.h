#pragma once

#include "core/cases/outcomes/predictions.h"
#include "core/cases/schema.h"
#include "core/figure/figure.h"

namespace hunch {

/// What one value of a case does to the probability of the class that is shown.
struct Influence {
    /// "CA125 = 340".
    std::string finding;
    /// The probability with the value, less that with a number left empty or averaged over a category.
    double change = 0;
};

/// Each class's probability for one case, with its interval if there is one.
Figure classProbabilitiesFigure(const Schema &schema, const Predictions &oneCase, const std::string &caption);

/// The first few of `influences`.
Figure influencesFigure(const std::vector<Influence> &influences, const Schema &schema, int shownClass);

} // namespace hunch
