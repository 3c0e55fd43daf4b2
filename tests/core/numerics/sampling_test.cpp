#include "core/numerics/convergence.h"
#include "core/numerics/hmc.h"
#include "core/numerics/matrix.h"
#include "core/numerics/mixture.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch {
namespace {

Matrix drawsOfChain(const Potential &potential, int size, int count)
{
    HmcChain chain(potential, std::vector<float>(size, 0.5F), 300, Seed{1});
    while (!chain.isWarm())
        chain.advance();
    Matrix draws(count, size);
    for (int i = 0; i < count; ++i) {
        chain.advance();
        std::ranges::copy(chain.position(), draws.row(i).begin());
    }
    EXPECT_EQ(chain.divergences(), 0);
    return draws;
}

TEST(Hmc, ReproducesACorrelatedGaussian)
{
    // The precision [[26, -25], [-25, 26]] has the covariance [[26, 25], [25, 26]] / 51.
    const Potential potential = [](std::span<const float> at, std::span<float> gradient) {
        gradient[0] = 26 * (at[0] - 1) - 25 * at[1];
        gradient[1] = 26 * at[1] - 25 * (at[0] - 1);
        return (gradient[0] * (at[0] - 1) + gradient[1] * at[1]) / 2.0;
    };
    const Matrix draws = drawsOfChain(potential, 2, 20'000);
    const RowVector mean = draws.colwise().mean();
    const Matrix squares = crossProduct(centred(draws));
    EXPECT_NEAR(mean[0], 1, 0.02);
    EXPECT_NEAR(mean[1], 0, 0.02);
    EXPECT_NEAR(squares(0, 0) / 20'000, 26.0 / 51, 0.02);
    EXPECT_NEAR(squares(0, 1) / 20'000, 25.0 / 51, 0.02);
}

TEST(Hmc, ReproducesAPosteriorUnderTwoOverlappingComponents)
{
    const auto density = [](double x) {
        const double prior = 0.3 * std::exp(-(x + 1) * (x + 1)) + 0.7 * std::exp(-(x - 1.5) * (x - 1.5));
        return prior / (1 + std::exp(x));
    };
    const Potential potential = [&](std::span<const float> at, std::span<float> gradient) {
        gradient[0] = float(std::log(density(at[0] - 1e-5) / density(at[0] + 1e-5)) / 2e-5);
        return -std::log(density(at[0]));
    };
    double mass = 0;
    double moment = 0;
    for (int i = -800; i <= 800; ++i) {
        mass += density(i / 100.0);
        moment += i / 100.0 * density(i / 100.0);
    }
    EXPECT_NEAR(drawsOfChain(potential, 1, 40'000).mean(), moment / mass, 0.03);
}

TEST(Hmc, CountsTrajectoriesThatRunAway)
{
    const Potential walled = [](std::span<const float> at, std::span<float> gradient) {
        gradient[0] = at[0];
        return at[0] > 2 ? 1e9 : halfSquaredLength(at);
    };
    HmcChain chain(walled, {0}, 50, Seed{2});
    for (int i = 0; i < 2000; ++i) {
        chain.advance();
        ASSERT_LE(chain.position()[0], 2);
    }
    EXPECT_GT(chain.divergences(), 0);
}

Matrix autoregressiveChains(double correlation, double offsetOfLast)
{
    Random random(Seed{3});
    Matrix draws(4, 5000);
    for (int chain = 0; chain < 4; ++chain) {
        double value = random.normal();
        for (double &draw : draws.row(chain)) {
            value = correlation * value + std::sqrt(1 - correlation * correlation) * random.normal();
            draw = value + (chain == 3 ? offsetOfLast : 0);
        }
    }
    return draws;
}

TEST(Convergence, EffectiveSamplesFollowTheClosedForm)
{
    for (const double correlation : {0.0, 0.5, 0.9}) {
        const Convergence found = judgeConvergence(autoregressiveChains(correlation, 0));
        EXPECT_NEAR(found.effectiveSamples / 20'000 * (1 + correlation) / (1 - correlation), 1, 0.15);
        EXPECT_LT(found.rHat, 1.01);
    }
}

TEST(Convergence, NoticesAChainThatIsElsewhere)
{
    const Convergence found = judgeConvergence(autoregressiveChains(0, 2));
    EXPECT_GT(found.rHat, 1.3);
    EXPECT_LT(found.effectiveSamples, 50);
}

Matrix drawsOfMixture(const Mixture &mixture, int count)
{
    Random random(Seed{4});
    Matrix points(count, mixture.front().gaussian.size());
    for (int i = 0; i < count; ++i)
        std::ranges::copy(drawFromMixture(mixture, random), points.row(i).begin());
    return points;
}

const Gaussian slanted{.mean = {1, 2, 3}, .spread = {0.1F, 0.2F, 0.1F}, .directions = {1, -1, 0.5F}};

TEST(Gaussian, IsRecoveredFromItsDraws)
{
    const Gaussian fitted = fitGaussian(drawsOfMixture({{.gaussian = slanted}}, 20'000), 3);
    Matrix covariance(3, 3);
    for (int i = 0; i < 3; ++i) {
        EXPECT_NEAR(fitted.mean[i], slanted.mean[i], 0.03);
        for (int j = 0; j < 3; ++j) {
            covariance(i, j) = slanted.covariance(i, j);
            EXPECT_NEAR(fitted.covariance(i, j), covariance(i, j), 0.04);
        }
    }
    EXPECT_NEAR(slanted.logDeterminant(), Cholesky::of(covariance)->logDeterminant(), 1e-5);
}

TEST(Mixture, SharesOfComponentsThatNeverOverlapAreTheirSmoothedCounts)
{
    const std::vector<double> shares =
        mixtureShares(Matrix{{5, 0}, {1, 0}, {2, 0}, {0, 3}}, {0.5, 0.5}, 2, 3);
    EXPECT_NEAR(shares[0], (3 + 1) / 6.0, 1e-12);
    EXPECT_NEAR(shares[1], (1 + 1) / 6.0, 1e-12);
}

TEST(Mixture, FindsAsManyClustersAsThereAre)
{
    Gaussian other = slanted;
    other.mean = {3, 4, 0};
    const Matrix two = drawsOfMixture({{0.3, other}, {0.7, slanted}}, 1000);
    const Mixture fitted = fitMixture(two, test::valueOf(findClusters(two, 4, Seed{5})), 3);
    ASSERT_EQ(fitted.size(), 2);
    EXPECT_NEAR(fitted[0].share, 0.7, 0.05);
    EXPECT_NEAR(fitted[1].gaussian.mean[2], 0, 0.1);

    const Matrix one = drawsOfMixture({{.gaussian = slanted}}, 1000);
    EXPECT_EQ(test::valueOf(findClusters(one, 4, Seed{5})), std::vector<int>(1000));
}

} // namespace
} // namespace hunch
