#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace hunch {

// Dense linear algebra without Eigen in the header: each decomposition is compiled once, here.

/// Row by row. It starts as zeros.
class Matrix
{
public:
    Matrix() = default;
    Matrix(int rows, int columns) : m_rows(rows), m_columns(columns), m_values(std::size_t(rows) * columns) {}
    static Matrix identity(int size);

    int rows() const { return m_rows; }
    int columns() const { return m_columns; }
    double &operator()(int row, int column) { return m_values[start(row) + column]; }
    double operator()(int row, int column) const { return m_values[start(row) + column]; }
    std::span<double> row(int row) { return values().subspan(start(row), m_columns); }
    std::span<const double> row(int row) const { return values().subspan(start(row), m_columns); }
    std::span<double> values() { return m_values; }
    std::span<const double> values() const { return m_values; }
    bool operator==(const Matrix &) const = default;

private:
    std::size_t start(int row) const { return std::size_t(row) * m_columns; }

    int m_rows = 0;
    int m_columns = 0;
    std::vector<double> m_values;
};

double dot(std::span<const double> left, std::span<const double> right);
/// target += factor × addend.
void addScaled(std::span<double> target, double factor, std::span<const double> addend);

Matrix transposed(const Matrix &matrix);
Matrix product(const Matrix &left, const Matrix &right);
std::vector<double> product(const Matrix &matrix, std::span<const double> vector);
/// The transpose of the matrix times the matrix: columns × columns.
Matrix crossProduct(const Matrix &matrix);
std::vector<double> columnMeans(const Matrix &matrix);
/// With `centre` taken from every row.
Matrix centred(Matrix matrix, std::span<const double> centre);

/// A symmetric positive definite matrix as L times its transpose, L being lower triangular.
class Cholesky
{
public:
    /// Reads the lower triangle. Gives nothing unless the matrix is positive definite.
    static std::optional<Cholesky> of(const Matrix &symmetric);

    const Matrix &lower() const { return m_lower; }
    double logDeterminant() const;
    /// The x for which matrix × x = vector.
    std::vector<double> solve(std::span<const double> vector) const;
    Matrix inverse() const;
    /// Each row r as the z for which L × z = r. Rows with this covariance become uncorrelated.
    Matrix whitened(Matrix rows) const;

private:
    Matrix m_lower;
};

struct Eigensystem {
    /// Largest first.
    std::vector<double> values;
    /// Row i is the unit vector of value i.
    Matrix vectors;
};

Eigensystem symmetricEigensystem(const Matrix &symmetric);

} // namespace hunch
