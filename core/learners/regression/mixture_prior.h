#pragma once

#include "core/learners/regression/laplace.h"
#include "core/learners/regression/voices.h"

namespace hunch {

/// How strong effects are expected to be, for one kind of outcome: weakest first.
struct Strength {
    /// The standard deviation of the cases' scores.
    double spread = 1;
    double chance = 1;
    double dispersion = 1;
};

/// The columns that the regression is fitted to: the design's, the intercept, then each voice's score.
struct RegressionColumns {
    Design design;
    std::vector<Voice> voices;
    /// Every column but the intercept is centred.
    Eigen::MatrixXd matrix;
    Eigen::RowVectorXd means;
    /// Of the design's columns among new cases. It is above the matrix's own for a value that no case has.
    Eigen::RowVectorXd variances;
    /// By voice: its first column, one an equation; and what its score was divided by.
    std::vector<int> firstOfVoice;
    std::vector<double> divisors;
    int equations = 1;

    /// `unit` is what a number was divided by, and 1 for other outcomes.
    static Result<RegressionColumns> of(const FitRequest &request, Design design, bool asOneEquation,
                                        double unit);
    int intercept() const { return int(design.size()); }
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
