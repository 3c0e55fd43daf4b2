#pragma once

#include "ui/charts/chart_layout.h"

namespace hunch {

/// A point of a series. A heat map's cells, row by row, and a diagram's boxes count as series 0.
struct PointIndex {
    int series = 0;
    int point = 0;

    bool operator==(const PointIndex &) const = default;
};

/// How many points each series has, in the sense of PointIndex.
std::vector<int> pointCounts(const Figure &figure);

/// The bar, cell or box under the pointer, or the nearest point within reach.
std::optional<PointIndex> pointNear(const Figure &figure, const ChartLayout &layout, QPointF pointer);

/// The outline of a bar, cell or box; for a point, an empty rectangle at its place.
QRectF outlineOf(const Figure &figure, const ChartLayout &layout, PointIndex index);

/// Its name and values, as plain lines.
QString hoverText(const Figure &figure, PointIndex index);

} // namespace hunch
