#include "core/learners/regression/laplace.h"

#include "core/numerics/products.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace hunch {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

Result<Cholesky> factorOf(const Matrix &symmetric)
{
    if (std::optional<Cholesky> factor = Cholesky::of(symmetric))
        return std::move(*factor);
    return fail("The inputs repeat each other, so the regression has no single answer. Leave one out, or "
                "give it a penalty.");
}

struct Mode {
    MatrixXd coefficients;
    /// Of the posterior's precision, one an equation.
    std::vector<Cholesky> factors;
    double logEvidence = -std::numeric_limits<double>::infinity();
    bool converged = false;
};

/// Finds one mode after another. The information is the costly part and changes little between them, so it
/// is kept until the predictors have moved; conjugate directions make up for its age.
class ModeFinder
{
public:
    ModeFinder(const MatrixXd &design, const Likelihood &likelihood, double tolerance)
        : m_design(design), m_likelihood(likelihood), m_tolerance(tolerance)
    {
    }

    Result<Mode> find(const PriorComponent &prior, const MatrixXd &start, const Task &task)
    {
        constexpr int mostSteps = 100;
        const MatrixXd precisions = prior.spreads.array().square().inverse();
        Point point = pointAt(prior, precisions, start, predictorsOf(start));
        Mode mode;
        MatrixXd direction;
        MatrixXd lastNewton;
        double lastDecrement = 0;
        for (int step = 0; step < mostSteps; ++step) {
            HUNCH_CHECK(task.proceed());
            const bool isFresh = refreshInformation(point.predictors) || step == 0;
            if (isFresh)
                HUNCH_CHECK(factorise(prior, precisions, mode.factors));
            const MatrixXd gradient = m_design.transpose() * point.residuals / prior.dispersion -
                                      precisions.cwiseProduct(point.coefficients - prior.means);
            MatrixXd newton = gradient;
            for (int e = 0; e < newton.cols(); ++e)
                newton.col(e) = mode.factors[e].solve(gradient.col(e).transpose()).transpose();
            const double decrement = inner(gradient, newton);
            mode.converged = decrement < m_tolerance * m_tolerance;
            if (mode.converged)
                break;
            // Polak and Ribière's direction.
            const double memory = isFresh ? 0 : (decrement - inner(gradient, lastNewton)) / lastDecrement;
            direction = memory > 0 ? MatrixXd(newton + memory * direction) : newton;
            if (inner(gradient, direction) <= 0)
                direction = newton;
            lastNewton = std::move(newton);
            lastDecrement = decrement;
            // Rounding stops a climb only at the top.
            mode.converged = !climb(prior, precisions, direction, inner(gradient, direction), point);
            if (mode.converged)
                break;
        }
        mode.logEvidence = point.logPosterior - prior.spreads.array().log().sum() -
                           std::log(prior.dispersion) * double(m_design.rows()) / 2;
        for (const Cholesky &factor : mode.factors)
            mode.logEvidence -= factor.logDeterminant() / 2;
        mode.coefficients = std::move(point.coefficients);
        return mode;
    }

private:
    struct Point {
        MatrixXd coefficients;
        MatrixXd predictors;
        MatrixXd residuals;
        double logPosterior = 0;
    };

    MatrixXd predictorsOf(const MatrixXd &coefficients) const
    {
        return productOf(coefficients.transpose(), m_design.transpose()).transpose();
    }

    static double inner(const MatrixXd &left, const MatrixXd &right)
    {
        return left.cwiseProduct(right).sum();
    }

    Point pointAt(const PriorComponent &prior, const MatrixXd &precisions, MatrixXd coefficients,
                  MatrixXd predictors) const
    {
        Point point{std::move(coefficients), std::move(predictors)};
        point.logPosterior =
            m_likelihood.logLikelihood(point.predictors, point.residuals) / prior.dispersion -
            inner(precisions, (point.coefficients - prior.means).cwiseAbs2()) / 2;
        return point;
    }

    /// A full step, or one to the top of the parabola that it shows where it overshoots.
    bool climb(const PriorComponent &prior, const MatrixXd &precisions, const MatrixXd &direction,
               double slope, Point &point) const
    {
        const MatrixXd change = predictorsOf(direction);
        for (double length = 1; length > 1e-9;) {
            Point next = pointAt(prior, precisions, point.coefficients + length * direction,
                                 point.predictors + length * change);
            const double share = (next.logPosterior - point.logPosterior) / (length * slope);
            if (share > 0.3) {
                point = std::move(next);
                return true;
            }
            length *= std::isfinite(share) ? std::max(0.1, 0.5 / (1 - share)) : 0.1;
        }
        return false;
    }

