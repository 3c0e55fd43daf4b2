#pragma once

#include "core/numerics/matrix_fwd.h"

namespace hunch {

struct Convergence {
    /// The spread of all draws over that within half-chains. 1 when they agree; above 1.05 they do not yet.
    double rHat = 1;
    /// How many independent draws would give the mean as precisely.
    double effectiveSamples = 0;
};

/// Of one quantity, from its draws: a row a chain, of at least four. Split R-hat, and autocorrelations summed
/// by Geyer's initial monotone sequence, as in Gelman et al., Bayesian Data Analysis, section 11.5.
Convergence judgeConvergence(const Matrix &draws);

} // namespace hunch
