#include "core/numerics/factor_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

FactorModel FactorModel::fit(const Matrix &rows, double shrinkage)
{
    constexpr int mostFactors = 32;
    constexpr int powerSteps = 4;
    const int width = rows.columns();
    const int factors = std::min(width, mostFactors);
    if (factors == 0 || rows.rows() == 0)
        return {Matrix(width, factors), 1};

    // Subspace iteration, which is exact from its second step when there is a factor for every dimension.
    const Matrix columns = transposed(rows);
    Matrix directions(width, factors);
    Random random(Seed{});
    std::ranges::generate(directions.values(), [&] { return random.normal(); });
    std::vector<double> variances(factors);
    for (int step = 0; step < powerSteps; ++step) {
        const Matrix stretched = product(columns, product(rows, directions));
        Eigensystem system = symmetricEigensystem(crossProduct(stretched));
        for (int k = 0; k < factors; ++k) {
            const double length =
                system.values[k] > 1e-13 * system.values[0] ? std::sqrt(system.values[k]) : 0;
            variances[k] = length / rows.rows();
            for (double &entry : system.vectors.row(k))
                entry = length > 0 ? entry / length : 0;
        }
        directions = product(stretched, transposed(system.vectors));
    }

    const double total = dot(rows.values(), rows.values()) / rows.rows();
    const double unexplained =
        std::max(0.0, total - std::accumulate(variances.begin(), variances.end(), 0.0));
    const double rest = factors < width ? unexplained / (width - factors) : 0;
    for (int d = 0; d < width; ++d) {
        for (int k = 0; k < factors; ++k)
            directions(d, k) *= std::sqrt((1 - shrinkage) * std::max(0.0, variances[k] - rest));
    }
    return {std::move(directions), (1 - shrinkage) * rest + shrinkage};
}

FactorCompletion::FactorCompletion(const FactorModel &model)
    : m_model(model), m_fullPrecision(crossProduct(model.loadings))
{
    for (int k = 0; k < m_fullPrecision.rows(); ++k)
        m_fullPrecision(k, k) += model.noise;
}

// With W the loadings of the known entries x and M = WᵀW + noise × I, the factors are Gaussian with mean
// M⁻¹Wᵀx and covariance noise × M⁻¹ (Tipping and Bishop 1999).
void FactorCompletion::complete(std::span<double> row, const std::vector<int> &missing, Random *random)
{
    const Matrix &loadings = m_model.loadings;
    const int factors = loadings.columns();
    if (!m_precision || missing != m_missing) {
        Matrix precision = m_fullPrecision;
        for (const int d : missing) {
            for (int k = 0; k < factors; ++k)
                addScaled(precision.row(k).first(k + 1), -loadings(d, k), loadings.row(d).first(k + 1));
        }
        m_precision = Cholesky::of(precision);
        m_missing = missing;
    }
    for (const int d : missing)
        row[d] = 0;
    if (!m_precision)
        return;

    std::vector<double> pull(factors);
    for (int d = 0; d < loadings.rows(); ++d)
        addScaled(pull, row[d], loadings.row(d));
    const double deviation = std::sqrt(m_model.noise);
    if (random) {
        std::vector<double> draw(factors);
        std::ranges::generate(draw, [&] { return random->normal(); });
        addScaled(pull, deviation, product(m_precision->lower(), draw));
    }
    const std::vector<double> scores = m_precision->solve(pull);
    for (const int d : missing)
        row[d] = dot(loadings.row(d), scores) + (random ? deviation * random->normal() : 0);
}

Matrix FactorCompletion::sharedDeviations() const
{
    Matrix rows(int(m_missing.size()), m_model.loadings.columns());
    if (!m_precision)
        return rows;
    for (int i = 0; i < rows.rows(); ++i)
        addScaled(rows.row(i), std::sqrt(m_model.noise), m_model.loadings.row(m_missing[i]));
    return m_precision->whitened(std::move(rows));
}

} // namespace hunch
