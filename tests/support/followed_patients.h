#pragma once

#include "core/base/random.h"

#include <fmt/format.h>

#include <cmath>

namespace hunch::test {

/// Deaths at the rate exp(marker) / 500 a day, followed for up to 1,000 days. `weight` is 70 + 8 × marker,
/// give or take 4.
inline std::string followedPatientsCsv(int count, Seed seed = {1})
{
    Random random(seed);
    std::string text = "marker,noise,weight,days,died\n";
    for (int i = 0; i < count; ++i) {
        const double marker = random.normal();
        const double noise = random.normal();
        const double weight = 70 + 8 * marker + 4 * random.normal();
        const double death = -500 * std::log(1 - random.uniform()) / std::exp(marker);
        const double left = 200 + 800 * random.uniform();
        text += fmt::format("{:.3f},{:.3f},{:.2f},{:.3f},{}\n", marker, noise, weight, std::min(death, left),
                            int(death < left));
    }
    return text;
}

} // namespace hunch::test
