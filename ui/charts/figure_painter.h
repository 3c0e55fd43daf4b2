#pragma once

#include "ui/charts/chart_layout.h"

#include <memory>

namespace hunch {

class XyChart;

/// The one renderer of figures, for the screen and for every export. Only for the window's thread.
/// A diagram must have been arranged().
class FigurePainter
{
public:
    void paint(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style);

private:
    std::shared_ptr<XyChart> m_chart;
};

} // namespace hunch
