#include "core/numerics/mixture.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/numerics/matrix.h"
#include "core/numerics/principal_components.h"

#include <algorithm>
#include <cmath>
#include <limits>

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
        const int centre = cluster == 0 ? random.below(int(points.rows())) : random.choose(distances);
        for (int i = 0; i < points.rows(); ++i) {
            if (const double distance = (points.row(i) - points.row(centre)).squaredNorm();
                distance < distances[i]) {
                distances[i] = distance;
                nearest[i] = cluster;
            }
        }
    }
    Matrix membership = Matrix::Zero(count, points.rows());
    for (int i = 0; i < points.rows(); ++i)
        membership(nearest[i], i) = 1;
    return membership;
}

/// Fits one Gaussian to the points as weighted by `membership`, which becomes the log of its share times its
/// density. The ridge counts as one more point, so a cluster cannot collapse.
bool refitCluster(const Matrix &points, Eigen::Ref<RowVector> membership, double ridge)
{
    const double size = membership.sum();
    const RowVector mean = membership * points / size;
    const Matrix deviations = points.rowwise() - mean;
    Matrix covariance = crossProduct((membership / size).cwiseSqrt().asDiagonal() * deviations);
    covariance.diagonal().array() += ridge / size;
    const std::optional<Cholesky> factor = Cholesky::of(covariance);
    if (!factor)
        return false;
    const double constant = std::log(size / double(points.rows())) - factor->logDeterminant() / 2;
    membership = constant - factor->whitened(deviations).rowwise().squaredNorm().array() / 2;
    return true;
}

/// Turns log densities into each point's shares, and gives the log-likelihood.
double normaliseMembership(Matrix &membership)
{
    const RowVector largest = membership.colwise().maxCoeff();
    membership = (membership.rowwise() - largest).array().exp();
    const RowVector sums = membership.colwise().sum();
    membership.array().rowwise() /= sums.array();
    return largest.sum() + sums.array().log().sum();
}

struct Clustering {
    std::vector<int> clusters;
    double bic = std::numeric_limits<double>::infinity();
};

/// Each point's likeliest cluster, renumbered by size. Empty if a cluster is too small.
std::vector<int> clustersBySize(const Matrix &membership)
{
    std::vector<int> clusters(membership.cols());
    std::vector<int> sizes(membership.rows());
    for (int i = 0; i < membership.cols(); ++i) {
        membership.col(i).maxCoeff(&clusters[i]);
        ++sizes[clusters[i]];
    }
    if (std::ranges::min(sizes) <
        std::max<double>(smallestClusterSize, smallestClusterShare * double(clusters.size())))
        return {};
    std::vector<int> order = indicesBelow(sizes.size());
    std::ranges::stable_sort(order, std::greater(), [&](int cluster) { return sizes[cluster]; });
    for (int &cluster : clusters)
        cluster = int(std::ranges::find(order, cluster) - order.begin());
    return clusters;
}

/// The clusters share the ridge, which would otherwise count against there being many.
Clustering clusterByEm(const Matrix &points, Matrix membership, double ridge, const Task &task)
{
    const int count = int(membership.rows());
    // Seeds that are drawn far apart favour strays. The other clusters go on without theirs.
    const auto withoutSmallest = [&] {
        int smallest = 0;
        membership.rowwise().sum().minCoeff(&smallest);
        membership.row(smallest) = membership.row(count - 1);
        return count > 2 ? clusterByEm(points, membership.topRows(count - 1), ridge, task) : Clustering();
    };
    double logLikelihood = -std::numeric_limits<double>::infinity();
    for (int round = 0; round < 40 && !task.stopRequested(); ++round) {
        if (membership.rowwise().sum().minCoeff() < 1)
            return withoutSmallest();
        for (int cluster = 0; cluster < count; ++cluster) {
            if (!refitCluster(points, membership.row(cluster), ridge / count))
                return {};
        }
        const double before = std::exchange(logLikelihood, normaliseMembership(membership));
        if (logLikelihood - before < 1e-3 * double(points.rows()))
            break;
    }
    Clustering result{.clusters = clustersBySize(membership)};
    if (result.clusters.empty())
        return withoutSmallest();
    const double parameters = double(count * (points.cols() + 1) * (points.cols() + 2)) / 2;
    result.bic = parameters * std::log(points.rows()) - 2 * logLikelihood;
    return result;
}

} // namespace

std::vector<float> drawFromMixture(const Mixture &mixture, Random &random)
{
    return mixture[random.choose(transformed(mixture, &MixtureComponent::share))].gaussian.draw(random);
}

std::vector<double> mixtureShares(const Matrix &likelihoods, const std::vector<double> &expected,
                                  double worth, int iterations)
{
    RowVector shares = asRow(expected);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const RowVector support = (shares * likelihoods.transpose()).cwiseInverse() * likelihoods;
        shares =
            (shares.cwiseProduct(support) + worth * asRow(expected)) / (double(likelihoods.rows()) + worth);
    }
    return valuesOf(shares);
}

Result<std::vector<int>> findClusters(const Matrix &points, int mostClusters, Seed seed, const Task &task)
{
    constexpr int startsForEachSize = 3;
    const PrincipalComponents components = principalComponents(points, clusteringDimensions);
    if (mostClusters < 2 || points.rows() < 2 * smallestClusterSize || components.totalVariance <= 0)
        return std::vector<int>(points.rows());
    const Matrix projected = components.project(points);
    const double ridge = components.totalVariance / double(points.cols());
    std::vector<Clustering> fits(1 + startsForEachSize * (mostClusters - 1));
    parallelFor(int(fits.size()), [&](int fit) {
        const int count = 1 + (fit + startsForEachSize - 1) / startsForEachSize;
        Random random(seed.child("clusters", fit));
        fits[fit] = clusterByEm(projected, seedClusters(projected, count, random), ridge, task);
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
        std::vector<int> members;
        for (int i = 0; i < points.rows(); ++i) {
            if (clusters[i] == cluster)
                members.push_back(i);
        }
        mixture[cluster] = {double(members.size()) / double(points.rows()),
                            fitGaussian(points(members, Eigen::all), mostDirections)};
    });
    return mixture;
}

} // namespace hunch
