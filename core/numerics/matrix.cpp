#include "core/numerics/matrix.h"

#include "core/numerics/products.h"

#include <Eigen/Eigenvalues>

namespace hunch {
namespace {

auto usedPart(Corner &corner, Eigen::Index size)
{
    return Eigen::Matrix<double, cornerSize, cornerSize, Eigen::RowMajor>::Map(corner[0].data())
        .topLeftCorner(size, size);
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
    for (Eigen::Index first = 0; first < size; first += cornerSize) {
        const Eigen::Index rows = std::min(cornerSize, size - first);
        auto band = upper.block(first, first, rows, size - first);
        addProduct(band, upper.block(0, first, first, rows).transpose(),
                   upper.topRightCorner(first, size - first), -1);
        Corner corner{};
        usedPart(corner, rows).triangularView<Eigen::Upper>() = band.leftCols(rows);
        if (!factorCorner(corner, rows))
            return std::nullopt;
        band.leftCols(rows) = usedPart(corner, rows);
        if (auto rest = band.rightCols(band.cols() - rows); rest.size() > 0) {
            usedPart(corner, rows) = band.leftCols(rows).transpose();
            invertCorner(corner, rows);
            rest = productOf(usedPart(corner, rows), rest);
        }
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
    for (Eigen::Index first = 0; first < lower.rows(); first += cornerSize) {
        const Eigen::Index rows = std::min(cornerSize, lower.rows() - first);
        Corner corner{};
        usedPart(corner, rows) = lower.block(first, first, rows, rows);
        invertCorner(corner, rows);
        inverse.block(first, first, rows, rows) = usedPart(corner, rows);
        const Matrix earlier =
            productOf(lower.block(first, 0, rows, first), inverse.topLeftCorner(first, first));
        addProduct(inverse.block(first, 0, rows, first), usedPart(corner, rows), earlier, -1);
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
