#include "core/workflow/prior/weight_space_figures.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hunch {

namespace {

/// Vermilion is kept for the posterior.
Hue clusterHue(int cluster)
{
    return hueAt(cluster == 0 ? 0 : cluster + 1);
}

Series dotsOf(const Matrix &dots, Hue hue, std::string name = {})
{
    Series series{.name = std::move(name), .mark = Mark::Points, .hue = hue};
    for (int i = 0; i < dots.rows(); ++i) {
        series.x.push_back(dots(i, 0));
        series.y.push_back(dots(i, 1));
    }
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
    PrincipalComponents plane{.mean = std::vector<double>(weights), .axes = Matrix(2, weights)};
    plane.axes(0, axes.first) = plane.axes(1, axes.second) = 1;
    return plane;
}

/// The covariance of the Gaussian's shadow on the plane.
Matrix covarianceInPlane(const Gaussian &gaussian, const PrincipalComponents &plane)
{
    Matrix byCoordinate(2, gaussian.coordinateCount());
    std::vector<float> pulled(gaussian.coordinateCount());
    for (int axis = 0; axis < 2; ++axis) {
        gaussian.pullBack(std::vector<float>(plane.axes.row(axis).begin(), plane.axes.row(axis).end()),
                          pulled);
        std::ranges::copy(pulled, byCoordinate.row(axis).begin());
    }
    return crossProduct(transposed(byCoordinate));
}

/// Holds 95% of the Gaussian's shadow.
Series ellipseAround(const Series &centre, const Matrix &covariance)
{
    constexpr int corners = 48;
    const Eigensystem system = symmetricEigensystem(covariance);
    const auto radius = [&](int axis) {
        return std::sqrt(-2 * std::log(0.05) * std::max(system.values[axis], 0.0));
    };
    Series ellipse{.hue = centre.hue};
    for (int corner = 0; corner <= corners; ++corner) {
        const double along = radius(0) * std::cos(2 * std::numbers::pi * corner / corners);
        const double across = radius(1) * std::sin(2 * std::numbers::pi * corner / corners);
        ellipse.x.push_back(centre.x.front() + along * system.vectors(0, 0) + across * system.vectors(1, 0));
        ellipse.y.push_back(centre.y.front() + along * system.vectors(0, 1) + across * system.vectors(1, 1));
    }
    return ellipse;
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
        Series centre = dotsOf(plane.project(weightPoints({&gaussian.mean, 1})), clusterHue(cluster));
        figure.series[2 * count + cluster] = ellipseAround(centre, covarianceInPlane(gaussian, plane));
        centre.hue = Hue::Ink;
        centre.labels = {fmt::format("Centre of cluster {}", cluster + 1)};
        figure.series[count + cluster] = std::move(centre);
    }
    const Matrix dots = plane.project(prior.points);
    for (int i = 0; i < dots.rows(); ++i) {
        Series &series = figure.series[prior.clusters[i]];
        series.x.push_back(dots(i, 0));
        series.y.push_back(dots(i, 1));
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
    figure.series = {dotsOf(cloud.dots, Hue::Blue, counted(cloud.dots.rows(), "network"))};
    // By the spread, which soon settles, and not by the furthest dot, which would jolt the scale.
    setSymmetricRange(figure.x, 4 * std::sqrt(cloud.plane.variances[0]));
    setSymmetricRange(figure.y, 4 * std::sqrt(cloud.plane.variances[1]));
    return figure;
}

Figure weightSpaceFigure(const PriorReview &review, const WeightAxes &axes, const Matrix &posterior)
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
    if (posterior.rows() > 0)
        figure.series.push_back(dotsOf(plane.project(posterior), Hue::Vermilion, "After training"));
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
    std::string title(alignmentNames[int(alignment)]);
    title.front() = char(title.front() - 'a' + 'A');
    return title;
}

} // namespace hunch
