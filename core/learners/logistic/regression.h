#pragma once

#include "core/base/task.h"
#include "core/cases/encoding.h"
#include "core/learners/regression/likelihood.h"
#include "core/learning/log_odds.h"

namespace hunch {

/// Two classes share one equation, that of the second against the first. More have one each.
inline int equationCount(int classes)
{
    return classes == 2 ? 1 : classes;
}

/// (inputs + 1) × equations: a row an input, the intercepts last.
using Coefficients = Matrix;

LogOdds linearLogOdds(const Inputs &inputs, const Coefficients &coefficients, int classes);

/// Independent Gaussians. The intercepts' applies at the mean of the inputs, and is vague.
struct CoefficientPrior {
    /// One an input, above 0.
    std::vector<double> spreads;
    /// Inputs × equations.
    Matrix means;
};

/// Multinomial logistic regression on one set of cases, under one prior after another. Each fit starts from
/// the one before.
class LogisticRegression
{
public:
    /// `start` is added to every case's log-odds.
    LogisticRegression(Inputs inputs, std::span<const int> outcomes, const LogOdds &start);

    const RowVector &inputVariances() const { return m_variances; }
    /// The posterior mode, to within about `tolerance` standard errors.
    Result<Coefficients> fit(const CoefficientPrior &prior, double tolerance, const Task &task);

private:
    Coefficients uncentred(Coefficients coefficients) const;
    /// Minus the log likelihood, and its gradient.
    double loss(const Coefficients &coefficients, Matrix &gradient) const;

    Inputs m_inputs;
    /// One for each block of cases.
    std::vector<LogisticLikelihood> m_blocks;
    /// Cases × equations.
    Eigen::MatrixXd m_start;
    RowVector m_means;
    RowVector m_variances;
    /// For centred inputs.
    Coefficients m_latest;
};

} // namespace hunch
