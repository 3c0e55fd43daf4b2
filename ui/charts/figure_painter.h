#pragma once

#include "ui/charts/line_plot.h"

namespace hunch {

/// The one renderer of figures, for the screen and for every export. Only for the window's thread.
/// A diagram must have been arranged().
class FigurePainter
{
public:
    void paint(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

private:
    LinePlot m_lines;
};

} // namespace hunch
