#include "core/numerics/matrix.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace hunch {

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
    Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(matrix.cols(), matrix.cols());
    if (matrix.size() > 0)
        lower.selfadjointView<Eigen::Lower>().rankUpdate(matrix.transpose());
    return lower.selfadjointView<Eigen::Lower>();
}

std::optional<Cholesky> Cholesky::of(const Matrix &symmetric)
{
    const Eigen::LLT<Eigen::MatrixXd> factors(symmetric);
    if (factors.info() != Eigen::Success || !factors.matrixLLT().diagonal().allFinite())
        return std::nullopt;
    return Cholesky{factors.matrixL()};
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
    return crossProduct(whitened(Matrix::Identity(lower.rows(), lower.rows())).transpose());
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
