#pragma once

#include "ui/charts/chart_layout.h"

namespace hunch {

/// The width that names need at the ends of their lines, or 0 where a legend serves better: when lines end
/// in one point or far apart, or their names do not fit.
double roomForEndLabels(const Figure &figure, const ChartStyle &style, const Scale &x, QSizeF size);

/// Moves names apart as little as it can.
void layOutEndLabels(ChartLayout &layout, const Figure &figure, const ChartStyle &style);

/// Puts the legend above the plot, and gives its height.
double layOutLegend(ChartLayout &layout, const Figure &figure, const ChartStyle &style,
                    bool linesAreLabelled);

void paintNames(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

/// The width of a legend beside a square plot, or 0 if it goes above.
double roomForSideLegend(const Figure &figure, const ChartStyle &style, QSizeF size);
void layOutSideLegend(ChartLayout &layout, const Figure &figure, const ChartStyle &style);

} // namespace hunch
