#pragma once

#include "ui/charts/chart_layout.h"

namespace hunch {

// Qt Charts makes an item of each point and bar, which takes longer than a frame for thousands.

/// Bars and letters, which go under the lines.
void paintBars(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

/// Points and intervals, which go over them.
void paintPoints(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

void paintHeatMap(QPainter &painter, const Figure &figure, const ChartLayout &layout,
                  const ChartStyle &style);

} // namespace hunch
