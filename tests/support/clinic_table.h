#pragma once

#include "core/base/random.h"

#include <fmt/core.h>

#include <string>

namespace hunch::test {

/// Simulated patients as CSV. A third are ill; `marker` tells much about that, `old score` a little, and the
/// others nothing.
inline std::string clinicTable(int patients, Seed seed = {}, int firstId = 1)
{
    Random random(seed);
    std::string table = "patient_id,marker,old score,age,ward,state\n";
    for (int i = 0; i < patients; ++i) {
        const bool ill = random.below(3) == 0;
        const double marker = random.normal() + 2.5 * ill;
        const double score = random.normal() + 0.7 * ill;
        const int age = 30 + random.below(50);
        table += fmt::format("P{},{:.2f},{:.2f},{},{},{}\n", firstId + i, marker, score, age,
                             i % 2 ? "east" : "west", ill ? "ill" : "well");
    }
    return table;
}

} // namespace hunch::test
