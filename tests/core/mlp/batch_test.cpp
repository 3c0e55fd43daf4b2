#include "core/mlp/symmetry.h"
#include "core/mlp/training.h"
#include "tests/support/results.h"

#include <hwy/targets.h>

#include <algorithm>
#include <cmath>

#include <numeric>

namespace hunch {
namespace {

Batch randomBatch(int cases, int inputs, int classes, Random &random)
{
    Batch batch(cases, inputs, classes);
    for (int row = 0; row < cases; ++row) {
        for (int input = 0; input < inputs; ++input)
            batch.input(row, input) = float(random.normal());
        for (int outcome = 0; outcome < classes; ++outcome)
            batch.target(row, outcome) = float(random.uniform());
    }
    return batch;
}

/// One case at a time, in doubles, with the standard library's functions.
std::vector<double> plainProbabilities(const MlpShape &shape, const std::vector<double> &weights,
                                       const Batch &batch, int row)
{
    std::vector<double> values(shape.inputCount());
    for (int input = 0; input < shape.inputCount(); ++input)
        values[input] = batch.input(row, input);
    for (const MlpLayer &layer : shape.layers()) {
        std::vector<double> units(layer.units);
        for (int unit = 0; unit < layer.units; ++unit) {
            double sum = weights[layer.bias(unit)];
            for (int input = 0; input < layer.inputs; ++input)
                sum += weights[layer.weight(input, unit)] * values[input];
            units[unit] = layer == shape.layers().back() ? std::exp(sum) : std::tanh(sum);
        }
        values = units;
    }
    values.push_back(1);
    const double total = std::reduce(values.begin(), values.end());
    for (double &value : values)
        value /= total;
    return values;
}

double plainLoss(const MlpShape &shape, const std::vector<double> &weights, const Batch &batch)
{
    double loss = 0;
    for (int row = 0; row < batch.size(); ++row) {
        const std::vector<double> probabilities = plainProbabilities(shape, weights, batch, row);
        for (int outcome = 0; outcome < batch.classCount(); ++outcome)
            loss -= batch.target(row, outcome) * std::log(probabilities[outcome]);
    }
    return loss;
}

void expectKernelIsRight(const MlpShape &shape, int cases)
{
    Random random(Seed{1});
    const Batch batch = randomBatch(cases, shape.inputCount(), shape.outputCount() + 1, random);
    const Weights weights = vaguePrior(shape, shape.inputCount()).draw(random);
    std::vector<double> exact(weights.begin(), weights.end());
    BatchPass pass(shape, batch);
    EXPECT_NEAR(pass.probabilities(weights).back(), plainProbabilities(shape, exact, batch, cases - 1).back(),
                1e-5);
    std::vector<float> gradient(weights.size());
    const double loss = plainLoss(shape, exact, batch);
    EXPECT_NEAR(pass.lossAndGradient(weights, gradient), loss, 1e-5 * loss);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        exact[i] += 1e-7;
        ASSERT_NEAR(gradient[i], (plainLoss(shape, exact, batch) - loss) / 1e-7, 2e-3) << "weight " << i;
        exact[i] = weights[i];
    }
}

TEST(BatchPass, AgreesWithFiniteDifferencesOnEveryInstructionSet)
{
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        expectKernelIsRight(MlpShape(1, std::vector{2}, 1), 1);
        expectKernelIsRight(MlpShape(2, std::vector{3}, 1), 750);
        expectKernelIsRight(MlpShape(6, std::vector{7, 5}, 3), 37);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(BatchPass, SurvivesHugeWeights)
{
    Random random(Seed{2});
    const MlpShape shape(3, std::vector{4}, 2);
    const Batch batch = randomBatch(50, 3, 3, random);
    std::vector<float> gradient(shape.weightCount());
    BatchPass pass(shape, batch);
    EXPECT_TRUE(
        std::isfinite(pass.lossAndGradient(vaguePrior(shape, 3).widened(1e6).draw(random), gradient)));
    EXPECT_TRUE(std::ranges::all_of(gradient, [](float part) { return std::isfinite(part); }));
}

TEST(WeightPosterior, GradientPassesFiniteDifferences)
{
    Random random(Seed{3});
    const MlpShape shape(3, std::vector{4}, 1);
    const Batch batch = randomBatch(20, 3, 2, random);
    Gaussian prior = vaguePrior(shape, 3).widened(0.3);
    prior.directions = standardNormals(2 * prior.size(), random);
    WeightPosterior posterior(shape, batch, prior);
    std::vector<float> at = standardNormals(prior.coordinateCount(), random);
    std::vector<float> gradient(at.size());
    std::vector<float> unused(at.size());
    posterior(at, gradient);
    for (std::size_t i = 0; i < at.size(); ++i) {
        at[i] += 0.002F;
        const double above = posterior(at, unused);
        at[i] -= 0.004F;
        EXPECT_NEAR(gradient[i], (above - posterior(at, unused)) / 0.004, 0.02);
        at[i] += 0.002F;
    }
}

Weights scrambled(const MlpShape &shape, Weights weights, Random &random)
{
    for (int layer = 0; layer < shape.hiddenLayerCount(); ++layer) {
        Relabelling form{.source = random.permutation(shape.layers()[layer].units)};
        while (form.sign.size() < form.source.size())
            form.sign.push_back(random.below(2) ? 1 : -1);
        relabelUnits(shape, layer, form, weights);
    }
    return weights;
}

TEST(Alignment, LeavesEveryFunctionUnchanged)
{
    Random random(Seed{4});
    const MlpShape shape(3, std::vector{4, 3}, 2);
    const Batch batch = randomBatch(10, 3, 3, random);
    BatchPass before(shape, batch);
    BatchPass after(shape, batch);
    std::vector<Weights> networks(20);
    std::ranges::generate(networks, [&] { return vaguePrior(shape, 3).draw(random); });
    for (std::size_t alignment = 0; alignment < alignmentNames.size(); ++alignment) {
        std::vector<Weights> aligned = networks;
        test::valueOf(alignTogether(shape, Alignment(alignment), aligned));
        EXPECT_EQ(aligned == networks, Alignment(alignment) == Alignment::Naive);
        for (std::size_t i = 0; i < networks.size(); ++i) {
            const std::span<const float> wanted = before.probabilities(networks[i]);
            const std::span<const float> found = after.probabilities(aligned[i]);
            for (std::size_t cell = 0; cell < wanted.size(); ++cell)
                ASSERT_NEAR(found[cell], wanted[cell], 1e-5) << alignmentNames[alignment];
        }
    }
}

TEST(Alignment, MatchingAndCanonicalUndoAnyPermutationWithSignFlips)
{
    Random random(Seed{5});
    const MlpShape shape(5, std::vector{12, 7}, 2);
    for (int trial = 0; trial < 50; ++trial) {
        Weights original = vaguePrior(shape, 5).draw(random);
        Weights other = scrambled(shape, original, random);
        alignTo(shape, Alignment::Matching, original, other);
        ASSERT_EQ(other, original);

        other = scrambled(shape, original, random);
        alignTo(shape, Alignment::Canonical, {}, other);
        alignTo(shape, Alignment::Canonical, {}, original);
        ASSERT_EQ(other, original);
    }
}

TEST(Alignment, MatchingEqualsExhaustiveAndNoFormIsNearer)
{
    Random random(Seed{6});
    const MlpShape shape(2, std::vector{3}, 1);
    for (int trial = 0; trial < 30; ++trial) {
        const Weights mean = vaguePrior(shape, 2).draw(random);
        const auto distance = [&](const Weights &weights) {
            double sum = 0;
            for (std::size_t i = 0; i < mean.size(); ++i)
                sum += std::pow(weights[i] - mean[i], 2);
            return sum;
        };
        Weights matched = vaguePrior(shape, 2).draw(random);
        Weights exhausted = matched;
        alignTo(shape, Alignment::Matching, mean, matched);
        alignTo(shape, Alignment::Exhaustive, mean, exhausted);
        ASSERT_EQ(matched, exhausted);
        for (int form = 0; form < 300; ++form)
            ASSERT_GE(distance(scrambled(shape, matched, random)), distance(matched) - 1e-9);
    }
}

TEST(Alignment, ExhaustiveIsRefusedForWideLayers)
{
    EXPECT_TRUE(
        test::failsWith(checkAlignment(Alignment::Exhaustive, std::vector{4, 7}), {"at most 6", "matching"}));
}

} // namespace
} // namespace hunch
