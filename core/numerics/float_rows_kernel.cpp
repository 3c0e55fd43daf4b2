#include "core/numerics/float_rows.h"

// Vectors without a fixed size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numerics/float_rows_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Adds to strips of this many vectors, held in registers, from `column` on. Gives the first column left.
template <int Vectors, class D>
std::size_t addStrips(D d, const float *rows, std::span<const float> factors, std::span<float> sum,
                      std::size_t column)
{
    const std::size_t lanes = hn::Lanes(d);
    for (; column + Vectors * lanes <= sum.size(); column += Vectors * lanes) {
        hn::Vec<D> strip[Vectors];
#pragma GCC unroll 8
        for (int v = 0; v < Vectors; ++v)
            strip[v] = hn::LoadU(d, &sum[column + v * lanes]);
        for (std::size_t row = 0; row < factors.size(); ++row) {
            const float *values = rows + row * sum.size() + column;
#pragma GCC unroll 8
            for (int v = 0; v < Vectors; ++v)
                strip[v] = hn::MulAdd(hn::Set(d, factors[row]), hn::LoadU(d, values + v * lanes), strip[v]);
        }
#pragma GCC unroll 8
        for (int v = 0; v < Vectors; ++v)
            hn::StoreU(strip[v], d, &sum[column + v * lanes]);
    }
    return column;
}

void addRowsKernel(std::span<const float> rows, std::span<const float> factors, std::span<float> sum)
{
    std::size_t column = addStrips<4>(hn::ScalableTag<float>(), rows.data(), factors, sum, 0);
    column = addStrips<1>(hn::ScalableTag<float>(), rows.data(), factors, sum, column);
    column = addStrips<1>(hn::CappedTag<float, 4>(), rows.data(), factors, sum, column);
    addStrips<1>(hn::CappedTag<float, 1>(), rows.data(), factors, sum, column);
}

void dotRowsKernel(std::span<const float> rows, std::span<const float> vector, std::span<float> products)
{
    const hn::ScalableTag<float> d;
    const std::size_t lanes = hn::Lanes(d);
    const std::size_t size = vector.size();
    if (size < lanes) {
        for (std::size_t row = 0; row < products.size(); ++row) {
            products[row] = 0;
            for (std::size_t i = 0; i < size; ++i)
                products[row] += rows[row * size + i] * vector[i];
        }
        return;
    }
    // The last vector overlaps the whole ones, so the lanes that they cover are zeroed.
    const std::size_t whole = size / lanes * lanes;
    const auto last =
        hn::IfThenZeroElse(hn::FirstN(d, lanes - (size - whole)), hn::LoadU(d, &vector[size - lanes]));
    for (std::size_t row = 0; row < products.size(); ++row) {
        const float *values = &rows[row * size];
        auto sum = hn::Mul(last, hn::LoadU(d, values + size - lanes));
        for (std::size_t i = 0; i < whole; i += lanes)
            sum = hn::MulAdd(hn::LoadU(d, values + i), hn::LoadU(d, &vector[i]), sum);
        products[row] = hn::GetLane(hn::SumOfLanes(d, sum));
    }
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(addRowsKernel);
HWY_EXPORT(dotRowsKernel);

void addRows(std::span<const float> rows, std::span<const float> factors, std::span<float> sum)
{
    HWY_DYNAMIC_DISPATCH(addRowsKernel)(rows, factors, sum);
}

void dotRows(std::span<const float> rows, std::span<const float> vector, std::span<float> products)
{
    HWY_DYNAMIC_DISPATCH(dotRowsKernel)(rows, vector, products);
}

} // namespace hunch
#endif
