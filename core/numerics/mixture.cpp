#include "core/numerics/mixture.h"

#include "core/base/parallel.h"
#include "core/numerics/principal_components.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

constexpr int clusteringDimensions = 6;
/// A smaller cluster is a few strays, and no Gaussian can be estimated from it.
constexpr double smallestClusterShare = 0.04;
constexpr int smallestClusterSize = 15;

/// Each point's nearest of centres that are drawn far apart (k-means++), as clusters × points.
Matrix seedClusters(const Matrix &points, int count, Random &random)
{
    std::vector<double> distances(points.rows(), 1e300);
    std::vector<int> nearest(points.rows());
    for (int cluster = 0; cluster < count; ++cluster) {
        const int centre = cluster == 0 ? random.below(points.rows()) : random.choose(distances);
        const Matrix offsets = centred(points, points.row(centre));
        for (int i = 0; i < points.rows(); ++i) {
            if (const double distance = dot(offsets.row(i), offsets.row(i)); distance < distances[i]) {
                distances[i] = distance;
                nearest[i] = cluster;
            }
        }
    }
    Matrix membership(count, points.rows());
    for (int i = 0; i < points.rows(); ++i)
        membership(nearest[i], i) = 1;
    return membership;
}

/// Fits one Gaussian to the points as weighted by `membership`, which becomes the log of its share times its
/// density. The ridge counts as one more point, so a cluster cannot collapse.
bool refitCluster(const Matrix &points, std::span<double> membership, double ridge)
{
    const double size = std::reduce(membership.begin(), membership.end());
    if (size < 1)
        return false;
    std::vector<double> mean(points.columns());
    for (int i = 0; i < points.rows(); ++i)
        addScaled(mean, membership[i] / size, points.row(i));
    const Matrix deviations = centred(points, mean);
    Matrix weighted(points.rows(), points.columns());
    for (int i = 0; i < points.rows(); ++i)
        addScaled(weighted.row(i), std::sqrt(membership[i] / size), deviations.row(i));
    Matrix covariance = crossProduct(weighted);
    addScaled(covariance.values(), ridge / size, Matrix::identity(points.columns()).values());
    const std::optional<Cholesky> factor = Cholesky::of(covariance);
    if (!factor)
        return false;
    const Matrix standard = factor->whitened(deviations);
    const double constant = std::log(size / points.rows()) - factor->logDeterminant() / 2;
    for (int i = 0; i < points.rows(); ++i)
        membership[i] = constant - dot(standard.row(i), standard.row(i)) / 2;
    return true;
}

/// Turns log densities into each point's shares, and gives the log-likelihood.
double normaliseMembership(Matrix &membership)
{
    double logLikelihood = 0;
    for (int i = 0; i < membership.columns(); ++i) {
        double largest = membership(0, i);
        for (int cluster = 1; cluster < membership.rows(); ++cluster)
            largest = std::max(largest, membership(cluster, i));
        double sum = 0;
        for (int cluster = 0; cluster < membership.rows(); ++cluster)
            sum += membership(cluster, i) = std::exp(membership(cluster, i) - largest);
        for (int cluster = 0; cluster < membership.rows(); ++cluster)
            membership(cluster, i) /= sum;
        logLikelihood += largest + std::log(sum);
    }
    return logLikelihood;
}

struct Clustering {
    std::vector<int> clusters;
    double bic = std::numeric_limits<double>::infinity();
};

/// Each point's likeliest cluster, renumbered by size. Empty if a cluster is too small.
std::vector<int> clustersBySize(const Matrix &membership)
{
    const Matrix byPoint = transposed(membership);
    std::vector<int> clusters(byPoint.rows());
    std::vector<int> sizes(byPoint.columns());
    for (int i = 0; i < byPoint.rows(); ++i) {
        clusters[i] = int(std::ranges::max_element(byPoint.row(i)) - byPoint.row(i).begin());
        ++sizes[clusters[i]];
    }
    if (std::ranges::min(sizes) <
        std::max<double>(smallestClusterSize, smallestClusterShare * byPoint.rows()))
        return {};
    std::vector<int> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int cluster) { return sizes[cluster]; });
    for (int &cluster : clusters)
        cluster = int(std::ranges::find(order, cluster) - order.begin());
    return clusters;
}

Clustering clusterByEm(const Matrix &points, int count, double ridge, Seed seed, const Task &task)
{
    Random random(seed);
    Matrix membership = seedClusters(points, count, random);
    double logLikelihood = -std::numeric_limits<double>::infinity();
    for (int round = 0; round < 40 && !task.stopRequested(); ++round) {
        for (int cluster = 0; cluster < count; ++cluster) {
            if (!refitCluster(points, membership.row(cluster), ridge))
                return {};
        }
        const double before = std::exchange(logLikelihood, normaliseMembership(membership));
        if (logLikelihood - before < 1e-3 * points.rows())
            break;
    }
    Clustering result{.clusters = clustersBySize(membership)};
    const double parameters = count * (points.columns() + 1.0) * (points.columns() + 2) / 2;
    if (!result.clusters.empty())
        result.bic = parameters * std::log(points.rows()) - 2 * logLikelihood;
    return result;
}

} // namespace

std::vector<float> drawFromMixture(const Mixture &mixture, Random &random)
{
    std::vector<double> shares;
    shares.reserve(mixture.size());
    for (const MixtureComponent &component : mixture)
        shares.push_back(component.share);
    return mixture[random.choose(shares)].gaussian.draw(random);
}

Result<std::vector<int>> findClusters(const Matrix &points, int mostClusters, Seed seed, const Task &task)
{
    constexpr int startsForEachSize = 3;
    const PrincipalComponents components = principalComponents(points, clusteringDimensions);
    if (mostClusters < 2 || points.rows() < 2 * smallestClusterSize || components.totalVariance <= 0)
        return std::vector<int>(points.rows());
    const Matrix projected = components.project(points);
    const double ridge = components.totalVariance / points.columns();
    std::vector<Clustering> fits(1 + startsForEachSize * (mostClusters - 1));
    parallelFor(int(fits.size()), [&](int fit) {
        const int count = 1 + (fit + startsForEachSize - 1) / startsForEachSize;
        fits[fit] = clusterByEm(projected, count, ridge, seed.child("clusters", fit), task);
    });
    HUNCH_CHECK(task.proceed());
    std::vector<int> best = std::move(std::ranges::min_element(fits, {}, &Clustering::bic)->clusters);
    best.resize(points.rows());
    return best;
}

Mixture fitMixture(const Matrix &points, const std::vector<int> &clusters, int mostDirections)
{
    Mixture mixture(std::ranges::max(clusters) + 1);
    parallelFor(int(mixture.size()), [&](int cluster) {
        Matrix members(int(std::ranges::count(clusters, cluster)), points.columns());
        for (int i = 0, member = 0; i < points.rows(); ++i) {
            if (clusters[i] == cluster)
                std::ranges::copy(points.row(i), members.row(member++).begin());
        }
        mixture[cluster] = {double(members.rows()) / points.rows(), fitGaussian(members, mostDirections)};
    });
    return mixture;
}

} // namespace hunch
