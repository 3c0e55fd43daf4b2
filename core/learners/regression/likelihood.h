#pragma once

#include "core/numerics/matrix.h"

#include <span>
#include <vector>

namespace hunch {

/// The only part of the regression that knows the outcome. `predictors` are cases × equations.
class Likelihood
{
public:
    virtual ~Likelihood() = default;

    virtual int equationCount() const { return 1; }
    /// At a dispersion of 1, with its gradient by the predictors.
    virtual double logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const = 0;
    /// About minus its second derivative by each predictor.
    virtual Eigen::MatrixXd weights(const Eigen::MatrixXd &predictors) const = 0;
    /// For each equation, the lower triangle of minus its Hessian by that equation's coefficients.
    virtual std::vector<Eigen::MatrixXd> information(const Eigen::MatrixXd &design,
                                                     const Eigen::MatrixXd &predictors) const;
    /// Whether the information is the same at any predictors.
    virtual bool isQuadratic() const { return false; }
};

/// X' diag(weights) X.
Eigen::MatrixXd weightedCrossProduct(const Eigen::MatrixXd &design, const Eigen::VectorXd &weights);

/// Two classes share one equation, the log-odds of class 1. More have one each.
class LogisticLikelihood : public Likelihood
{
public:
    LogisticLikelihood(std::vector<int> classOfCase, int classCount)
        : m_classes(std::move(classOfCase)), m_equations(classCount == 2 ? 1 : classCount)
    {
    }

    int equationCount() const override { return m_equations; }
    double logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const override;
    Eigen::MatrixXd weights(const Eigen::MatrixXd &predictors) const override;

private:
    std::vector<int> m_classes;
    int m_equations;
};

/// The dispersion is the variance of the residuals.
class GaussianLikelihood : public Likelihood
{
public:
    explicit GaussianLikelihood(Eigen::VectorXd values) : m_values(std::move(values)) {}

    double logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const override;
    Eigen::MatrixXd weights(const Eigen::MatrixXd &predictors) const override;
    bool isQuadratic() const override { return true; }

private:
    Eigen::VectorXd m_values;
};

/// Cox's partial likelihood, with Efron's treatment of ties. It says nothing of an intercept.
class CoxLikelihood : public Likelihood
{
public:
    CoxLikelihood(std::span<const double> times, std::vector<bool> events);

    double logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const override;
    Eigen::MatrixXd weights(const Eigen::MatrixXd &predictors) const override;
    std::vector<Eigen::MatrixXd> information(const Eigen::MatrixXd &design,
                                             const Eigen::MatrixXd &predictors) const override;

private:
    /// The cases of one time, as a range of m_latestFirst.
    struct Tie {
        int first = 0;
        int end = 0;
        int events = 0;
    };

    /// Each case's expected number of events, from hazards on any scale. Gives the sum of the logarithms of
    /// the risk sets' hazards.
    double expectedEvents(const Eigen::VectorXd &hazards, Eigen::VectorXd &expected) const;

    std::vector<bool> m_events;
    std::vector<int> m_latestFirst;
    std::vector<Tie> m_ties;
};

} // namespace hunch
