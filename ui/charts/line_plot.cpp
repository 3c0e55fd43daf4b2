#include "ui/charts/line_plot.h"

#include "ui/charts/polyline.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QValueAxis>

namespace hunch {

/// Its axes run over the drawing's own coordinates, so new data or a zoom is one replace() a series.
class LinePlot::Chart
{
public:
    Chart()
    {
        m_scene.setItemIndexMethod(QGraphicsScene::NoIndex);
        m_scene.addItem(m_chart);
        m_chart->setBackgroundVisible(false);
        m_chart->legend()->hide();
        m_chart->setMargins({});
        m_chart->layout()->setContentsMargins(0, 0, 0, 0);
        m_chart->addAxis(m_across, Qt::AlignBottom);
        m_chart->addAxis(m_up, Qt::AlignLeft);
        m_across->hide();
        m_up->hide();
    }

    void begin(const QRectF &area)
    {
        m_linesUsed = m_bandsUsed = 0;
        if (std::exchange(m_area, area) == area)
            return;
        m_across->setRange(area.left(), area.right());
        m_up->setRange(-area.bottom(), -area.top());
        m_chart->setGeometry(area);
        // A chart that is never shown is not laid out by itself.
        m_chart->layout()->activate();
    }

    void addLine(const QPolygonF &points, const QPen &pen)
    {
        if (m_linesUsed == m_lines.size())
            m_lines.push_back(adopt(new QLineSeries));
        QLineSeries *line = m_lines[m_linesUsed++];
        line->setPen(pen);
        line->replace(upright(points));
    }

    void addBand(const QPolygonF &low, const QPolygonF &high, const QColor &fill)
    {
        if (m_bandsUsed == m_bands.size()) {
            auto *band = new QAreaSeries;
            band->setUpperSeries(new QLineSeries(band));
            band->setLowerSeries(new QLineSeries(band));
            m_bands.push_back(adopt(band));
            band->setPen(Qt::NoPen);
        }
        QAreaSeries *band = m_bands[m_bandsUsed++];
        band->setBrush(fill);
        band->lowerSeries()->replace(upright(low));
        band->upperSeries()->replace(upright(high));
    }

    void render(QPainter &painter)
    {
        for (; m_lines.size() > m_linesUsed; m_lines.pop_back())
            discard(m_lines.back());
        for (; m_bands.size() > m_bandsUsed; m_bands.pop_back())
            discard(m_bands.back());
        m_scene.render(&painter, m_area, m_chart->mapRectToScene(m_chart->plotArea()), Qt::IgnoreAspectRatio);
    }

private:
    static QList<QPointF> upright(QPolygonF points)
    {
        for (QPointF &point : points)
            point.ry() = -point.y();
        return points;
    }

    template <typename Kind>
    Kind *adopt(Kind *series)
    {
        m_chart->addSeries(series);
        series->attachAxis(m_across);
        series->attachAxis(m_up);
        return series;
    }

    void discard(QAbstractSeries *series)
    {
        m_chart->removeSeries(series);
        delete series;
    }

    QGraphicsScene m_scene;
    QChart *m_chart = new QChart;
    QValueAxis *m_across = new QValueAxis;
    QValueAxis *m_up = new QValueAxis;
    QRectF m_area;
    std::vector<QLineSeries *> m_lines;
    std::vector<QAreaSeries *> m_bands;
    std::size_t m_linesUsed = 0;
    std::size_t m_bandsUsed = 0;
};

LinePlot::LinePlot() = default;
LinePlot::~LinePlot() = default;

static QPolygonF placedLine(const Series &series, const std::vector<double> &heights,
                            const ChartLayout &layout)
{
    QPolygonF line;
    line.reserve(qsizetype(pointCount(series)));
    for (std::size_t i = 0; i < pointCount(series); ++i) {
        const QPointF place(layout.x.place(series.x[i]), layout.y.place(heights[i]));
        if (ChartLayout::isFinite(place))
            line << place;
    }
    return thinned(line);
}

void LinePlot::paint(QPainter &painter, const Figure &figure, const ChartLayout &layout,
                     const ChartStyle &style)
{
    const auto isLine = [](const Series &series) { return series.mark == Mark::Line; };
    if (std::ranges::none_of(figure.series, isLine))
        return;
    if (!m_chart)
        m_chart = std::make_unique<Chart>();
    // Room for the whole width of a line that runs along the plot's edge.
    m_chart->begin(layout.area.adjusted(-4, -4, 4, 4));
    const auto bands =
        std::ranges::count_if(figure.series, [&](const Series &s) { return isLine(s) && hasInterval(s); });
    for (const Series &series : figure.series) {
        if (!isLine(series))
            continue;
        if (hasInterval(series)) {
            const QPolygonF low = pressedInside(placedLine(series, series.low, layout), layout.plot);
            const QPolygonF high = pressedInside(placedLine(series, series.high, layout), layout.plot);
            if (low.size() > 1 && high.size() > 1)
                m_chart->addBand(low, high, withAlpha(style.colour(series.hue), bands > 3 ? 0.09 : 0.14));
        }
        for (const QPolygonF &part : partsInside(placedLine(series, series.y, layout), layout.plot))
            m_chart->addLine(part, style.linePen(figure, series));
    }
    m_chart->render(painter);
}

} // namespace hunch
