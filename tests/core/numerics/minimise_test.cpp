#include "core/numerics/minimise.h"

#include <gtest/gtest.h>

namespace hunch {
namespace {

double rosenbrock(std::span<const double> at, std::span<double> gradient)
{
    const double valley = at[1] - at[0] * at[0];
    gradient[0] = -400 * at[0] * valley - 2 * (1 - at[0]);
    gradient[1] = 200 * valley;
    return 100 * valley * valley + (1 - at[0]) * (1 - at[0]);
}

TEST(Minimise, FollowsRosenbrocksValleyAndNeverClimbs)
{
    double last = 1e9;
    const auto watch = [&](int, double value) {
        EXPECT_LE(value, last);
        last = value;
    };
    const Minimum minimum = minimise(rosenbrock, {-1.2, 1}, {.onStep = watch});
    EXPECT_LT(minimum.iterations, MinimiseOptions().iterations);
    EXPECT_NEAR(minimum.point[0], 1, 1e-4);
    EXPECT_NEAR(minimum.point[1], 1, 1e-4);
}

TEST(Minimise, SolvesAQuadraticInAboutAsManyStepsAsItHasDimensions)
{
    const Objective bowl = [](std::span<const double> at, std::span<double> gradient) {
        double value = 0;
        for (int i = 0; i < std::ssize(at); ++i) {
            gradient[i] = (1 + 20 * i) * (at[i] - i);
            value += gradient[i] * (at[i] - i) / 2;
        }
        return value;
    };
    const Minimum minimum = minimise(bowl, std::vector<double>(10));
    EXPECT_LE(minimum.iterations, 30);
    EXPECT_NEAR(minimum.point[7], 7, 1e-6);
}

TEST(Minimise, EndsAtItsLimitOrAStop)
{
    EXPECT_EQ(minimise(rosenbrock, {-1.2, 1}, {.iterations = 3}).iterations, 3);
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(minimise(rosenbrock, {-1.2, 1}, {.task = Task(stop.get_token())}).iterations, 0);
}

} // namespace
} // namespace hunch
