#include "core/prior/transformation.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>

namespace hunch {

namespace {

/// Below this, a network counts as sure of everything.
constexpr double noVariance = 1e-9;

/// Networks in different clusters may pair their units differently, so each is aligned again to its own.
Result<> alignAndCluster(NetworkPrior &prior, const PriorSettings &settings, Seed seed, const Task &task)
{
    const MlpShape &shape = prior.ensemble.shape;
    std::vector<Weights> networks = prior.ensemble.networks;
    HUNCH_CHECK(alignTogether(shape, settings.alignment, networks, task));
    HUNCH_TRY(prior.clusters, findClusters(weightPoints(networks), settings.mostClusters, seed, task));
    HUNCH_CHECK(alignWithinClusters(shape, settings.alignment, prior.clusters, networks, task));
    prior.points = weightPoints(networks);
    return {};
}

/// The networks lie on a curved sheet, and a Gaussian also covers the space beside it, where outputs differ
/// more. So the Gaussians are scaled until the outputs vary as much as the network's do.
void calibrateSpread(NetworkPrior &prior, Seed seed, const Task &task)
{
    const Mixture fitted = prior.mixture;
    for (int round = 0; round < 3 && std::abs(prior.varianceRatio() - 1) > 0.03; ++round) {
        prior.widening = std::clamp(prior.widening / std::sqrt(prior.varianceRatio()), 0.2, 2.0);
        for (std::size_t i = 0; i < fitted.size(); ++i)
            prior.mixture[i].gaussian = fitted[i].gaussian.widened(prior.widening);
        prior.opinion = opinionOf(prior.mixture, prior.ensemble.shape, prior.probe.cases, seed, task);
    }
}

Result<NetworkPrior> makeNetworkPrior(const NetworkInputs &inputs, const PriorSettings &settings, Seed seed,
                                      const Task &task, const NetworkListener &listener)
{
    NetworkPrior prior;
    HUNCH_TRY(const BlockSource source, BlockSource::make(inputs, task.quiet()));
    HUNCH_TRY(prior.ensemble, trainEnsemble(source, settings, seed, task, listener));
    task.report("Fitting the prior", 0, 0);
    HUNCH_CHECK(alignAndCluster(prior, settings, seed, task));
    prior.mixture = fitMixture(prior.points, prior.clusters, mostPriorDirections);
    HUNCH_TRY(prior.probe, makeProbe(source, seed, task));
    prior.opinion = opinionOf(prior.mixture, prior.ensemble.shape, prior.probe.cases, seed, task);
    if (settings.calibrate)
        calibrateSpread(prior, seed, task);
    HUNCH_CHECK(task.proceed());
    return prior;
}

struct PriorSlot {
    Fingerprint key;
    /// Held while building.
    std::timed_mutex mutex;
    std::shared_ptr<const NetworkPrior> prior;
};

std::shared_ptr<PriorSlot> priorSlot(Fingerprint key)
{
    // An audit asks for the whole network, and for it with a part changed.
    constexpr std::size_t mostSlots = 6;
    static std::mutex mutex;
    static std::list<std::shared_ptr<PriorSlot>> newestFirst;
    const std::scoped_lock lock(mutex);
    const auto found = std::ranges::find(newestFirst, key, &PriorSlot::key);
    if (found != newestFirst.end()) {
        newestFirst.splice(newestFirst.begin(), newestFirst, found);
    } else {
        newestFirst.emplace_front(std::make_shared<PriorSlot>())->key = key;
        newestFirst.resize(std::min(newestFirst.size(), mostSlots));
    }
    return newestFirst.front();
}

} // namespace

double NetworkPrior::agreement() const
{
    Matrix byClass(probe.cases.classCount(), probe.cases.size());
    std::ranges::copy(probe.network.mean, byClass.values().begin());
    const Matrix byCase = transposed(byClass);
    const Matrix deviations = centred(byCase, columnMeans(byCase));
    const double variance = dot(deviations.values(), deviations.values()) / double(byCase.values().size());
    // A network that says the same of every case is matched by a prior that is within a point of it.
    return std::max(0.0, 1 - meanError() * meanError() / std::max(variance, 1e-3));
}

double NetworkPrior::varianceRatio() const
{
    const double wanted = probe.network.averageVariance();
    return wanted > noVariance ? opinion.averageVariance() / wanted : std::nan("");
}

Result<std::shared_ptr<const NetworkPrior>> transformNetwork(const NetworkInputs &inputs,
                                                             const PriorSettings &settings, Seed seed,
                                                             const Task &task,
                                                             const NetworkListener &listener)
{
    HUNCH_CHECK(priorShape(inputs, settings));
    const auto slot = priorSlot(inputs.fingerprint().add(settings.fingerprint()).add(seed.value));
    std::unique_lock lock(slot->mutex, std::defer_lock);
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
        HUNCH_CHECK(task.proceed());
    if (!slot->prior) {
        HUNCH_TRY(NetworkPrior prior, makeNetworkPrior(inputs, settings, seed, task, listener));
        slot->prior = std::make_shared<const NetworkPrior>(std::move(prior));
    }
    return slot->prior;
}

Matrix weightPoints(std::span<const Weights> networks)
{
    Matrix points(int(networks.size()), networks.empty() ? 0 : int(networks.front().size()));
    for (int i = 0; i < points.rows(); ++i)
        std::ranges::copy(networks[i], points.row(i).begin());
    return points;
}

} // namespace hunch
