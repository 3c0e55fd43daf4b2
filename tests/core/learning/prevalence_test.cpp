#include "core/learning/prevalence.h"

#include <gtest/gtest.h>

namespace hunch {
namespace {

TEST(Prevalence, FollowsBayesRuleFromTheLikelihoods)
{
    const std::array likelihoods{0.2, 0.7, 0.4};
    const auto posterior = [&](std::array<double, 3> prior) {
        const double total =
            likelihoods[0] * prior[0] + likelihoods[1] * prior[1] + likelihoods[2] * prior[2];
        return std::vector{likelihoods[0] * prior[0] / total, likelihoods[1] * prior[1] / total,
                           likelihoods[2] * prior[2] / total};
    };
    Predictions study(1, 3);
    study.values = study.high = posterior({0.2, 0.5, 0.3});
    study.low = {0, 0, 0};
    const Predictions clinic = atPrevalence(study, 1, 0.5, 0.05);
    const std::vector<double> expected = posterior({0.38, 0.05, 0.57});
    for (int c = 0; c < 3; ++c) {
        EXPECT_NEAR(clinic.values[c], expected[c], 1e-12);
        EXPECT_NEAR(clinic.high[c], expected[c], 1e-12);
        EXPECT_EQ(clinic.low[c], 0);
    }
}

TEST(Prevalence, IsStatedOnlyByALegalNumber)
{
    EXPECT_EQ(statedPrevalence({{"prevalence", "0.05"}}), 0.05);
    EXPECT_FALSE(statedPrevalence({{"prevalence", "auto"}}));
    EXPECT_FALSE(statedPrevalence({{"prevalence", "5"}}));
    EXPECT_FALSE(statedPrevalence({}));
}

} // namespace
} // namespace hunch
