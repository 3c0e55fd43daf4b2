#include "ui/charts/marks.h"

#include <cmath>
#include <map>
#include <set>

namespace hunch {

/// The least distance between the places of wide marks that lie, or that stand.
static double leastGap(const Figure &figure, bool lying)
{
    if (!(lying ? figure.y : figure.x).categories.empty())
        return 1;
    std::set<double> places;
    for (const Series &series : figure.series) {
        if (!isWide(series) || isLying(series) != lying)
            continue;
        for (const double place : lying ? series.y : series.x) {
            if (std::isfinite(place))
                places.insert(place);
        }
    }
    Span gaps;
    for (auto place = places.begin(); places.size() > 1 && std::next(place) != places.end(); ++place)
        gaps.include(*std::next(place) - *place);
    return gaps.isEmpty() ? 1 : gaps.low;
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
    const double standingGap = leastGap(figure, false);
    const double lyingGap = leastGap(figure, true);
    std::vector<Lane> lanes;
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        const Series &series = figure.series[i];
        const bool apart =
            series.mark != Mark::Letters && !(isLying(series) ? figure.y : figure.x).categories.empty();
        const double room = (isLying(series) ? lyingGap : standingGap) * (apart ? 0.72 : 0.92);
        const int count = stepsAside(series) ? slotCounts[series.mark] : 1;
        lanes.push_back(isWide(series) ? Lane{room * ((slotOf[i] + 0.5) / count - 0.5), room / count}
                                       : Lane{});
    }
    return lanes;
}

Extent extentOf(const Figure &figure, const std::vector<Lane> &lanes, Qt::Orientation direction)
{
    const bool horizontal = direction == Qt::Horizontal;
    const Scale scale{.logarithmic = (horizontal ? figure.x : figure.y).logarithmic};
    Extent extent;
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
        if (!alongValues)
            continue;
        extent.wholeNumbers &= series.high.empty();
        for (const auto *ends : {&series.low, &series.high}) {
            for (const double value : *ends)
                extent.span.include(scale.linear(value));
        }
        if (series.low.empty() && (series.mark == Mark::Bars || series.mark == Mark::LyingBars))
            extent.span.include(scale.linear(0));
    }
    return extent;
}

} // namespace hunch
