#pragma once

#include "ui/charts/scale.h"

#include <QRectF>

namespace hunch {

inline std::size_t pointCount(const Series &series)
{
    const bool needsY = series.mark != Mark::Letters;
    return needsY ? std::min(series.x.size(), series.y.size()) : series.x.size();
}

inline bool hasInterval(const Series &series)
{
    return series.low.size() >= pointCount(series) && series.high.size() >= pointCount(series);
}

/// Whether its values, and its `low` and `high`, run along the x axis.
inline bool isLying(const Series &series)
{
    return series.mark == Mark::LyingBars || series.mark == Mark::Intervals || series.mark == Mark::Ruler;
}

inline bool isBars(const Series &series)
{
    return series.mark == Mark::Bars || series.mark == Mark::LyingBars;
}

/// Points and intervals have them, as does a line of one point.
bool hasMarkers(const Series &series);
/// Of all the series that are points.
std::size_t totalPoints(const Figure &figure);
/// The lower and upper end of a bar in the terms of the axis's span, and within it.
std::pair<double, double> barEnds(const Series &series, std::size_t point, const Scale &along);

/// Whether it takes up a stretch of its axis, as a bar does.
inline bool isWide(const Series &series)
{
    return series.mark != Mark::Line && series.mark != Mark::Points;
}

/// Where a series stands across its axis, in that axis's units, beside others at the same places.
struct Lane {
    double offset = 0;
    double width = 0;
    /// The first place of any wide mark, and the least distance between two.
    double first = 0;
    double pitch = 1;
    /// Qt Charts has no letters. It makes an item of each point and bar, which is too slow for many, and its
    /// bars are evenly spaced and whole.
    bool byHand = false;
};

std::vector<Lane> lanesOf(const Figure &figure);

/// What the series need of an axis.
struct Extent {
    Span span;
    bool wholeNumbers = true;
    /// Lines and the sides of bars may touch the ends of an axis; points and the tops of bars need room.
    bool wantsRoom = false;
};

Extent extentOf(const Figure &figure, const std::vector<Lane> &lanes, Qt::Orientation direction);

} // namespace hunch
