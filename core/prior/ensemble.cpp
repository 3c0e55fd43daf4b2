#include "core/prior/ensemble.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/bayesnet/sampling.h"
#include "core/mlp/training.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace hunch {

namespace {

constexpr int mostPriorWeights = 20'000;
constexpr double mostEnsembleWeights = 2e7;
constexpr double mostBlockValues = 5e7;

/// Every block counts as this many cases, so that the decay and the pull mean the same for any size.
constexpr double blockWorth = 1000;
/// How far the pull towards a shared start lets a weight go. Weights that the block determines hardly feel
/// it.
constexpr double sharedStartSpread = 1;
/// Steps that gain less than this share of a block's cost, about a tenth of a nat, only fit its chance.
constexpr double sharedStartTolerance = 2e-4;

/// Only the first layer needs large weights, for the steps at cut points. Large later ones merely cancel each
/// other, and a Gaussian cannot keep that balance, so they get less room than under the vague prior.
Gaussian weightDecay(const MlpShape &shape, double decay)
{
    Gaussian penalty = vaguePrior(shape, 1).widened(0.5);
    std::fill_n(penalty.spread.begin(), shape.layers().front().end(), 1 / std::sqrt(decay));
    return penalty;
}

class EnsembleTrainer
{
public:
    EnsembleTrainer(const BlockSource &source, const PriorSettings &settings, MlpShape shape,
                    const Task &task)
        : m_source(source),
          m_settings(settings),
          m_task(task),
          m_shape(std::move(shape)),
          m_firstWeights(vaguePrior(m_shape, double(source.inputs().entries().size())).widened(0.5)),
          m_penalty(weightDecay(m_shape, settings.firstLayerDecay()))
    {
    }

    /// Trains a few perceptrons on the mean network, and pulls all later ones towards the best.
    Result<> shareStart(Seed seed)
    {
        const int cases = std::max(m_settings.block, 4000);
        HUNCH_TRY(const Batch block,
                  m_source.drawBlock(m_source.network(), cases, seed, blockWorth / cases, m_task));
        std::vector<Fitted> starts(6);
        parallelFor(int(starts.size()), [&](int i) {
            starts[i] = fit(block, randomStart(seed.child("start", i)), 2 * m_settings.iterations, 1e-6);
        });
        m_penalty = roundPrior(std::ranges::min(starts, {}, &Fitted::cost).weights, sharedStartSpread);
        return m_task.proceed();
    }

    Result<Weights> train(Seed seed)
    {
        HUNCH_CHECK(m_task.proceed());
        const Network drawn = sampleParametrisation(m_source.network(), seed.child("tables"));
        HUNCH_TRY(const Batch block,
                  m_source.drawBlock(drawn, m_settings.block, seed, blockWorth / m_settings.block, m_task));
        Fitted fitted =
            m_settings.sharedStart
                ? fit(block, Weights(m_shape.weightCount()), m_settings.iterations, sharedStartTolerance)
                : fit(block, randomStart(seed.child("start")), m_settings.iterations, 1e-6);
        HUNCH_CHECK(m_task.proceed());
        return std::move(fitted.weights);
    }

    long gradients() const { return m_gradients; }

private:
    struct Fitted {
        Weights weights;
        double cost = 0;
    };

    std::vector<float> randomStart(Seed seed) const
    {
        Random random(seed);
        std::vector<float> coordinates = m_firstWeights.draw(random);
        std::ranges::transform(coordinates, m_penalty.spread, coordinates.begin(), std::divides());
        return coordinates;
    }

    Fitted fit(const Batch &block, std::span<const float> start, int iterations, double tolerance)
    {
        WeightPosterior posterior(m_shape, block, m_penalty);
        const WeightPosterior::Peak peak = posterior.climbFrom(
            start, {.iterations = iterations, .valueTolerance = tolerance, .task = m_task});
        m_gradients += peak.gradients;
        return {posterior.weightsAt(peak.coordinates), peak.value};
    }

    const BlockSource &m_source;
    const PriorSettings &m_settings;
    const Task &m_task;
    MlpShape m_shape;
    Gaussian m_firstWeights;
    Gaussian m_penalty;
    std::atomic<long> m_gradients = 0;
};

} // namespace

Result<MlpShape> priorShape(const NetworkInputs &inputs, const PriorSettings &settings)
{
    HUNCH_CHECK(checkAlignment(settings.alignment, settings.hidden));
    HUNCH_TRY(MlpShape shape,
              checkedShape(inputs.width(), settings.hidden, inputs.classCount(), mostPriorWeights));
    if (double(shape.weightCount()) * settings.networks > mostEnsembleWeights) {
        return fail("With {} each, the prior takes at most {}. Use fewer networks or hidden units.",
                    counted(shape.weightCount(), "weight"),
                    counted(long(mostEnsembleWeights / shape.weightCount()), "network"));
    }
    if (double(inputs.width()) * settings.block > mostBlockValues) {
        return fail("With {}, each network takes at most {}. Use fewer.", counted(inputs.width(), "input"),
                    counted(long(mostBlockValues / inputs.width()), "virtual case"));
    }
    return shape;
}

Result<Ensemble> trainEnsemble(const BlockSource &source, const PriorSettings &settings, Seed seed,
                               const Task &task, const NetworkListener &listener)
{
    const std::string_view activity =
        settings.sharedStart ? "Training networks" : "Training networks from independent starts";
    Ensemble ensemble{.networks = std::vector<Weights>(settings.networks)};
    HUNCH_TRY(ensemble.shape, priorShape(source.inputs(), settings));
    task.report(activity, 0, settings.networks);
    const Task quiet = task.quiet();
    EnsembleTrainer trainer(source, settings, ensemble.shape, quiet);
    if (settings.sharedStart)
        HUNCH_CHECK(trainer.shareStart(seed.child("shared start")));
    std::atomic<long> done = 0;
    HUNCH_CHECK(parallelTry(settings.networks, [&](int index) -> Result<> {
        HUNCH_TRY(ensemble.networks[index], trainer.train(seed.child("block", index)));
        if (listener)
            listener(index, ensemble.networks[index]);
        task.report(activity, ++done, settings.networks);
        return {};
    }));
    ensemble.gradients = trainer.gradients();
    return ensemble;
}

} // namespace hunch
