#include "core/numerics/matrix.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace hunch {

namespace {

// Eigen keeps columns together, so it sees the transpose of a Matrix. Working on transposes throughout
// spares it a second set of kernels to compile.
Eigen::Map<Eigen::MatrixXd> transposeOf(Matrix &matrix)
{
    return {matrix.values().data(), matrix.columns(), matrix.rows()};
}

Eigen::Map<const Eigen::MatrixXd> transposeOf(const Matrix &matrix)
{
    return {matrix.values().data(), matrix.columns(), matrix.rows()};
}

Eigen::Map<const Eigen::VectorXd> eigenVector(std::span<const double> values)
{
    return {values.data(), Eigen::Index(values.size())};
}

} // namespace

Matrix Matrix::identity(int size)
{
    Matrix matrix(size, size);
    for (int i = 0; i < size; ++i)
        matrix(i, i) = 1;
    return matrix;
}

double dot(std::span<const double> left, std::span<const double> right)
{
    return eigenVector(left).dot(eigenVector(right));
}

void addScaled(std::span<double> target, double factor, std::span<const double> addend)
{
    for (std::size_t i = 0; i < target.size(); ++i)
        target[i] += factor * addend[i];
}

Matrix transposed(const Matrix &matrix)
{
    Matrix result(matrix.columns(), matrix.rows());
    transposeOf(result) = transposeOf(matrix).transpose();
    return result;
}

Matrix product(const Matrix &left, const Matrix &right)
{
    Matrix result(left.rows(), right.columns());
    transposeOf(result).noalias() = transposeOf(right) * transposeOf(left);
    return result;
}

std::vector<double> product(const Matrix &matrix, std::span<const double> vector)
{
    std::vector<double> result(matrix.rows());
    for (int row = 0; row < matrix.rows(); ++row)
        result[row] = dot(matrix.row(row), vector);
    return result;
}

Matrix crossProduct(const Matrix &matrix)
{
    Matrix result(matrix.columns(), matrix.columns());
    if (matrix.values().empty())
        return result;
    transposeOf(result).selfadjointView<Eigen::Lower>().rankUpdate(transposeOf(matrix));
    for (int row = 0; row < result.rows(); ++row) {
        for (int column = 0; column < row; ++column)
            result(row, column) = result(column, row);
    }
    return result;
}

std::vector<double> columnMeans(const Matrix &matrix)
{
    std::vector<double> means(matrix.columns());
    for (int row = 0; row < matrix.rows(); ++row)
        addScaled(means, 1.0 / matrix.rows(), matrix.row(row));
    return means;
}

Matrix centred(Matrix matrix, std::span<const double> centre)
{
    for (int row = 0; row < matrix.rows(); ++row)
        addScaled(matrix.row(row), -1, centre);
    return matrix;
}

std::optional<Cholesky> Cholesky::of(const Matrix &symmetric)
{
    const Eigen::LLT<Eigen::MatrixXd> factors(transposeOf(symmetric).transpose());
    if (factors.info() != Eigen::Success || !factors.matrixLLT().diagonal().allFinite())
        return std::nullopt;
    Cholesky result;
    result.m_lower = Matrix(symmetric.rows(), symmetric.rows());
    transposeOf(result.m_lower) = factors.matrixU();
    return result;
}

double Cholesky::logDeterminant() const
{
    double sum = 0;
    for (int i = 0; i < m_lower.rows(); ++i)
        sum += 2 * std::log(m_lower(i, i));
    return sum;
}

std::vector<double> Cholesky::solve(std::span<const double> vector) const
{
    std::vector<double> result(vector.begin(), vector.end());
    const std::span<double> x = result;
    for (int i = 0; i < m_lower.rows(); ++i)
        x[i] = (x[i] - dot(m_lower.row(i).first(i), x.first(i))) / m_lower(i, i);
    for (int i = m_lower.rows() - 1; i >= 0; --i) {
        x[i] /= m_lower(i, i);
        addScaled(x.first(i), -x[i], m_lower.row(i));
    }
    return result;
}

Matrix Cholesky::inverse() const
{
    return crossProduct(transposed(whitened(Matrix::identity(m_lower.rows()))));
}

Matrix Cholesky::whitened(Matrix rows) const
{
    if (!rows.values().empty())
        transposeOf(m_lower).transpose().triangularView<Eigen::Lower>().solveInPlace(transposeOf(rows));
    return rows;
}

Eigensystem symmetricEigensystem(const Matrix &symmetric)
{
    const int size = symmetric.rows();
    Eigensystem result{std::vector<double>(size), Matrix(size, size)};
    if (size == 0)
        return result;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(transposeOf(symmetric));
    for (int i = 0; i < size; ++i) {
        result.values[i] = solver.eigenvalues()[size - 1 - i];
        transposeOf(result.vectors).col(i) = solver.eigenvectors().col(size - 1 - i);
    }
    return result;
}

} // namespace hunch
