#include "core/prior/review.h"

#include "core/prior/live_cloud.h"

#include <algorithm>

namespace hunch {

namespace {

Result<AlignmentScore> scoreAlignment(const Ensemble &ensemble, Alignment alignment, const Probe &probe,
                                      Seed seed, const Task &task)
{
    std::vector<Weights> networks = ensemble.networks;
    HUNCH_CHECK(alignTogether(ensemble.shape, alignment, networks, task));
    const Matrix points = weightPoints(networks);
    AlignmentScore score{.alignment = alignment, .mean = meanWeights(networks)};
    score.cloud.plane = principalComponents(points, 2);
    score.cloud.dots = score.cloud.plane.project(points);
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
    review.plane = live.turnedAsSeen(principalComponents(review.prior->points, 2));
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

Matrix amongPriorPoints(const NetworkPrior &prior, const std::vector<Weights> &draws)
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
            double distance = 0;
            for (std::size_t i = 0; i < draw.size(); ++i)
                distance += (draw[i] - cluster.gaussian.mean[i]) * (draw[i] - cluster.gaussian.mean[i]);
            if (distance < leastDistance) {
                leastDistance = distance;
                nearest = draw;
            }
        }
    }
    return weightPoints(placed);
}

} // namespace hunch
