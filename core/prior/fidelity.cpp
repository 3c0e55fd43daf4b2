#include "core/prior/fidelity.h"

#include "core/base/parallel.h"
#include "core/bayesnet/sampling.h"
#include "core/mlp/batch_pass.h"

#include <cmath>
#include <numeric>

namespace hunch {

namespace {

constexpr int probeCases = 1000;
constexpr int opinionDraws = 200;

/// A case counts in a draw as far as its probabilities sum to 1: not at all where the draw rules it out.
Opinion summariseDraws(const std::vector<std::vector<float>> &draws, const Batch &cases)
{
    const std::size_t size = std::size_t(cases.classCount()) * cases.size();
    Opinion opinion{std::vector<double>(size), std::vector<double>(size)};
    for (const std::vector<float> &draw : draws) {
        for (std::size_t i = 0; i < draw.size(); ++i) {
            opinion.mean[i] += draw[i];
            opinion.variance[i] += double(draw[i]) * draw[i];
        }
    }
    std::vector<double> counts(cases.size(), 1e-9);
    for (std::size_t i = 0; i < size; ++i)
        counts[i % counts.size()] += opinion.mean[i];
    for (std::size_t i = 0; i < size; ++i) {
        const double count = counts[i % counts.size()];
        opinion.mean[i] /= count;
        opinion.variance[i] = std::max(0.0, opinion.variance[i] / count - opinion.mean[i] * opinion.mean[i]);
    }
    return opinion;
}

} // namespace

double Opinion::averageVariance() const
{
    return std::reduce(variance.begin(), variance.end()) / double(variance.size());
}

Result<Probe> makeProbe(const BlockSource &source, Seed seed, const Task &task)
{
    const Task quiet = task.quiet();
    const CaseStates states = source.drawInputs(source.network(), probeCases, seed.child("probe"));
    Random random(seed.child("probe values"));
    Probe probe{.cases = source.inputs().encode(states, random)};
    HUNCH_TRY(const std::vector<float> stated, source.classProbabilities(source.network(), states, quiet));
    probe.stated.assign(stated.begin(), stated.end());
    std::vector<std::vector<float>> draws(opinionDraws);
    HUNCH_CHECK(parallelTry(opinionDraws, [&](int draw) -> Result<> {
        HUNCH_CHECK(task.proceed());
        const Network drawn = sampleParametrisation(source.network(), seed.child("probe tables", draw));
        HUNCH_TRY(draws[draw], source.classProbabilities(drawn, states, quiet));
        return {};
    }));
    probe.network = summariseDraws(draws, probe.cases);
    return probe;
}

Opinion opinionOf(const Mixture &prior, const MlpShape &shape, const Batch &cases, Seed seed,
                  const Task &task)
{
    std::vector<std::vector<float>> draws(opinionDraws);
    parallelFor(opinionDraws, [&](int draw) {
        if (task.stopRequested())
            return;
        Random random(seed.child("opinion", draw));
        BatchPass pass(shape, cases);
        const std::span<const float> outputs = pass.probabilities(drawFromMixture(prior, random));
        draws[draw].assign(outputs.begin(), outputs.end());
    });
    return summariseDraws(draws, cases);
}

std::vector<double> outputsOf(const MlpShape &shape, const Weights &weights, const Batch &cases)
{
    BatchPass pass(shape, cases);
    const std::span<const float> outputs = pass.probabilities(weights);
    return {outputs.begin(), outputs.end()};
}

double rootMeanSquareDistance(std::span<const double> left, std::span<const double> right)
{
    double sum = 0;
    for (std::size_t i = 0; i < left.size(); ++i)
        sum += (left[i] - right[i]) * (left[i] - right[i]);
    return std::sqrt(sum / double(left.size()));
}

} // namespace hunch
