#pragma once

#include "core/learners/regression/voices.h"

namespace hunch {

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

} // namespace hunch
