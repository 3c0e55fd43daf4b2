#include "core/learners/regression/likelihood.h"

#include "core/numerics/elementwise.h"
#include "core/numerics/products.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {
namespace {

/// Row by row, with each row's logarithm of its sum of exponentials. One equation stands against 0.
Eigen::MatrixXd classProbabilities(const Eigen::MatrixXd &predictors, Eigen::ArrayXd &logSums)
{
    if (predictors.cols() == 1) {
        const auto logOdds = predictors.col(0).array();
        Eigen::ArrayXd lesser = -logOdds.abs();
        takeExponentials(valueSpan(lesser));
        logSums = 1 + lesser;
        takeLogarithms(valueSpan(logSums));
        logSums += logOdds.max(0);
        const Eigen::ArrayXd own =
            logOdds.binaryExpr(lesser, [](double x, double e) { return x < 0 ? e : 1; });
        return own / (1 + lesser);
    }
    // Class by class, so that the cases fill vectors.
    Eigen::ArrayXd largest = predictors.col(0);
    for (int k = 1; k < predictors.cols(); ++k)
        largest = largest.max(predictors.col(k).array());
    Eigen::ArrayXXd odds = predictors.array().colwise() - largest;
    takeExponentials(valueSpan(odds));
    const Eigen::ArrayXd sums = odds.rowwise().sum();
    logSums = sums;
    takeLogarithms(valueSpan(logSums));
    logSums += largest;
    return odds.colwise() / sums;
}

/// Against the greatest, and never so small that a risk set's sum is 0.
Eigen::VectorXd relativeHazards(const Eigen::MatrixXd &predictors, double &greatest)
{
    constexpr double widestRange = 300;
    greatest = predictors.size() > 0 ? predictors.maxCoeff() : 0;
    return (predictors.col(0).array() - greatest).max(-widestRange).exp();
}

} // namespace

Eigen::MatrixXd weightedCrossProduct(const Eigen::MatrixXd &design, const Eigen::VectorXd &weights)
{
    // In blocks, so that a tall design is not copied whole.
    constexpr Eigen::Index blockRows = 512;
    Matrix product = Matrix::Zero(design.cols(), design.cols());
    for (Eigen::Index first = 0; first < design.rows(); first += blockRows) {
        const Eigen::Index rows = std::min(blockRows, design.rows() - first);
        const Eigen::VectorXd roots = weights.segment(first, rows).cwiseSqrt();
        addCrossProduct(product, Matrix(roots.asDiagonal() * design.middleRows(first, rows)));
    }
    return product.selfadjointView<Eigen::Lower>();
}

std::vector<Eigen::MatrixXd> Likelihood::information(const Eigen::MatrixXd &design,
                                                     const Eigen::MatrixXd &predictors) const
{
    const Eigen::MatrixXd all = weights(predictors);
    std::vector<Eigen::MatrixXd> blocks(all.cols());
    for (int e = 0; e < all.cols(); ++e)
        blocks[e] = weightedCrossProduct(design, all.col(e));
    return blocks;
}

double LogisticLikelihood::logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const
{
    Eigen::ArrayXd logSums;
    gradient = -classProbabilities(predictors, logSums);
    double sum = -logSums.sum();
    for (int i = 0; i < std::ssize(m_classes); ++i) {
        if (const int own = m_classes[i] - (m_equations == 1); own >= 0) {
            gradient(i, own) += 1;
            sum += predictors(i, own);
        }
    }
    return sum;
}

Eigen::MatrixXd LogisticLikelihood::weights(const Eigen::MatrixXd &predictors) const
{
    Eigen::ArrayXd logSums;
    const Eigen::ArrayXXd probabilities = classProbabilities(predictors, logSums);
    return probabilities * (1 - probabilities);
}

double GaussianLikelihood::logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const
{
    gradient = m_values - predictors;
    return -gradient.squaredNorm() / 2;
}

Eigen::MatrixXd GaussianLikelihood::weights(const Eigen::MatrixXd &predictors) const
{
    return Eigen::MatrixXd::Ones(predictors.rows(), 1);
}

