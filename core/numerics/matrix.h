#pragma once

#include "core/numerics/matrix_fwd.h"

#include <Eigen/Core>

#include <optional>
#include <span>
#include <vector>

// Eigen leaves Matrix(rows, columns) unset: use Matrix::Zero unless every entry is written.
// Decompositions are slow to compile, so each is instantiated once, in matrix.cpp.

namespace hunch {

static_assert(Matrix::IsRowMajor && Matrix::SizeAtCompileTime == Eigen::Dynamic);

using RowVector = Eigen::RowVectorXd;

/// A view of a vector or span, for Eigen's arithmetic.
auto asRow(auto &&numbers)
{
    return Eigen::RowVectorX<std::decay_t<decltype(numbers[0])>>::Map(numbers.data(), std::ssize(numbers));
}

auto rowSpan(auto &matrix, Eigen::Index row)
{
    return std::span(matrix.data() + row * matrix.cols(), matrix.cols());
}

/// Row after row.
auto valueSpan(auto &matrix)
{
    return std::span(matrix.data(), matrix.size());
}

std::vector<double> valuesOf(const Matrix &matrix);
/// Less each column's mean.
Matrix centred(const Matrix &matrix);
/// The transpose of the matrix times the matrix, in half the time of a general product.
Matrix crossProduct(const Matrix &matrix);

/// A symmetric positive definite matrix as L times its transpose, L being lower triangular.
struct Cholesky {
    Matrix lower;

    /// Reads the lower triangle. Gives nothing unless the matrix is positive definite.
    static std::optional<Cholesky> of(const Matrix &symmetric);

    double logDeterminant() const;
    /// The x for which matrix × x = vector.
    RowVector solve(RowVector vector) const;
    Matrix inverse() const;
    /// Each row r as the z for which L × z = r. Rows with this covariance become uncorrelated.
    Matrix whitened(Matrix rows) const;
};

struct Eigensystem {
    /// Largest first.
    RowVector values;
    /// Row i is the unit vector of value i.
    Matrix vectors;
};

Eigensystem symmetricEigensystem(const Matrix &symmetric);

} // namespace hunch
