#include "core/workflow/prior/weight_space_figures.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Vermilion is kept for the posterior.
Hue clusterHue(int cluster)
{
    return cluster == 0 ? Hue::Blue : Hue(int(Hue::Green) + (cluster - 1) % (int(Hue::Grey) - 1));
}

Series dotsOf(PlanePoints dots, Hue hue, std::string name = {}, Mark mark = Mark::Points)
{
    Series series{.name = std::move(name), .mark = mark, .hue = hue};
    series.x = std::move(dots.x);
    series.y = std::move(dots.y);
    return series;
}

Figure principalPlaneFigure(const PrincipalComponents &plane)
{
    const auto share = [&](int axis) {
        return formatPercent(plane.totalVariance > 0 ? plane.variances[axis] / plane.totalVariance : 0, 0);
    };
    return {.title = "Weight space: a dot for each network",
            .x = {.label = fmt::format("First principal component ({})", share(0))},
            .y = {.label = fmt::format("Second ({})", share(1))}};
}

PrincipalComponents planeOfWeights(int weights, std::pair<int, int> axes)
{
    PrincipalComponents plane{std::vector<double>(weights), std::vector<double>(2UL * weights), {0, 0}};
    plane.axes[axes.first] = plane.axes[weights + axes.second] = 1;
    return plane;
}

void addClusters(Figure &figure, const NetworkPrior &prior, const PrincipalComponents &plane)
{
    const int count = int(prior.mixture.size());
    figure.series.resize(std::size_t(3) * count);
    for (int cluster = 0; cluster < count; ++cluster) {
        const auto &[share, gaussian] = prior.mixture[cluster];
        const std::string name =
            count == 1 ? "Prior" : fmt::format("Cluster {} ({})", cluster + 1, formatPercent(share, 0));
        figure.series[cluster] = dotsOf({}, clusterHue(cluster), name);
        Series centre = dotsOf(shadowsOf({&gaussian.mean, 1}, plane), clusterHue(cluster));
        figure.series[2 * count + cluster] = dotsOf(outlineOf(gaussian, plane), centre.hue, {}, Mark::Line);
        centre.hue = Hue::Ink;
        centre.labels = {fmt::format("Centre of cluster {}", cluster + 1)};
        figure.series[count + cluster] = std::move(centre);
    }
    const PlanePoints dots = shadowsOf(prior.aligned, plane);
    for (int i = 0; i < std::ssize(dots.x); ++i) {
        Series &series = figure.series[prior.clusters[i]];
        series.x.push_back(dots.x[i]);
        series.y.push_back(dots.y[i]);
        series.labels.push_back(fmt::format("Network {}", i + 1));
    }
}

void setSymmetricRange(Axis &axis, double reach)
{
    axis.maximum = reach > 0 ? reach : 1;
    axis.minimum = -*axis.maximum;
}

} // namespace

std::vector<std::string> weightNames(const PriorReview &review)
{
    const MlpShape &shape = review.shape();
    std::vector<std::string> names;
    std::vector<std::string> sources = review.inputs.inputNames();
    for (int index = 0; index <= shape.hiddenLayerCount(); ++index) {
        std::vector<std::string> units(shape.layers()[index].units);
        const std::string layer = shape.hiddenLayerCount() > 1 ? fmt::format(" of layer {}", index + 1) : "";
        for (std::size_t unit = 0; unit < units.size(); ++unit) {
            units[unit] = index == shape.hiddenLayerCount() ? "output " + review.classLabels[unit]
                                                            : fmt::format("unit {}{}", unit + 1, layer);
        }
        sources.emplace_back("Bias");
        for (const std::string &source : sources) {
            for (const std::string &unit : units)
                names.push_back(fmt::format("{} → {}", source, unit));
        }
        sources = std::move(units);
    }
    return names;
}

