#include "core/bayesnet/elimination/product_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/bayesnet/elimination/product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <int lanes>
void addProductInLanes(const Product &product, int target, const std::array<double *, 3> &sides)
{
    const hn::CappedTag<double, lanes> tag;
    const int first = (target + 1) % 3;
    const int second = (target + 2) % 3;
    for (const ProductOffsets &outer : product.outer) {
        double *HWY_RESTRICT sums = sides[target] + std::size_t(outer[target]) * lanes;
        const double *firsts = sides[first] + std::size_t(outer[first]) * lanes;
        const double *seconds = sides[second] + std::size_t(outer[second]) * lanes;
        for (const ProductOffsets &inner : product.inner) {
            double *sum = sums + std::size_t(inner[target]) * lanes;
            const double *a = firsts + std::size_t(inner[first]) * lanes;
            const double *b = seconds + std::size_t(inner[second]) * lanes;
            for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag))
                hn::StoreU(hn::MulAdd(hn::LoadU(tag, a + lane), hn::LoadU(tag, b + lane),
                                      hn::LoadU(tag, sum + lane)),
                           tag, sum + lane);
        }
    }
}

void addProductKernel(const Product &product, int target, const std::array<double *, 3> &sides, int lanes)
{
    if (lanes == 1)
        addProductInLanes<1>(product, target, sides);
    else
        addProductInLanes<caseLanes>(product, target, sides);
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(addProductKernel);

void addProduct(const Product &product, int target, const std::array<double *, 3> &sides, int lanes)
{
    HWY_DYNAMIC_DISPATCH(addProductKernel)(product, target, sides, lanes);
}

} // namespace hunch
#endif
