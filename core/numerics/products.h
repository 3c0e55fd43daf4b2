#pragma once

#include "core/numerics/matrix.h"

#include <array>

// Eigen is compiled for the oldest processors. These choose the widest vectors when they run, and are about
// five times as fast.

namespace hunch {

using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// sum += factor × left × right. Only `left` may be stored column by column.
template <typename Number>
struct ProductTerms {
    Eigen::Index rows;
    Eigen::Index depth;
    Eigen::Index columns;
    const Number *left;
    Eigen::Index leftRowStride;
    Eigen::Index leftColumnStride;
    const Number *right;
    Eigen::Index rightStride;
    Number *sum;
    Eigen::Index sumStride;
    Number factor;
};

void addProduct(const ProductTerms<float> &terms);
void addProduct(const ProductTerms<double> &terms);

/// For matrices and their blocks and transposes.
template <typename Sum, typename Right>
void addProduct(Sum &&sum, const auto &left, const Right &right, typename Right::Scalar factor = 1)
{
    static_assert(std::decay_t<Sum>::IsRowMajor && Right::IsRowMajor);
    addProduct(ProductTerms<typename Right::Scalar>{left.rows(), left.cols(), right.cols(), left.data(),
                                                    left.rowStride(), left.colStride(), right.data(),
                                                    right.rowStride(), sum.data(), sum.rowStride(), factor});
}

template <typename Right>
auto productOf(const auto &left, const Right &right)
{
    typename Right::PlainObject product = Right::PlainObject::Zero(left.rows(), right.cols());
    addProduct(product, left, right);
    return product;
}

/// The lower triangle of sum += the transpose of `rows` times `rows`. Some entries above it change too.
void addCrossProduct(auto &sum, const auto &rows)
{
    constexpr Eigen::Index band = 64;
    for (Eigen::Index first = 0; first < rows.cols(); first += band) {
        const Eigen::Index height = std::min(band, rows.cols() - first);
        addProduct(sum.block(first, 0, height, first + height), rows.middleCols(first, height).transpose(),
                   rows.leftCols(first + height));
    }
}

/// Each row times the symmetric matrix times itself.
Eigen::VectorXd quadraticForms(const Eigen::MatrixXd &rows, const Eigen::MatrixXd &symmetric);

/// It is lower triangular too.
Matrix inverseOfLower(const Matrix &lower);

/// Factors and inverses go by bands of so many rows, so that nearly all their work is in products. What is
/// left is done in a band's square on the diagonal, of which the last is padded with zeros.
inline constexpr Eigen::Index cornerSize = 24;
using CornerRow = std::array<double, cornerSize>;
using Corner = std::array<CornerRow, cornerSize>;

/// From the upper triangle to the upper Cholesky factor. False unless it is positive definite.
bool factorCorner(Corner &symmetric, Eigen::Index size);
void invertCorner(Corner &lower, Eigen::Index size);

} // namespace hunch
