#pragma once

#include "core/learners/regression/laplace.h"
#include "core/learners/regression/regression_columns.h"

namespace hunch {

/// How strong effects are expected to be, for one kind of outcome: weakest first.
struct Strength {
    /// The standard deviation of the cases' scores.
    double spread = 1;
    double chance = 1;
    double dispersion = 1;
};

struct MixturePrior {
    std::vector<PriorComponent> components;
    /// For each component, the voices that it believes.
    std::vector<std::vector<int>> believed;
};

struct OutcomeScale {
    std::vector<Strength> strengths;
    /// A number was less this, and divided by that.
    double origin = 0;
    double unit = 1;
    bool hasIntercept = true;
};

/// A mixture over strengths and over whom to believe: nobody, each voice, each author, or all.
MixturePrior mixturePrior(const RegressionColumns &columns, const FitRequest &request,
                          const OutcomeScale &scale);

/// One normal prior: importances scale the spreads and directions shift the means. At 0 it is all but flat.
MixturePrior penaltyPrior(const RegressionColumns &columns, const FitRequest &request, double penalty);

} // namespace hunch