    bool refreshInformation(const MatrixXd &predictors)
    {
        // A case's weight changes by at most the exponential of its predictor's change.
        const bool isCostly = double(m_design.size()) * double(m_design.cols()) > 1e7;
        const double allowedChange = (isCostly ? 40 : 10) * m_tolerance;
        if (!m_information.empty() &&
            (m_likelihood.isQuadratic() || (predictors - m_informedAt).squaredNorm() <=
                                               allowedChange * allowedChange * double(predictors.size())))
            return false;
        m_informedAt = predictors;
        m_information = m_likelihood.information(m_design, predictors);
        return true;
    }

    Result<> factorise(const PriorComponent &prior, const MatrixXd &precisions,
                       std::vector<Cholesky> &factors) const
    {
        factors.resize(m_information.size());
        for (int e = 0; e < std::ssize(factors); ++e) {
            Matrix precision = m_information[e].transpose() / prior.dispersion;
            precision.diagonal() += precisions.col(e);
            HUNCH_TRY(factors[e], factorOf(precision));
        }
        return {};
    }

    const MatrixXd &m_design;
    const Likelihood &m_likelihood;
    double m_tolerance;
    std::vector<MatrixXd> m_information;
    MatrixXd m_informedAt;
};

Result<CoefficientPosterior> mixModes(const MatrixXd &design, const Likelihood &likelihood,
                                      const std::vector<PriorComponent> &prior, const LaplaceOptions &options,
                                      const Task &task)
{
    // In nats behind the best so far.
    constexpr double negligible = 7;
    ModeFinder finder(design, likelihood, options.tolerance);
    std::vector<Mode> modes(prior.size());
    double best = -std::numeric_limits<double>::infinity();
    MatrixXd start = prior.front().means;
    for (std::size_t c = 0; c < prior.size(); ++c) {
        const bool hasSunk =
            c >= 2 && prior[c - 2].series == prior[c].series &&
            modes[c - 1].logEvidence < std::min(best, modes[c - 2].logEvidence + negligible) - negligible;
        if (hasSunk ||
            (c > 0 && prior[c - 1].series == prior[c].series && std::isinf(modes[c - 1].logEvidence)))
            continue;
        HUNCH_TRY(modes[c], finder.find(prior[c], start, task));
        start = modes[c].coefficients;
        modes[c].logEvidence += std::log(prior[c].chance);
        best = std::max(best, modes[c].logEvidence);
        for (Mode &mode : modes) {
            if (mode.logEvidence < best - negligible)
                mode.factors.clear();
        }
    }
    if (!std::isfinite(best))
        return fail("The regression has no finite answer. Check the inputs for extreme values.");

    const Eigen::Index width = design.cols();
    CoefficientPosterior posterior{.means = MatrixXd::Zero(width, start.cols())};
    for (const Mode &mode : modes)
        posterior.weights.push_back(mode.factors.empty() ? 0 : std::exp(mode.logEvidence - best));
    const double total = std::reduce(posterior.weights.begin(), posterior.weights.end());
    for (std::size_t c = 0; c < modes.size(); ++c) {
        posterior.weights[c] /= total;
        if (posterior.weights[c] > 0)
            posterior.means += posterior.weights[c] * modes[c].coefficients;
    }
    // An inverse costs six factorisations, so in a wide design the likeliest component stands for all.
    const auto likeliest =
        std::size_t(std::ranges::max_element(posterior.weights) - posterior.weights.begin());
    posterior.converged = modes[likeliest].converged;
    posterior.variances.resizeLike(posterior.means);
    posterior.predictorVariances.resize(options.withPredictorVariances ? design.rows() : 0, start.cols());
    for (int e = 0; e < start.cols(); ++e) {
        MatrixXd &covariance = posterior.covariances.emplace_back(MatrixXd::Zero(width, width));
        for (std::size_t c = 0; c < modes.size(); ++c) {
            const double weight =
                width > options.widestCovariance ? double(c == likeliest) : posterior.weights[c];
            if (weight == 0)
                continue;
            const MatrixXd own = modes[c].factors[e].inverse();
            const VectorXd away = modes[c].coefficients.col(e) - posterior.means.col(e);
            covariance += weight * (own + away * away.transpose());
            posterior.degreesOfFreedom +=
                weight * (1 - own.diagonal().array() / prior[c].spreads.col(e).array().square()).sum();
        }
        posterior.variances.col(e) = covariance.diagonal();
        if (options.withPredictorVariances)
            posterior.predictorVariances.col(e) = quadraticForms(design, covariance);
    }
    if (width > options.widestCovariance)
        posterior.covariances.clear();
    return posterior;
}

