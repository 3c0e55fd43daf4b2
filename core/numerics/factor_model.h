#pragma once

#include "core/base/random.h"
#include "core/numerics/matrix.h"

namespace hunch {

/// A Gaussian with mean 0 and covariance loadings × loadingsᵀ + noise × I. Up to 32 dimensions that is any
/// covariance; past them it keeps the strongest directions, so that its cost grows only with the width.
struct FactorModel {
    /// dimensions × factors.
    Matrix loadings;
    double noise = 1;

    /// To standardised rows. Their covariance is shrunk towards the identity by `shrinkage`, in (0, 1].
    static FactorModel fit(const Matrix &rows, double shrinkage);
};

/// Completes rows under a FactorModel, which must outlive it.
class FactorCompletion
{
public:
    explicit FactorCompletion(const FactorModel &model);

    /// Sets the `missing` entries to their mean given the others or, with `random`, to a draw.
    void complete(std::span<double> row, const std::vector<int> &missing, Random *random);
    /// For each missing entry of the last row, a row of weights: it differs from its mean by their product
    /// with standard normals that the entries share, plus the model's noise.
    Matrix sharedDeviations() const;

private:
    const FactorModel &m_model;
    Matrix m_fullPrecision;
    /// Of the last row, which the next often shares.
    std::vector<int> m_missing;
    std::optional<Cholesky> m_precision;
};

} // namespace hunch
