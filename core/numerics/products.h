#pragma once

#include "core/numerics/matrix.h"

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

/// Replaces each angle by its cosine, and gives its sine. Good to six digits for angles up to thousands.
void takeCosinesAndSines(std::span<float> angles, std::span<float> sines);

} // namespace hunch