CoxLikelihood::CoxLikelihood(std::span<const double> times, std::vector<bool> events)
    : m_events(std::move(events)), m_latestFirst(times.size())
{
    std::iota(m_latestFirst.begin(), m_latestFirst.end(), 0);
    std::ranges::stable_sort(m_latestFirst, std::greater(), [&](int i) { return times[i]; });
    for (int place = 0; place < std::ssize(times); ++place) {
        if (place == 0 || times[m_latestFirst[place]] != times[m_latestFirst[place - 1]])
            m_ties.push_back({place});
        m_ties.back().end = place + 1;
        m_ties.back().events += m_events[m_latestFirst[place]];
    }
}

double CoxLikelihood::expectedEvents(const Eigen::VectorXd &hazards, Eigen::VectorXd &expected) const
{
    // For each time, the step of the cumulative hazard, and the part of it that its own events are spared.
    std::vector<std::pair<double, double>> steps(m_ties.size());
    double logRiskSets = 0;
    double atRisk = 0;
    for (std::size_t t = 0; t < m_ties.size(); ++t) {
        const Tie &tie = m_ties[t];
        double ofEvents = 0;
        for (int place = tie.first; place < tie.end; ++place) {
            const int i = m_latestFirst[place];
            atRisk += hazards[i];
            ofEvents += m_events[i] ? hazards[i] : 0;
        }
        for (int event = 0; event < tie.events; ++event) {
            const double gone = double(event) / tie.events;
            const double riskSet = atRisk - gone * ofEvents;
            logRiskSets += std::log(riskSet);
            steps[t].first += 1 / riskSet;
            steps[t].second += gone / riskSet;
        }
    }
    expected.resize(hazards.size());
    double cumulative = 0;
    for (std::size_t t = m_ties.size(); t-- > 0;) {
        cumulative += steps[t].first;
        for (int place = m_ties[t].first; place < m_ties[t].end; ++place) {
            const int i = m_latestFirst[place];
            expected[i] = hazards[i] * (cumulative - (m_events[i] ? steps[t].second : 0));
        }
    }
    return logRiskSets;
}

double CoxLikelihood::logLikelihood(const Eigen::MatrixXd &predictors, Eigen::MatrixXd &gradient) const
{
    double greatest = 0;
    Eigen::VectorXd expected;
    double sum = -expectedEvents(relativeHazards(predictors, greatest), expected);
    gradient = -expected;
    for (int i = 0; i < std::ssize(m_events); ++i) {
        if (m_events[i]) {
            gradient(i, 0) += 1;
            sum += predictors(i, 0) - greatest;
        }
    }
    return sum;
}

Eigen::MatrixXd CoxLikelihood::weights(const Eigen::MatrixXd &predictors) const
{
    double greatest = 0;
    Eigen::VectorXd expected;
    expectedEvents(relativeHazards(predictors, greatest), expected);
    return expected;
}

std::vector<Eigen::MatrixXd> CoxLikelihood::information(const Eigen::MatrixXd &design,
                                                        const Eigen::MatrixXd &predictors) const
{
    double greatest = 0;
    const Eigen::VectorXd hazards = relativeHazards(predictors, greatest);
    // A row an event: the mean of its risk set, weighted by hazard.
    Eigen::MatrixXd means(std::ranges::count(m_events, true), design.cols());
    Eigen::RowVectorXd atRisk = Eigen::RowVectorXd::Zero(design.cols());
    Eigen::RowVectorXd ofEvents = atRisk;
    double hazardAtRisk = 0;
    int row = 0;
    for (const Tie &tie : m_ties) {
        ofEvents.setZero();
        double hazardOfEvents = 0;
        for (int place = tie.first; place < tie.end; ++place) {
            const int i = m_latestFirst[place];
            atRisk += hazards[i] * design.row(i);
            hazardAtRisk += hazards[i];
            if (m_events[i]) {
                ofEvents += hazards[i] * design.row(i);
                hazardOfEvents += hazards[i];
            }
        }
        for (int event = 0; event < tie.events; ++event) {
            const double gone = double(event) / tie.events;
            means.row(row++) = (atRisk - gone * ofEvents) / (hazardAtRisk - gone * hazardOfEvents);
        }
    }
    return {weightedCrossProduct(design, weights(predictors)) -
            weightedCrossProduct(means, Eigen::VectorXd::Ones(row))};
}

} // namespace hunch