/// The largest set of columns whose prior has the mean 0 and is alike in every component.
std::vector<int> exchangeableColumns(const std::vector<PriorComponent> &prior)
{
    std::map<std::vector<double>, std::vector<int>> bySpreads;
    for (int column = 0; column < prior.front().means.rows(); ++column) {
        std::vector<double> spreads;
        for (const PriorComponent &component : prior) {
            if (component.means.row(column).isZero(0))
                spreads.insert(spreads.end(), component.spreads.row(column).begin(),
                               component.spreads.row(column).end());
        }
        if (std::ssize(spreads) == std::ssize(prior) * prior.front().means.cols())
            bySpreads[spreads].push_back(column);
    }
    const auto largest =
        std::ranges::max_element(bySpreads, {}, [](const auto &set) { return set.second.size(); });
    return largest == bySpreads.end() ? std::vector<int>() : largest->second;
}

} // namespace

Result<CoefficientPosterior> laplacePosterior(const MatrixXd &design, const Likelihood &likelihood,
                                              const std::vector<PriorComponent> &prior,
                                              const LaplaceOptions &options, const Task &task)
{
    const Eigen::Index cases = design.rows();
    const std::vector<int> bulk =
        design.cols() > options.widestCovariance ? exchangeableColumns(prior) : std::vector<int>();
    if (std::ssize(bulk) <= cases)
        return mixModes(design, likelihood, prior, options, task);

    // Such a prior is the same in any rotation, so as many columns as there are cases do the same work: the
    // Cholesky factor of the cases' inner products.
    std::vector<int> kept;
    for (int column = 0; column < design.cols(); ++column) {
        if (!std::ranges::binary_search(bulk, column))
            kept.push_back(column);
    }
    const MatrixXd bulkByCase = design(Eigen::all, bulk).transpose();
    MatrixXd products = weightedCrossProduct(bulkByCase, VectorXd::Ones(bulkByCase.rows()));
    products.diagonal().array() += 1e-9 * (1 + products.trace());
    HUNCH_TRY(const Cholesky factor, factorOf(products));
    MatrixXd narrow(cases, std::ssize(kept) + cases);
    narrow << design(Eigen::all, kept), factor.lower;
    std::vector<int> standIns = kept;
    standIns.insert(standIns.end(), bulk.begin(), bulk.begin() + cases);
    std::vector<PriorComponent> narrowPrior = prior;
    for (std::size_t c = 0; c < prior.size(); ++c) {
        narrowPrior[c].means = prior[c].means(standIns, Eigen::all);
        narrowPrior[c].spreads = prior[c].spreads(standIns, Eigen::all);
    }
    HUNCH_TRY(const CoefficientPosterior found,
              mixModes(narrow, likelihood, narrowPrior,
                       {options.tolerance, 0, options.withPredictorVariances}, task));

    CoefficientPosterior posterior = found;
    posterior.means.resizeLike(prior.front().means);
    posterior.means(kept, Eigen::all) = found.means.topRows(std::ssize(kept));
    posterior.means(bulk, Eigen::all) =
        MatrixXd(bulkByCase * factor.lower.transpose().triangularView<Eigen::Upper>().solve(
                                  found.means.bottomRows(cases)));
    // In the directions that no case spans, the prior's variance remains.
    const double unseen = 1 - double(cases) / double(bulk.size());
    Eigen::RowVectorXd variances = found.variances.bottomRows(cases).colwise().sum() / double(bulk.size());
    for (std::size_t c = 0; c < prior.size(); ++c)
        variances += found.weights[c] * unseen * prior[c].spreads.row(bulk.front()).cwiseAbs2();
    posterior.variances = variances.replicate(design.cols(), 1);
    posterior.variances(kept, Eigen::all) = found.variances.topRows(std::ssize(kept));
    return posterior;
}

} // namespace hunch
