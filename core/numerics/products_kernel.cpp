#include "core/numerics/products.h"

// Vectors without a fixed size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numerics/products_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Eigen::Index;

/// One tile of the sum, held in registers.
template <int Rows, int Vectors, class D, typename Number>
HWY_INLINE void addTile(D d, const ProductTerms<Number> &terms, Index row, Index column)
{
    const auto lanes = Index(hn::Lanes(d));
    hn::Vec<D> tile[Rows][Vectors];
#pragma GCC unroll 16
    for (int place = 0; place < Rows * Vectors; ++place)
        tile[place / Vectors][place % Vectors] = hn::Zero(d);
    const Number *left = terms.left + row * terms.leftRowStride;
    const Number *right = terms.right + column;
    for (Index k = 0; k < terms.depth; ++k) {
#pragma GCC unroll 16
        for (int place = 0; place < Rows * Vectors; ++place) {
            const int r = place / Vectors;
            const int v = place % Vectors;
            tile[r][v] = hn::MulAdd(hn::Set(d, left[r * terms.leftRowStride + k * terms.leftColumnStride]),
                                    hn::LoadU(d, right + k * terms.rightStride + v * lanes), tile[r][v]);
        }
    }
#pragma GCC unroll 16
    for (int place = 0; place < Rows * Vectors; ++place) {
        Number *sum =
            terms.sum + (row + place / Vectors) * terms.sumStride + column + place % Vectors * lanes;
        hn::StoreU(
            hn::MulAdd(hn::Set(d, terms.factor), tile[place / Vectors][place % Vectors], hn::LoadU(d, sum)),
            d, sum);
    }
}

/// Gives the first column that is left.
template <int Vectors, class D, typename Number>
Index addTiles(D d, const ProductTerms<Number> &terms, Index column)
{
    constexpr int tileRows = 6;
    const auto width = Index(Vectors * hn::Lanes(d));
    for (; column + width <= terms.columns; column += width) {
        Index row = 0;
        for (; row + tileRows <= terms.rows; row += tileRows)
            addTile<tileRows, Vectors>(d, terms, row, column);
        for (; row + 2 <= terms.rows; row += 2)
            addTile<2, Vectors>(d, terms, row, column);
        if (row < terms.rows)
            addTile<1, Vectors>(d, terms, row, column);
    }
    return column;
}

template <typename Number>
void addAnyProduct(const ProductTerms<Number> &whole)
{
    // An empty matrix has no address to count from.
    if (whole.rows == 0 || whole.columns == 0)
        return;
    // So many rows of `right` stay in the cache for all tiles.
    constexpr Index cachedDepth = 128;
    for (Index first = 0; first < whole.depth; first += cachedDepth) {
        ProductTerms<Number> terms = whole;
        terms.depth = std::min(cachedDepth, whole.depth - first);
        terms.left += first * whole.leftColumnStride;
        terms.right += first * whole.rightStride;
        Index column = addTiles<2>(hn::ScalableTag<Number>(), terms, 0);
        column = addTiles<1>(hn::ScalableTag<Number>(), terms, column);
        column = addTiles<1>(hn::CappedTag<Number, 4>(), terms, column);
        addTiles<1>(hn::CappedTag<Number, 1>(), terms, column);
    }
}

void addFloatProduct(const ProductTerms<float> &terms)
{
    addAnyProduct(terms);
}

void addDoubleProduct(const ProductTerms<double> &terms)
{
    addAnyProduct(terms);
}

// The two below are plain loops, which the compiler widens for each processor.

bool factorCornerKernel(Corner &corner, Index size)
{
    for (Index row = 0; row < size; ++row) {
        CornerRow sum = corner[row];
        for (Index earlier = 0; earlier < row; ++earlier) {
            for (Index column = 0; column < cornerSize; ++column)
                sum[column] -= corner[earlier][row] * corner[earlier][column];
        }
        if (!(sum[row] > 0) || !std::isfinite(sum[row]))
            return false;
        const double scale = 1 / std::sqrt(sum[row]);
        for (Index column = 0; column < cornerSize; ++column)
            corner[row][column] = column < row ? 0 : sum[column] * scale;
    }
    return true;
}

void invertCornerKernel(Corner &corner, Index size)
{
    for (Index row = 0; row < size; ++row) {
        CornerRow sum{};
        for (Index earlier = 0; earlier < row; ++earlier) {
            for (Index column = 0; column < cornerSize; ++column)
                sum[column] -= corner[row][earlier] * corner[earlier][column];
        }
        const double scale = 1 / corner[row][row];
        for (Index column = 0; column < cornerSize; ++column)
            corner[row][column] = sum[column] * scale;
        corner[row][row] = scale;
    }
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(addFloatProduct);
HWY_EXPORT(addDoubleProduct);
HWY_EXPORT(factorCornerKernel);
HWY_EXPORT(invertCornerKernel);

void addProduct(const ProductTerms<float> &terms)
{
    HWY_DYNAMIC_DISPATCH(addFloatProduct)(terms);
}

void addProduct(const ProductTerms<double> &terms)
{
    HWY_DYNAMIC_DISPATCH(addDoubleProduct)(terms);
}

bool factorCorner(Corner &symmetric, Eigen::Index size)
{
    return HWY_DYNAMIC_DISPATCH(factorCornerKernel)(symmetric, size);
}

void invertCorner(Corner &lower, Eigen::Index size)
{
    HWY_DYNAMIC_DISPATCH(invertCornerKernel)(lower, size);
}

} // namespace hunch
#endif
