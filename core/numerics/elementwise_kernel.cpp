#include "core/numerics/elementwise.h"

#define HWY_DISABLED_TARGETS HWY_SSSE3
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numerics/elementwise_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `step` for whole vectors, and then for single lanes.
template <typename Number, class Step>
HWY_INLINE void forEachVector(std::span<Number> numbers, const Step &step)
{
    const hn::ScalableTag<Number> whole;
    std::size_t i = 0;
    for (; i + hn::Lanes(whole) <= numbers.size(); i += hn::Lanes(whole))
        step(whole, i);
    for (; i < numbers.size(); ++i)
        step(hn::CappedTag<Number, 1>(), i);
}

void logarithmsKernel(std::span<double> numbers)
{
    forEachVector(numbers, [&](auto d, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Log(d, hn::LoadU(d, &numbers[i])), d, &numbers[i]);
    });
}

void exponentialsKernel(std::span<double> numbers)
{
    forEachVector(numbers, [&](auto d, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Exp(d, hn::LoadU(d, &numbers[i])), d, &numbers[i]);
    });
}

void inverseSinhsKernel(std::span<float> numbers)
{
    forEachVector(numbers, [&](auto d, std::size_t i) HWY_ATTR {
        hn::StoreU(hn::Asinh(d, hn::LoadU(d, &numbers[i])), d, &numbers[i]);
    });
}

void cosinesAndSinesKernel(std::span<float> angles, std::span<float> sines)
{
    forEachVector(angles, [&](auto d, std::size_t i) HWY_ATTR {
        const auto angle = hn::LoadU(d, &angles[i]);
        hn::StoreU(hn::Sin(d, angle), d, &sines[i]);
        hn::StoreU(hn::Cos(d, angle), d, &angles[i]);
    });
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(logarithmsKernel);
HWY_EXPORT(exponentialsKernel);
HWY_EXPORT(inverseSinhsKernel);
HWY_EXPORT(cosinesAndSinesKernel);

void takeLogarithms(std::span<double> numbers)
{
    HWY_DYNAMIC_DISPATCH(logarithmsKernel)(numbers);
}

void takeExponentials(std::span<double> numbers)
{
    HWY_DYNAMIC_DISPATCH(exponentialsKernel)(numbers);
}

void takeInverseSinhs(std::span<float> numbers)
{
    HWY_DYNAMIC_DISPATCH(inverseSinhsKernel)(numbers);
}

void takeCosinesAndSines(std::span<float> angles, std::span<float> sines)
{
    HWY_DYNAMIC_DISPATCH(cosinesAndSinesKernel)(angles, sines);
}

} // namespace hunch
#endif
