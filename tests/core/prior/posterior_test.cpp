#include "core/prior/posterior_peak.h"
#include "core/prior/posterior_sampling.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch {
namespace {

// Without a hidden layer, one input gives two weights: a slope and a bias. Their posterior is known by
// quadrature.

const MlpShape slopeAndBias(1, {}, 1);

Batch casesOnALine(const std::vector<std::pair<float, int>> &cases)
{
    Batch batch(int(cases.size()), 1, 2);
    for (int row = 0; row < batch.size(); ++row) {
        batch.input(row, 0) = cases[row].first;
        batch.target(row, cases[row].second) = 1;
    }
    return batch;
}

double densityInPlane(const Gaussian &gaussian, double slope, double bias)
{
    const double x = slope - gaussian.mean[0];
    const double y = bias - gaussian.mean[1];
    const double xx = gaussian.covariance(0, 0);
    const double xy = gaussian.covariance(0, 1);
    const double yy = gaussian.covariance(1, 1);
    const double determinant = xx * yy - xy * xy;
    return std::exp(-(yy * x * x - 2 * xy * x * y + xx * y * y) / (2 * determinant)) / std::sqrt(determinant);
}

struct SlopeMoments {
    double mass = 0;
    double sum = 0;
    double squares = 0;

    void add(double slope, double weight)
    {
        mass += weight;
        sum += weight * slope;
        squares += weight * slope * slope;
    }
    double mean() const { return sum / mass; }
    double deviation() const { return std::sqrt(squares / mass - mean() * mean()); }
};

SlopeMoments byQuadrature(const Mixture &prior, const Batch &cases)
{
    SlopeMoments moments;
    for (int cell = 0; cell < 160 * 160; ++cell) {
        const double slope = (cell - cell % 160) / 1600.0 - 8;
        const double bias = cell % 160 / 10.0 - 8;
        double density = 0;
        for (const auto &[share, gaussian] : prior)
            density += share * densityInPlane(gaussian, slope, bias);
        for (int row = 0; row < cases.size(); ++row)
            density /=
                1 + std::exp((cases.target(row, 0) > 0 ? -1 : 1) * (slope * cases.input(row, 0) + bias));
        moments.add(slope, density);
    }
    return moments;
}

PosteriorDraws expectSamplerAgreesWithQuadrature(const Mixture &prior, const Batch &cases)
{
    PosteriorDraws posterior = test::valueOf(samplePosterior(
        slopeAndBias, cases, cases.size(), prior, Seed{1}, {.samples = 5000, .keptDraws = 20'000}));
    SlopeMoments sampled;
    for (const Weights &draw : posterior.draws)
        sampled.add(draw[0], 1);
    const SlopeMoments exact = byQuadrature(prior, cases);
    EXPECT_NEAR(sampled.mean(), exact.mean(), 0.04);
    EXPECT_NEAR(sampled.deviation(), exact.deviation(), 0.03);
    EXPECT_TRUE(posterior.diagnostics.hasConverged());
    return posterior;
}

const Batch sixCases = casesOnALine({{-2, 1}, {-1, 1}, {-0.5F, 0}, {0.3F, 1}, {1, 0}, {2, 0}});

TEST(PosteriorSampling, AgreesWithQuadratureUnderACorrelatedPrior)
{
    expectSamplerAgreesWithQuadrature({{.gaussian = {{-0.5F, 1}, {1, 0.5F}, {1, -0.8F}}}}, sixCases);
}

TEST(PosteriorSampling, AgreesWithQuadratureUnderTwoComponents)
{
    // With one case, its held-out likelihood is the marginal likelihood, so the weights are Bayes's own.
    const Mixture prior{{0.8, roundPrior({-1.5F, 0}, 0.4)}, {0.2, roundPrior({2, 0}, 0.6)}};
    const Batch oneCase = casesOnALine({{1, 0}});
    const PosteriorDraws posterior = expectSamplerAgreesWithQuadrature(prior, oneCase);
    EXPECT_NEAR(posterior.shares[1],
                byQuadrature({prior[1]}, oneCase).mass / byQuadrature(prior, oneCase).mass, 0.01);
}

TEST(PosteriorSampling, WeightsComponentsByTheirLeaveOneOutLikelihood)
{
    const Mixture prior{{0.9, roundPrior({-1, 0}, 0.3)}, {0.1, roundPrior({1, 0}, 0.5)}};
    std::vector<double> weights;
    for (const MixtureComponent &component : prior) {
        double &weight = weights.emplace_back(component.share);
        const double ofAll = byQuadrature({component}, sixCases).mass;
        for (int heldOut = 0; heldOut < 6; ++heldOut) {
            std::vector<int> others{0, 1, 2, 3, 4, 5};
            std::erase(others, heldOut);
            weight *= ofAll / byQuadrature({component}, sixCases.subset(others)).mass;
        }
    }
    const PosteriorDraws posterior =
        test::valueOf(samplePosterior(slopeAndBias, sixCases, 6, prior, Seed{1}, {.samples = 2000}));
    EXPECT_NEAR(posterior.shares[0] / posterior.shares[1], weights[0] / weights[1],
                0.08 * weights[0] / weights[1]);
}

TEST(PosteriorSampling, RunsLongerAndSaysSoWhenItHasNotConverged)
{
    const PosteriorDraws posterior =
        test::valueOf(samplePosterior(slopeAndBias, sixCases, 6, {{.gaussian = roundPrior({0, 0}, 1)}},
                                      Seed{2}, {.chains = 1, .samples = 8}));
    EXPECT_EQ(posterior.diagnostics.samples, 32);
    EXPECT_FALSE(posterior.diagnostics.hasConverged());
}

TEST(PosteriorSampling, AStopGivesTheDrawsSoFar)
{
    for (const int stopAt : {20, SamplingOptions().warmUp + 20}) {
        std::stop_source stop;
        const auto watch = [&](int, int, int iteration, double) {
            if (iteration == stopAt)
                stop.request_stop();
        };
        const auto posterior =
            samplePosterior(slopeAndBias, sixCases, 6, {{.gaussian = roundPrior({0, 0}, 1)}}, Seed{3},
                            {.task = Task(stop.get_token()), .onIteration = watch});
        EXPECT_EQ(posterior && posterior->stoppedEarly, stopAt > SamplingOptions().warmUp);
    }
}

TEST(GaussianApproximation, ApproachesThePosteriorOfManyCases)
{
    Batch cases = sixCases;
    for (int copies = 1; copies < 20; ++copies)
        cases = cases.followedBy(sixCases);
    const Gaussian prior = roundPrior({0, 0}, 2);
    const Gaussian found = test::valueOf(approximateByGaussian(slopeAndBias, cases, prior, Seed{4}));
    const SlopeMoments exact = byQuadrature({{.gaussian = prior}}, cases);
    EXPECT_NEAR(found.mean[0], exact.mean(), 0.06);
    EXPECT_NEAR(std::sqrt(found.covariance(0, 0)), exact.deviation(), 0.02);
}

} // namespace
} // namespace hunch
