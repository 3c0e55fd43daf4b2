#include "ui/charts/marks.h"

#include "core/figure/figure_style.h"

#include <array>
#include <map>
#include <set>

namespace hunch {

bool hasMarkers(const Series &series)
{
    if (series.mark == Mark::Line)
        return std::ranges::count_if(series.y, [](double y) { return std::isfinite(y); }) == 1;
    return series.mark == Mark::Points || series.mark == Mark::Intervals;
}

std::size_t totalPoints(const Figure &figure)
{
    std::size_t total = 0;
    for (const Series &series : figure.series)
        total += series.mark == Mark::Points ? pointCount(series) : 0;
    return total;
}

std::pair<double, double> barEnds(const Series &series, std::size_t point, const Scale &along)
{
    const auto shown = [&](double value) {
        return std::clamp(along.linear(value), along.span.low, along.span.high);
    };
    const double foot = shown(point < series.low.size() ? series.low[point] : 0);
    const double top = shown((isLying(series) ? series.x : series.y)[point]);
    return foot < top ? std::pair(foot, top) : std::pair(top, foot);
}

/// A lane with the first place and the pitch of the wide marks that lie, or that stand.
static Lane spacingOf(const Figure &figure, bool lying)
{
    std::set<double> places;
    for (const Series &series : figure.series) {
        if (isWide(series) && isLying(series) == lying)
            std::ranges::copy_if(lying ? series.y : series.x, std::inserter(places, places.end()),
                                 [](double place) { return std::isfinite(place); });
    }
    if (places.empty() || !(lying ? figure.y : figure.x).categories.empty())
        return {};
    Span gaps;
    for (auto place = places.begin(); std::next(place) != places.end(); ++place)
        gaps.include(*std::next(place) - *place);
    return {.first = *places.begin(), .pitch = gaps.isEmpty() ? 1 : gaps.low};
}

/// Bars with a `low` are stacked or floating, and letters are stacked, so they keep the whole width.
static bool stepsAside(const Series &series)
{
    return series.mark == Mark::Intervals || (isWide(series) && series.low.empty());
}

std::vector<Lane> lanesOf(const Figure &figure)
{
    std::map<std::pair<Mark, double>, int> takenAt;
    std::map<Mark, int> slotCounts;
    std::vector<int> slotOf(figure.series.size());
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        const Series &series = figure.series[i];
        if (!stepsAside(series))
            continue;
        std::vector<int *> taken;
        for (std::size_t point = 0; point < std::min(series.x.size(), series.y.size()); ++point) {
            if (std::isfinite(series.x[point]) && std::isfinite(series.y[point])) {
                taken.push_back(&takenAt[{series.mark, (isLying(series) ? series.y : series.x)[point]}]);
                slotOf[i] = std::max(slotOf[i], *taken.back());
            }
        }
        for (int *count : taken)
            *count = slotOf[i] + 1;
        slotCounts[series.mark] = std::max(slotCounts[series.mark], slotOf[i] + 1);
    }
    const std::array spacings{spacingOf(figure, false), spacingOf(figure, true)};
    std::vector<Lane> lanes(figure.series.size());
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        const Series &series = figure.series[i];
        if (!isWide(series))
            continue;
        const bool apart =
            series.mark != Mark::Letters && !(isLying(series) ? figure.y : figure.x).categories.empty();
        const int count = stepsAside(series) ? slotCounts[series.mark] : 1;
        Lane &lane = lanes[i] = spacings[isLying(series)];
        lane.width = lane.pitch * (apart ? 0.72 : 0.92) / count;
        lane.offset = lane.width * (slotOf[i] + 0.5 - count / 2.0);
    }
    return lanes;
}

Extent extentOf(const Figure &figure, const std::vector<Lane> &lanes, Qt::Orientation direction)
{
    const bool horizontal = direction == Qt::Horizontal;
    const Scale scale{.logarithmic = (horizontal ? figure.x : figure.y).logarithmic};
    Extent extent;
    const bool withBands = showsBands(figure);
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        const Series &series = figure.series[i];
        const bool alongValues = isLying(series) == horizontal;
        const Lane lane = alongValues ? Lane{} : lanes[i];
        for (const double value : horizontal ? series.x : series.y) {
            extent.span.include(scale.linear(value + lane.offset - lane.width / 2));
            extent.span.include(scale.linear(value + lane.offset + lane.width / 2));
            extent.wholeNumbers &= !std::isfinite(value) || value == std::floor(value);
        }
        extent.wantsRoom |= alongValues || series.mark == Mark::Points;
        if (!alongValues || (hasBand(series) && !withBands))
            continue;
        extent.wholeNumbers &= series.high.empty();
        for (const auto *ends : {&series.low, &series.high}) {
            for (const double value : *ends)
                extent.span.include(scale.linear(value));
        }
        if (series.low.empty() && isBars(series))
            extent.span.include(scale.linear(0));
    }
    return extent;
}

} // namespace hunch