Figure liveWeightSpaceFigure(const WeightCloud &cloud)
{
    Figure figure = principalPlaneFigure(cloud.plane);
    figure.series = {dotsOf(cloud.dots, Hue::Blue, counted(std::ssize(cloud.dots.x), "network"))};
    // By the spread, which soon settles, and not by the furthest dot, which would jolt the scale.
    setSymmetricRange(figure.x, 4 * std::sqrt(cloud.plane.variances[0]));
    setSymmetricRange(figure.y, 4 * std::sqrt(cloud.plane.variances[1]));
    return figure;
}

PriorReplay PriorReplay::of(const NetworkPrior &prior)
{
    const WeightCloud trained = cloudOf(prior.ensemble.networks);
    return {trained, shadowsOf(prior.aligned, trained.plane)};
}

std::string PriorReplay::describe(int step) const
{
    const int count = stepCount() / 2;
    return fmt::format("{} {} of {}", step < count ? "Trained" : "Aligned", step % count + 1, count);
}

Figure PriorReplay::figureAt(int step) const
{
    const int count = stepCount() / 2;
    const auto between = [](const PlanePoints &dots, int first, int end) {
        return PlanePoints{{dots.x.begin() + first, dots.x.begin() + end},
                           {dots.y.begin() + first, dots.y.begin() + end}};
    };
    const auto reach = [](const std::vector<double> &one, const std::vector<double> &other) {
        return std::max({std::ranges::max(one), -std::ranges::min(one), std::ranges::max(other),
                         -std::ranges::min(other)});
    };
    const int alignedCount = std::max(step + 1 - count, 0);
    Figure figure = principalPlaneFigure(trained.plane);
    figure.series = {
        dotsOf(between(trained.dots, alignedCount, std::min(step + 1, count)), Hue::Grey, "As trained"),
        dotsOf(between(aligned, 0, alignedCount), Hue::Blue, "Aligned")};
    setSymmetricRange(figure.x, reach(trained.dots.x, aligned.x));
    setSymmetricRange(figure.y, reach(trained.dots.y, aligned.y));
    return figure;
}

Figure weightSpaceFigure(const PriorReview &review, const WeightAxes &axes,
                         const std::vector<Weights> &posterior)
{
    Figure figure = principalPlaneFigure(review.plane);
    const PrincipalComponents plane =
        axes ? planeOfWeights(review.shape().weightCount(), *axes) : review.plane;
    if (axes) {
        const std::vector<std::string> names = weightNames(review);
        figure.x.label = names[axes->first];
        figure.y.label = names[axes->second];
    }
    addClusters(figure, *review.prior, plane);
    if (!posterior.empty())
        figure.series.push_back(dotsOf(shadowsOf(posterior, plane), Hue::Vermilion, "After training"));
    return figure;
}

std::optional<PriorPart> priorPartAt(const PriorReview &review, int series, int point)
{
    const int count = int(review.prior->mixture.size());
    if (series >= count)
        return series < 3 * count ? std::optional(PriorPart{true, series % count}) : std::nullopt;
    for (int i = 0; i < std::ssize(review.prior->clusters); ++i) {
        if (review.prior->clusters[i] == series && point-- == 0)
            return PriorPart{false, i};
    }
    return std::nullopt;
}

Figure alignmentCloudFigure(const PriorReview &review, const AlignmentScore &score)
{
    // A few strays may fall outside, or they would shrink every cloud.
    double reach = 0;
    for (const AlignmentScore &each : review.alignments)
        reach = std::max(reach, 3 * std::sqrt(each.cloud.plane.variances[0]));
    const bool seeksNearestForm =
        score.alignment != Alignment::Naive && score.alignment != Alignment::Canonical;
    Figure figure = principalPlaneFigure(score.cloud.plane);
    figure.title = alignmentTitle(score.alignment);
    figure.caption = fmt::format("Error {}, variance {}", formatDecimals(score.error, 2),
                                 formatDecimals(score.averageVariance, 3));
    figure.series = {dotsOf(score.cloud.dots, seeksNearestForm ? Hue::Blue : Hue::Grey)};
    setSymmetricRange(figure.x, reach);
    setSymmetricRange(figure.y, reach);
    return figure;
}

std::string alignmentTitle(Alignment alignment)
{
    return asOpening(std::string(alignmentNames[int(alignment)]));
}

} // namespace hunch
