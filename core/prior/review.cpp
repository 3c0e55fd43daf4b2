#include "core/prior/review.h"

#include "core/numerics/matrix.h"
#include "core/prior/live_cloud.h"

#include <algorithm>
#include <numbers>

namespace hunch {

namespace {

Result<AlignmentScore> scoreAlignment(const Ensemble &ensemble, Alignment alignment, const Probe &probe,
                                      Seed seed, const Task &task)
{
    std::vector<Weights> networks = ensemble.networks;
    HUNCH_CHECK(alignTogether(ensemble.shape, alignment, networks, task));
    const Matrix points = weightPoints(networks);
    AlignmentScore score{.alignment = alignment, .cloud = cloudOf(networks), .mean = meanWeights(networks)};
    score.error = rootMeanSquareDistance(outputsOf(ensemble.shape, score.mean, probe.cases), probe.stated);
    const Mixture single = fitMixture(points, std::vector<int>(networks.size()), mostPriorDirections);
    score.averageVariance = opinionOf(single, ensemble.shape, probe.cases, seed, task).averageVariance();
    HUNCH_CHECK(task.proceed());
    return score;
}

Result<Ensemble> independentEnsemble(PriorReview &review, Seed seed, const Task &task)
{
    if (!review.settings.sharedStart)
        return review.prior->ensemble;
    PriorSettings settings = review.settings;
    settings.sharedStart = false;
    // Enough to tell the alignments apart; they are no part of the prior, and each costs four of its
    // networks.
    settings.networks = std::min(settings.networks, 200);
    HUNCH_TRY(const BlockSource source, BlockSource::make(review.inputs, task.quiet()));
    HUNCH_TRY(Ensemble ensemble, trainEnsemble(source, settings, seed, task));
    review.gradients += ensemble.gradients;
    return ensemble;
}

} // namespace

PlanePoints shadowsOf(std::span<const Weights> networks, const PrincipalComponents &plane)
{
    const Matrix dots = networks.empty() ? Matrix(0, 2) : plane.project(weightPoints(networks));
    return {valuesOf(dots.col(0)), valuesOf(dots.col(1))};
}

WeightCloud cloudOf(std::span<const Weights> networks)
{
    const PrincipalComponents plane = principalComponents(weightPoints(networks), 2);
    return {plane, shadowsOf(networks, plane)};
}

PlanePoints outlineOf(const Gaussian &gaussian, const PrincipalComponents &plane)
{
    constexpr int corners = 48;
    std::vector<Weights> pulled(2, Weights(gaussian.coordinateCount()));
    for (int axis = 0; axis < 2; ++axis)
        gaussian.pullBack(Weights(plane.axis(axis).begin(), plane.axis(axis).end()), pulled[axis]);
    const auto [variances, axes] = symmetricEigensystem(crossProduct(weightPoints(pulled).transpose()));
    const RowVector radii = (-2 * std::log(0.05) * variances.cwiseMax(0)).cwiseSqrt();
    const Matrix centre = plane.project(weightPoints({&gaussian.mean, 1}));
    Matrix outline(corners + 1, 2);
    for (int corner = 0; corner <= corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        outline.row(corner) =
            centre + radii[0] * std::cos(angle) * axes.row(0) + radii[1] * std::sin(angle) * axes.row(1);
    }
    return {valuesOf(outline.col(0)), valuesOf(outline.col(1))};
}

Result<PriorReview> reviewPrior(std::shared_ptr<const Network> network, const Schema &schema,
                                const PriorSettings &settings, const std::vector<Alignment> &alignments,
                                Seed seed, const Task &task, const ReviewWatch &watch)
{
    PriorReview review{
        .settings = settings, .classLabels = schema.classLabels, .positiveClass = schema.positive};
    HUNCH_TRY(review.inputs, NetworkInputs::bind(std::move(network), schema));
    HUNCH_TRY(MlpShape shape, priorShape(review.inputs, settings));
    LiveCloud live(std::move(shape), settings.alignment, watch.onCloud);
    HUNCH_TRY(review.prior,
              transformNetwork(review.inputs, settings, seed, task, std::bind_front(&LiveCloud::add, &live)));
    review.plane = live.turnedAsSeen(principalComponents(weightPoints(review.prior->aligned), 2));
    review.gradients = review.prior->ensemble.gradients;
    const auto tell = [&] {
        if (watch.onReview)
            watch.onReview(review);
    };
    tell();
    if (alignments.empty())
        return review;

    HUNCH_TRY(const Ensemble ensemble, independentEnsemble(review, seed, task));
    for (const Alignment alignment : alignments) {
        task.report("Comparing alignments", std::ssize(review.alignments), std::ssize(alignments));
        HUNCH_TRY(AlignmentScore score, scoreAlignment(ensemble, alignment, review.prior->probe, seed, task));
        review.alignments.push_back(std::move(score));
        tell();
    }
    return review;
}

std::vector<Weights> amongPriorPoints(const NetworkPrior &prior, const std::vector<Weights> &draws)
{
    const MlpShape &shape = prior.ensemble.shape;
    std::vector<Weights> placed;
    for (Weights draw : draws) {
        const auto others = draw.begin() + shape.layers().front().bias(0);
        draw.erase(others, others + (std::ssize(draw) - shape.weightCount()));
        Weights &nearest = placed.emplace_back(draw);
        double leastDistance = std::numeric_limits<double>::infinity();
        for (const MixtureComponent &cluster : prior.mixture) {
            alignTo(shape, Alignment::Matching, cluster.gaussian.mean, draw);
            const double distance = (asRow(draw) - asRow(cluster.gaussian.mean)).squaredNorm();
            if (distance < leastDistance) {
                leastDistance = distance;
                nearest = draw;
            }
        }
    }
    return placed;
}

} // namespace hunch
