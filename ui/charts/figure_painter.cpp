#include "ui/charts/figure_painter.h"

#include "ui/charts/chart_series.h"
#include "ui/charts/diagram_painter.h"
#include "ui/charts/lettering.h"
#include "ui/charts/mark_painter.h"
#include "ui/charts/series_names.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace hunch {

/// Qt Charts reads every label as HTML.
static QString labelMarkup(const QString &text, const char *side)
{
    const QString markup = text.toHtmlEscaped().replace('\n', "<br>");
    return text.contains('\n') ? QString("<div align=%1>%2</div>").arg(side, markup) : markup;
}

/// The kind of axis that takes ticks at any values, with any text: categories, percentages and logarithms.
class ChartAxis : public QCategoryAxis
{
public:
    ChartAxis()
    {
        setLabelsPosition(AxisLabelsPositionOnValue);
        setTruncateLabels(false);
        // Its grid has lines at the plot's edges too, which would be read as ticks.
        setGridLineVisible(false);
        setLabelsFont(Lettering(chartTextSize).font());
        setTitleFont(labelsFont());
    }

    void follow(const PlacedAxis &axis, const Theme &colours, bool withLine)
    {
        setLabelsColor(colours.muted);
        setTitleBrush(colours.muted);
        setLinePen(QPen(colours.border, 1));
        setLineVisible(withLine);
        // Setting labels takes most of a frame, and from one frame to the next they seldom change.
        if (std::exchange(m_shown, axis) == axis)
            return;
        for (const QString &label : categoriesLabels())
            remove(label);
        setReverse(orientation() == Qt::Vertical && axis.start < axis.end);
        setRange(axis.span.low, axis.span.high);
        setStartValue(axis.span.low - axis.span.length());
        setLabelsAngle(axis.turnedTicks ? -90 : 0);
        setTitleText(labelMarkup(axis.label.join('\n'), "center"));
        const char *side = orientation() == Qt::Vertical ? "right" : "center";
        // It drops a label that is the same as another.
        for (const Tick &tick : axis.ticks)
            append(QString("<!--%1-->").arg(count()) + labelMarkup(tick.text, side), axis.linear(tick.value));
        // It shows its title only beside labels that are as wide as an ellipsis.
        append(QString(4, QChar::Nbsp), axis.span.high + axis.span.length());
    }

private:
    PlacedAxis m_shown;
};

/// Qt Charts' axes and series, kept from one frame to the next.
class XyChart
{
public:
    XyChart()
    {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->setBackgroundVisible(false);
        // Its legend cuts names short where it should wrap.
        m_chart->legend()->hide();
        // Ample, or it would squeeze the axes into a share of it.
        m_chart->resize(1e5, 1e5);
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_chart->addAxis(m_x, Qt::AlignBottom);
        m_chart->addAxis(m_y, Qt::AlignLeft);
    }

    void paint(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
    {
        const bool lying = !figure.y.categories.empty();
        m_x->follow(layout.x, style.theme, !lying);
        m_y->follow(layout.y, style.theme, false);
        m_chart->setPlotArea(layout.plot);
        setChartSeries(*m_chart, figure, layout, style);
        // A chart that is never shown is not laid out by itself.
        m_chart->layout()->activate();
        painter.setRenderHint(QPainter::Antialiasing, style.forExport);
        if (!figure.heatMap)
            paintGrid(painter, layout, lying, style);
        paintItems(painter, true);
        painter.setRenderHint(QPainter::Antialiasing);
        paintMarks(painter, figure, layout, style);
        paintItems(painter, false);
    }

private:
    /// The axes' lines, or all else. Rendering the scene would halve points on the plot's edge.
    void paintItems(QPainter &painter, bool rules)
    {
        QStyleOptionGraphicsItem option;
        for (QGraphicsItem *item : m_scene.items(Qt::AscendingOrder)) {
            if (!item->isVisible() || (item->type() == QGraphicsLineItem::Type) != rules)
                continue;
            painter.save();
            // Qt Charts would fill a closed line with whatever brush was left.
            painter.setBrush(Qt::NoBrush);
            painter.setTransform(item->sceneTransform(), true);
            option.exposedRect = item->boundingRect();
            item->paint(&painter, &option);
            painter.restore();
        }
    }

    /// Across the direction in which values are read, and stronger at zero.
    static void paintGrid(QPainter &painter, const ChartLayout &layout, bool lying, const ChartStyle &style)
    {
        const QRectF &plot = layout.plot;
        const PlacedAxis &axis = lying ? layout.x : layout.y;
        const auto paintLine = [&](double value, const QColor &colour) {
            const double at = axis.place(value);
            const QLineF line =
                lying ? QLineF(at, plot.top(), at, plot.bottom()) : QLineF(plot.left(), at, plot.right(), at);
            painter.setPen(QPen(colour, 1));
            if (layout.shows(line.p1()))
                painter.drawLine(line);
        };
        for (const Tick &tick : axis.ticks)
            paintLine(tick.value, style.theme.hairline);
        if (!layout.lanes.empty() && !axis.ticks.empty())
            paintLine(0, style.theme.border);
    }

    QGraphicsScene m_scene;
    QChart *m_chart = new QChart;
    ChartAxis *m_x = new ChartAxis;
    ChartAxis *m_y = new ChartAxis;
};

void FigurePainter::paint(QPainter &painter, const Figure &figure, const ChartLayout &layout,
                          const ChartStyle &style)
{
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    const Lettering heading(chartTitleSize, QFont::DemiBold);
    for (int line = 0; line < layout.title.size(); ++line)
        heading.draw(painter, layout.title[line],
                     layout.area.topLeft() + QPointF(0, (line + 0.5) * chartTitleHeight), style.theme.text);
    if (figure.diagram)
        return paintDiagram(painter, *figure.diagram, layout, style);
    if (!m_chart)
        m_chart = std::make_shared<XyChart>();
    m_chart->paint(painter, figure, layout, style);
    paintNames(painter, figure, layout, style);
}

} // namespace hunch
