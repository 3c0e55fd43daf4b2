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
    Matrix inverse = Matrix::Identity(lower.rows(), lower.rows());
    for (Eigen::Index row = 0; row < lower.rows(); ++row) {
        for (Eigen::Index earlier = 0; earlier < row; ++earlier)
            inverse.row(row).head(earlier + 1) -=
                lower(row, earlier) * inverse.row(earlier).head(earlier + 1);
        inverse.row(row).head(row + 1) /= lower(row, row);
    }
    return inverse;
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
    for (Eigen::Index row = 1; row < size; ++row)
        upper.row(row).head(row).setZero();
    upper.transposeInPlace();
    return Cholesky{std::move(upper)};
}

Eigen::VectorXd quadraticForms(const Eigen::MatrixXd &rows, const Eigen::MatrixXd &symmetric)
{
    constexpr Eigen::Index cachedRows = 256;
    Eigen::VectorXd forms = Eigen::VectorXd::Zero(rows.rows());
    for (Eigen::Index first = 0; first < rows.rows(); first += cachedRows) {
        const auto some = rows.middleRows(first, std::min(cachedRows, rows.rows() - first));
        const Matrix products = productOf(symmetric, some.transpose());
        for (Eigen::Index column = 0; column < rows.cols(); ++column)
            forms.segment(first, some.rows()) +=
                products.row(column).transpose().cwiseProduct(some.col(column));
    }
    return forms;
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
