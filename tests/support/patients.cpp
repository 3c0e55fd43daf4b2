#include "tests/support/patients.h"

#include "core/base/random.h"

#include <fmt/core.h>

namespace hunch::test {

std::string patientsCsv(int count, unsigned seed)
{
    Random random(Seed{seed});
    std::string text = "patient_id,marker,age,smoker,noise,outcome\n";
    for (int i = 0; i < count; ++i) {
        const bool cancer = i % 5 < 2;
        const std::string marker = fmt::format("{:.3f}", 50 + 25 * cancer + 10 * random.normal());
        const int age = 40 + random.below(35) + 5 * cancer;
        const bool smoker = random.uniform() < (cancer ? 0.7 : 0.3);
        text += fmt::format("P{:04},{},{},{},{:.3f},{}\n", 1000 + i, i % 20 == 19 ? "" : marker, age,
                            smoker ? "yes" : "no", random.normal(), cancer ? "cancer" : "benign");
    }
    return text;
}

} // namespace hunch::test
