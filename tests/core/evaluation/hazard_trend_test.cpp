#include "core/evaluation/validation/hazard_trend.h"

#include <gtest/gtest.h>

namespace hunch::test {
namespace {

// The figures are those of R's survival 3.5-3: cox.zph(coxph(y ~ x, ties = "breslow")).
TEST(HazardTrend, AgreesWithR)
{
    std::vector<TrendCase> cases;
    for (int i = 0; i < 60; ++i) {
        const double x = i * 37 % 17 / 4.0;
        cases.push_back({{1 + std::floor(i * 29 % 23 * std::exp(-x / 4)), i * 7 % 10 < 7}, x});
    }
    const HazardTrend trend = hazardTrendOf(cases);
    EXPECT_NEAR(trend.coefficient, 0.44852142815, 1e-7);
    EXPECT_NEAR(trend.score * trend.score, 5.060496448, 1e-6);
    EXPECT_TRUE(std::isnan(hazardTrendOf({{{1, true}, 3}, {{2, true}, 2}, {{3, false}, 1}}).score));
}

} // namespace
} // namespace hunch::test
