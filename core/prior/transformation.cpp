#include "core/prior/transformation.h"

#include "core/numerics/matrix.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Below this, a network counts as sure of everything.
constexpr double noVariance = 1e-9;

/// Networks in different clusters may pair their units differently, so each is aligned again to its own.
Result<> alignAndCluster(NetworkPrior &prior, const PriorSettings &settings, Seed seed, const Task &task)
{
    const MlpShape &shape = prior.ensemble.shape;
    std::vector<Weights> &networks = prior.aligned = prior.ensemble.networks;
    HUNCH_CHECK(alignTogether(shape, settings.alignment, networks, task));
    HUNCH_TRY(prior.clusters, findClusters(weightPoints(networks), settings.mostClusters, seed, task));
    return alignWithinClusters(shape, settings.alignment, prior.clusters, networks, task);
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
    prior.mixture = fitMixture(weightPoints(prior.aligned), prior.clusters, mostPriorDirections);
    HUNCH_TRY(prior.probe, makeProbe(source, seed, task));
    prior.opinion = opinionOf(prior.mixture, prior.ensemble.shape, prior.probe.cases, seed, task);
    if (settings.calibrate)
        calibrateSpread(prior, seed, task);
    HUNCH_CHECK(task.proceed());
    return prior;
}

} // namespace

double NetworkPrior::agreement() const
{
    const auto byCase =
        Eigen::MatrixXd::Map(probe.network.mean.data(), probe.cases.size(), probe.cases.classCount());
    const double variance = centred(byCase).squaredNorm() / double(byCase.size());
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
    return task.once<NetworkPrior>(inputs.fingerprint().add(settings.fingerprint()).add(seed.value),
                                   [&] { return makeNetworkPrior(inputs, settings, seed, task, listener); });
}

Matrix weightPoints(std::span<const Weights> networks)
{
    Matrix points(int(networks.size()), networks.empty() ? 0 : int(networks.front().size()));
    for (int i = 0; i < points.rows(); ++i)
        points.row(i) = asRow(networks[i]).cast<double>();
    return points;
}

} // namespace hunch
