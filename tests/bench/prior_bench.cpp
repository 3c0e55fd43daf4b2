#include "core/base/parallel.h"
#include "core/mlp/training.h"
#include "core/prior/posterior_sampling.h"
#include "core/prior/transformation.h"
#include "tests/support/prior_examples.h"
#include "tests/support/results.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

// The batch kernel, the transformation and the sampler, for a 24-8-1 perceptron on one core.

namespace hunch {
namespace {

using test::valueOf;
using Counter = benchmark::Counter;

BlockSource twentyFourMarkers()
{
    setThreadLimit(1);
    const auto network = test::markerNetwork(24, 2);
    return valueOf(BlockSource::make(valueOf(NetworkInputs::bind(network, test::markerSchema(*network)))));
}

PriorSettings eightUnits(const std::string &starts)
{
    return PriorSettings::from(
        valueOf(Settings::resolve(priorParameters(), {{"hidden", "8"}, {"starts", starts}})));
}

void batchGradient(benchmark::State &state, std::int64_t instructionSets)
{
    const BlockSource source = twentyFourMarkers();
    const Batch block = valueOf(source.drawBlock(source.network(), int(state.range(0)), Seed{}));
    const MlpShape shape(24, std::vector{8}, 1);
    Random random(Seed{});
    const Weights weights = vaguePrior(shape, 24).draw(random);
    std::vector<float> gradient(weights.size());
    BatchPass pass(shape, block);
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & instructionSets);
    for ([[maybe_unused]] const auto round : state)
        benchmark::DoNotOptimize(pass.lossAndGradient(weights, gradient));
    hwy::SetSupportedTargetsForTest(0);
    // Of the weights alone: a multiplication and an addition forwards, and again for the gradient.
    state.counters["flops"] =
        Counter(4.0 * shape.weightCount() * block.size(), Counter::kIsIterationInvariantRate);
}

void transformation(benchmark::State &state, const char *starts)
{
    const BlockSource source = twentyFourMarkers();
    for ([[maybe_unused]] const auto round : state) {
        const auto prior = valueOf(transformNetwork(source.inputs(), eightUnits(starts), Seed{}));
        state.counters["gradients"] = double(prior->ensemble.gradients);
        state.counters["error"] = prior->meanError();
    }
}

void sampler(benchmark::State &state, bool informed)
{
    const BlockSource source = twentyFourMarkers();
    const Batch cases = valueOf(source.drawLabelledCases(300, Seed{}));
    const MlpShape shape(24, std::vector{8}, 1);
    Mixture prior{{.gaussian = vaguePrior(shape, 24)}};
    if (informed)
        prior = valueOf(transformNetwork(source.inputs(), eightUnits("shared"), Seed{}))->mixture;
    double steps = 0;
    double effective = 0;
    for ([[maybe_unused]] const auto round : state) {
        const PosteriorDraws posterior = valueOf(samplePosterior(shape, cases, cases.size(), prior, Seed{}));
        steps += double(posterior.gradients);
        effective += posterior.diagnostics.effectiveSamples;
    }
    state.counters["steps"] = Counter(steps, Counter::kIsRate);
    state.counters["effectiveSamples"] = Counter(effective, Counter::kIsRate);
}

BENCHMARK_CAPTURE(batchGradient, best, ~std::int64_t(0))->Arg(300)->Arg(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(batchGradient, avx2, ~(HWY_AVX2 - 1))->Arg(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(transformation, independent, "independent")->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(transformation, shared, "shared")->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sampler, vague, false)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sampler, informed, true)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hunch

BENCHMARK_MAIN();
