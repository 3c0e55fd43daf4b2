#include "core/numerics/matrix.h"

#include "core/numerics/products.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace hunch {
namespace {

/// Factors and inverses go by bands of so many rows, so that nearly all their work is in products.
constexpr Eigen::Index bandRows = 24;

Matrix inverseOfSmallLower(const Eigen::Ref<const Matrix> &lower)
{
    return lower.triangularView<Eigen::Lower>().solve(Matrix::Identity(lower.rows(), lower.rows()));
}

} // namespace

std::vector<double> valuesOf(const Matrix &matrix)
{
    return {matrix.data(), matrix.data() + matrix.size()};
}

Matrix centred(const Matrix &matrix)
{
    return matrix.rowwise() - matrix.colwise().mean();
}

Matrix crossProduct(const Matrix &matrix)
{
    Matrix lower = Matrix::Zero(matrix.cols(), matrix.cols());
    addCrossProduct(lower, matrix);
    return lower.selfadjointView<Eigen::Lower>();
}

std::optional<Cholesky> Cholesky::of(const Matrix &symmetric)
{
    const Eigen::Index size = symmetric.rows();
    Matrix upper = symmetric.transpose();
    for (Eigen::Index first = 0; first < size; first += bandRows) {
        const Eigen::Index rows = std::min(bandRows, size - first);
        auto band = upper.block(first, first, rows, size - first);
        addProduct(band, upper.block(0, first, first, rows).transpose(),
                   upper.topRightCorner(first, size - first), -1);
        const Eigen::LLT<Eigen::MatrixXd> corner(band.leftCols(rows).transpose());
        if (corner.info() != Eigen::Success || !corner.matrixLLT().diagonal().allFinite())
            return std::nullopt;
        band.leftCols(rows) = corner.matrixU();
        if (auto rest = band.rightCols(band.cols() - rows); rest.size() > 0)
            rest = productOf(inverseOfSmallLower(corner.matrixLLT()), rest);
    }
    return Cholesky{upper.transpose().triangularView<Eigen::Lower>()};
}

Matrix inverseOfLower(const Matrix &lower)
{
    Matrix inverse = Matrix::Zero(lower.rows(), lower.rows());
    for (Eigen::Index first = 0; first < lower.rows(); first += bandRows) {
        const Eigen::Index rows = std::min(bandRows, lower.rows() - first);
        auto corner = inverse.block(first, first, rows, rows);
        corner = inverseOfSmallLower(lower.block(first, first, rows, rows));
        const Matrix earlier =
            productOf(lower.block(first, 0, rows, first), inverse.topLeftCorner(first, first));
        addProduct(inverse.block(first, 0, rows, first), corner, earlier, -1);
    }
    return inverse;
}

double Cholesky::logDeterminant() const
{
    return 2 * lower.diagonal().array().log().sum();
}

RowVector Cholesky::solve(RowVector vector) const
{
    lower.triangularView<Eigen::Lower>().solveInPlace(vector.transpose());
    lower.transpose().triangularView<Eigen::Upper>().solveInPlace(vector.transpose());
    return vector;
}

Matrix Cholesky::inverse() const
{
    return crossProduct(inverseOfLower(lower));
}

Matrix Cholesky::whitened(Matrix rows) const
{
    if (rows.size() > 0)
        lower.triangularView<Eigen::Lower>().solveInPlace(rows.transpose());
    return rows;
}

Eigensystem symmetricEigensystem(const Matrix &symmetric)
{
    if (symmetric.size() == 0)
        return {};
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
    return {solver.eigenvalues().reverse(), solver.eigenvectors().transpose().colwise().reverse()};
}

} // namespace hunch
