#include "core/learners/neighbours/distance_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learners/neighbours/distance_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hunch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void tileDistances(std::span<const DistanceTerm> terms, const float *query, const float *tile,
                   float *distances)
{
    // Four sums at a time hide the latency of each addition.
    const hn::CappedTag<float, casesInTile / 4> tag;
    const std::size_t lanes = hn::Lanes(tag);
    for (std::size_t first = 0; first < casesInTile; first += 4 * lanes) {
        auto sum0 = hn::Zero(tag);
        auto sum1 = sum0;
        auto sum2 = sum0;
        auto sum3 = sum0;
        for (std::size_t f = 0; f < terms.size(); ++f) {
            const float *stored = tile + f * casesInTile + first;
            const auto value = hn::Set(tag, query[f]);
            const auto weight = hn::Set(tag, terms[f].weight);
            const auto ceiling = hn::Set(tag, terms[f].ceiling);
            const auto gap0 = hn::Sub(hn::LoadU(tag, stored), value);
            const auto gap1 = hn::Sub(hn::LoadU(tag, stored + lanes), value);
            const auto gap2 = hn::Sub(hn::LoadU(tag, stored + 2 * lanes), value);
            const auto gap3 = hn::Sub(hn::LoadU(tag, stored + 3 * lanes), value);
            sum0 = hn::MulAdd(hn::Min(hn::Mul(gap0, gap0), ceiling), weight, sum0);
            sum1 = hn::MulAdd(hn::Min(hn::Mul(gap1, gap1), ceiling), weight, sum1);
            sum2 = hn::MulAdd(hn::Min(hn::Mul(gap2, gap2), ceiling), weight, sum2);
            sum3 = hn::MulAdd(hn::Min(hn::Mul(gap3, gap3), ceiling), weight, sum3);
        }
        hn::StoreU(sum0, tag, distances + first);
        hn::StoreU(sum1, tag, distances + first + lanes);
        hn::StoreU(sum2, tag, distances + first + 2 * lanes);
        hn::StoreU(sum3, tag, distances + first + 3 * lanes);
    }
}

} // namespace hunch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hunch {

HWY_EXPORT(tileDistances);

void distancesToTile(std::span<const DistanceTerm> terms, const float *query, const float *tile,
                     float *distances)
{
    HWY_DYNAMIC_DISPATCH(tileDistances)(terms, query, tile, distances);
}

} // namespace hunch
#endif
