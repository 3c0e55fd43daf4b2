#pragma once

#include "ui/charts/chart_layout.h"

class QChart;

namespace hunch {

/// Gives a chart the figure's lines, bands, bars and points, all but those whose lane is `byHand`. The
/// chart's first two axes are x and y. It keeps the series that it had, where they are of the right kind.
void setChartSeries(QChart &chart, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

} // namespace hunch
