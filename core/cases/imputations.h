#pragma once

#include "core/cases/imputer.h"

namespace hunch {

/// A few ways to fill the blanks of one case, whose weighted mean stands for that over all ways.
struct Fillings {
    /// One a way; they sum to 1.
    std::vector<double> weights;
    /// Way after way, a value for each blank.
    std::vector<float> values;
};

/// Every combination of the categories, with m + 1 sigma points for m numbers, which have their exact mean
/// and covariance (Julier 2003). Empty if that would make many.
Fillings sigmaFillings(std::span<const BlankBelief> blanks);

/// A Latin hypercube of 8 to 32 ways, ordered as joint draws are so that the blanks keep their dependence
/// (Stein 1987).
Fillings stratifiedFillings(std::span<const BlankBelief> blanks);

} // namespace hunch
