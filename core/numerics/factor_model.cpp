#include "core/numerics/factor_model.h"

#include "core/numerics/products.h"

#include <algorithm>
#include <cmath>

namespace hunch {

FactorModel FactorModel::fit(const Matrix &rows, double shrinkage)
{
    constexpr int mostFactors = 32;
    constexpr int powerSteps = 4;
    const int width = int(rows.cols());
    const int factors = std::min(width, mostFactors);
    if (factors == 0 || rows.rows() == 0)
        return {Matrix::Zero(width, factors), 1};

    // Subspace iteration, which is exact from its second step when there is a factor for every dimension.
    Matrix directions(width, factors);
    Random random(Seed{});
    std::ranges::generate(valueSpan(directions), [&] { return random.normal(); });
    Eigen::ArrayXd lengths;
    for (int step = 0; step < powerSteps; ++step) {
        const Matrix stretched = productOf(rows.transpose(), productOf(rows, directions));
        const auto [squares, axes] = symmetricEigensystem(crossProduct(stretched));
        lengths = (squares.array() > 1e-13 * squares[0]).select(squares.array().sqrt(), 0);
        directions = productOf(stretched, Matrix(axes.transpose()));
        directions.array().rowwise() *= (lengths > 0).select(lengths.inverse(), 0).transpose().eval();
    }

    // Rounding alone decides an eigenvector's sign, and seeded draws must not follow that.
    for (int k = 0; k < factors; ++k)
        directions.col(k) *= directions.col(k).sum() < 0 ? -1 : 1;

    const auto cases = double(rows.rows());
    const double unexplained = std::max(0.0, rows.squaredNorm() - lengths.sum()) / cases;
    const double rest = factors < width ? unexplained / (width - factors) : 0;
    directions.array().rowwise() *=
        ((1 - shrinkage) * (lengths / cases - rest).max(0)).sqrt().transpose().eval();
    return {std::move(directions), (1 - shrinkage) * rest + shrinkage};
}

FactorCompletion::FactorCompletion(const FactorModel &model)
    : m_model(model), m_fullPrecision(crossProduct(model.loadings))
{
    m_fullPrecision.diagonal().array() += model.noise;
}

// With W the loadings of the known entries x and M = WᵀW + noise × I, the factors are Gaussian with mean
// M⁻¹Wᵀx and covariance noise × M⁻¹ (Tipping and Bishop 1999).
void FactorCompletion::complete(std::span<double> row, const std::vector<int> &missing, Random *random)
{
    const Matrix &loadings = m_model.loadings;
    if (!m_precision || missing != m_missing) {
        Matrix precision = m_fullPrecision;
        for (const int d : missing)
            precision.selfadjointView<Eigen::Lower>().rankUpdate(loadings.row(d).transpose(), -1);
        m_precision = Cholesky::of(precision);
        m_missing = missing;
    }
    for (const int d : missing)
        row[d] = 0;
    if (!m_precision)
        return;

    RowVector pull = asRow(row) * loadings;
    const double deviation = std::sqrt(m_model.noise);
    if (random) {
        RowVector draw(pull.size());
        std::ranges::generate(valueSpan(draw), [&] { return random->normal(); });
        pull.noalias() += deviation * draw * m_precision->lower.transpose();
    }
    const RowVector scores = m_precision->solve(std::move(pull));
    for (const int d : missing)
        row[d] = loadings.row(d).dot(scores) + (random ? deviation * random->normal() : 0);
}

Matrix FactorCompletion::sharedDeviations() const
{
    if (!m_precision)
        return Matrix::Zero(std::ssize(m_missing), m_model.loadings.cols());
    return m_precision->whitened(std::sqrt(m_model.noise) * m_model.loadings(m_missing, Eigen::all));
}

} // namespace hunch
