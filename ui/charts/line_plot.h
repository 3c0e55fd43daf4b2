#pragma once

#include "ui/charts/chart_layout.h"

#include <memory>

namespace hunch {

/// Draws a figure's lines and bands with Qt Charts, and keeps its series from one frame to the next.
/// Only for the window's thread.
class LinePlot
{
public:
    LinePlot();
    ~LinePlot();

    void paint(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

private:
    class Chart;

    std::unique_ptr<Chart> m_chart;
};

} // namespace hunch
