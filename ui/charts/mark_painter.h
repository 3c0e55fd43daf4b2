#pragma once

#include "ui/charts/chart_layout.h"

namespace hunch {

/// What Qt Charts lacks: heat maps, letters, whiskers, and the series whose lane is `byHand`.
void paintMarks(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

} // namespace hunch
