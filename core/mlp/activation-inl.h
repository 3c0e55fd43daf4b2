// The units' functions on whole vectors, for Highway kernels. Include it after hwy/highway.h.

// Highway's include guard: the file is read once for each instruction set.
#if defined(HUNCH_MLP_ACTIVATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HUNCH_MLP_ACTIVATION_INL_H
#undef HUNCH_MLP_ACTIVATION_INL_H
#else
#define HUNCH_MLP_ACTIVATION_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// e to the x, within 3e-7 of its value near 0, with x held to ±80: a power of two times a polynomial of
/// the remainder. It takes a third of the instructions of Highway's Exp, which also serves the extremes.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V vectorExp(D d, V x)
{
    const hn::RebindToSigned<D> integers;
    const V inTwos =
        hn::Mul(hn::Min(hn::Max(x, hn::Set(d, -80.0F)), hn::Set(d, 80.0F)), hn::Set(d, 1.44269504F));
    // Adding 1.5 × 2^23 rounds to a whole number, and leaves that number in the lowest bits.
    const V rounder = hn::Set(d, 12582912.0F);
    const V shifted = hn::Add(inTwos, rounder);
    const V rest = hn::Sub(inTwos, hn::Sub(shifted, rounder));
    V power = hn::MulAdd(rest, hn::Set(d, 1.32647272e-3F), hn::Set(d, 9.67151265e-3F));
    power = hn::MulAdd(rest, power, hn::Set(d, 5.55073374e-2F));
    power = hn::MulAdd(rest, power, hn::Set(d, 2.40222421e-1F));
    power = hn::MulAdd(rest, power, hn::Set(d, 6.93146978e-1F));
    power = hn::MulAdd(rest, power, hn::Set(d, 1.0F));
    const auto exponent = hn::ShiftLeft<23>(hn::BitCast(integers, shifted));
    return hn::BitCast(d, hn::Add(hn::BitCast(integers, power), exponent));
}

template <class D, class V = hn::Vec<D>>
HWY_INLINE V vectorLogistic(D d, V x)
{
    const V one = hn::Set(d, 1.0F);
    return hn::Div(one, hn::Add(one, vectorExp(d, hn::Neg(x))));
}

template <class D, class V = hn::Vec<D>>
HWY_INLINE V vectorTanh(D d, V x)
{
    const V one = hn::Set(d, 1.0F);
    return hn::Sub(one, hn::Div(hn::Set(d, 2.0F), hn::Add(one, vectorExp(d, hn::Add(x, x)))));
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
