#include "ui/charts/figure_painter.h"

#include "ui/charts/diagram_painter.h"
#include "ui/charts/lettering.h"
#include "ui/charts/mark_painter.h"
#include "ui/charts/series_names.h"

#include <QPainter>

namespace hunch {

/// Grid lines run across the direction in which values are read, and the one at zero is stronger.
static void paintGrid(QPainter &painter, const Figure &figure, const ChartLayout &layout,
                      const ChartStyle &style)
{
    const QRectF &plot = layout.plot;
    const bool upright = !figure.y.categories.empty();
    const auto rule = [&](double place, const QColor &colour) {
        const double sharp = style.forExport ? place : std::floor(place) + 0.5;
        painter.setPen(QPen(colour, 1));
        painter.drawLine(upright ? QLineF(sharp, plot.top(), sharp, plot.bottom())
                                 : QLineF(plot.left(), sharp, plot.right(), sharp));
    };
    for (const Tick &tick : upright ? layout.xTicks : layout.yTicks)
        rule((upright ? layout.x : layout.y).place(tick.value),
             tick.value == 0 ? style.theme.border : style.theme.hairline);
    if (upright)
        return;
    rule(plot.bottom(), style.theme.border);
    for (const Tick &tick : layout.xTicks) {
        const double place = layout.x.place(tick.value);
        painter.drawLine(QLineF(place, plot.bottom(), place, plot.bottom() + 3));
    }
}

static void paintAxisText(QPainter &painter, const ChartLayout &layout, const QColor &colour)
{
    const Lettering lettering(chartTextSize);
    const QRectF &plot = layout.plot;
    const auto drawTurned = [&](const QString &text, QPointF anchor, double angle, Qt::AlignmentFlag side) {
        painter.save();
        painter.translate(anchor);
        painter.rotate(angle);
        lettering.draw(painter, text, {}, colour, side);
        painter.restore();
    };
    // Centred on the plot, as far as the whole area allows.
    const auto centred = [&](const QString &text, double middle, double from, double to) {
        const double half = lettering.width(text) / 2;
        return std::max(from + half, std::min(middle, to - half));
    };
    for (const Tick &tick : layout.yTicks)
        lettering.draw(painter, tick.text, {plot.left() - 6, layout.y.place(tick.value)}, colour,
                       Qt::AlignRight);
    const auto drawAcross = [&](const QStringList &lines, double middle, double top) {
        for (int i = 0; i < lines.size(); ++i) {
            const QPointF anchor(centred(lines[i], middle, layout.area.left(), layout.area.right()),
                                 top + (i + 0.5) * chartLineHeight);
            lettering.draw(painter, lines[i], anchor, colour, Qt::AlignHCenter);
        }
    };
    for (const Tick &tick : layout.xTicks) {
        if (layout.slantedTicks)
            drawTurned(tick.text, {layout.x.place(tick.value) + 2, plot.bottom() + 9}, -45, Qt::AlignRight);
        else
            drawAcross(tick.text.split('\n'), layout.x.place(tick.value), plot.bottom() + 5);
    }
    drawAcross(layout.xLabel, plot.center().x(),
               layout.area.bottom() - double(layout.xLabel.size()) * chartLineHeight);
    double across = layout.area.left() + chartLineHeight / 2 - 1;
    for (const QString &line : layout.yLabel) {
        drawTurned(line, {across, centred(line, plot.center().y(), layout.area.top(), layout.area.bottom())},
                   -90, Qt::AlignHCenter);
        across += chartLineHeight;
    }
}

void FigurePainter::paint(QPainter &painter, const Figure &figure, const ChartLayout &layout,
                          const ChartStyle &style)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const Lettering heading(chartTitleSize, QFont::DemiBold);
    for (int line = 0; line < layout.title.size(); ++line)
        heading.draw(painter, layout.title[line],
                     layout.area.topLeft() + QPointF(0, (line + 0.5) * chartTitleHeight), style.theme.text);
    if (figure.diagram) {
        paintDiagram(painter, *figure.diagram, layout, style);
        return;
    }
    if (figure.heatMap) {
        paintHeatMap(painter, figure, layout, style);
    } else {
        paintGrid(painter, figure, layout, style);
        paintBars(painter, figure, layout, style);
        m_lines.paint(painter, figure, layout, style);
        paintPoints(painter, figure, layout, style);
    }
    paintAxisText(painter, layout, style.theme.muted);
    paintNames(painter, figure, layout, style);
}

} // namespace hunch
