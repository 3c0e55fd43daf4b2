#include "ui/charts/chart_series.h"

#include "core/figure/figure_style.h"
#include "ui/charts/polyline.h"

#include <QAreaSeries>
#include <QBarSet>
#include <QChart>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QScatterSeries>
#include <QStackedBarSeries>
#include <QValueAxis>

#include <array>

namespace hunch {
namespace {

/// Values on a logarithmic axis go in as their logarithms, and those that have none are left out.
struct SeriesFeed {
    QChart &chart;
    const Figure &figure;
    const ChartLayout &layout;
    const ChartStyle &style;
    qsizetype used = 0;

    void dropUnused()
    {
        for (QAbstractSeries *series : chart.series().mid(used)) {
            for (QAbstractAxis *axis : series->attachedAxes()) {
                if (!axis->isVisible()) {
                    chart.removeAxis(axis);
                    delete axis;
                }
            }
            chart.removeSeries(series);
            delete series;
        }
    }

    /// Bars stand at 0, 1, 2, … of their axis, so each series of them has a hidden one across it.
    template <typename Kind>
    Kind *next(Qt::Alignment hiddenAxis = {})
    {
        if (!qobject_cast<Kind *>(chart.series().value(used))) {
            dropUnused();
            auto *series = new Kind;
            chart.addSeries(series);
            for (QAbstractAxis *axis : chart.axes().first(2)) {
                if (axis->alignment() == hiddenAxis) {
                    axis = new QValueAxis;
                    axis->hide();
                    chart.addAxis(axis, hiddenAxis);
                }
                series->attachAxis(axis);
            }
        }
        return static_cast<Kind *>(chart.series().at(used++));
    }

    QPolygonF pointsOf(const Series &series, const std::vector<double> &heights) const
    {
        QPolygonF points;
        points.reserve(qsizetype(pointCount(series)));
        for (std::size_t i = 0; i < pointCount(series); ++i) {
            const QPointF point(layout.x.linear(series.x[i]), layout.y.linear(heights[i]));
            if (!ChartLayout::isFinite(point))
                continue;
            if (series.steps && !points.isEmpty())
                points << QPointF(point.x(), points.last().y());
            points << point;
        }
        return thinned(points, layout.x.unit());
    }

    /// The plot in the axes' terms, less a margin in the drawing's.
    QRectF window(double margin) const
    {
        const QPointF inset = margin * QPointF(layout.x.unit(), layout.y.unit());
        return {QPointF(layout.x.span.low, layout.y.span.low) + inset,
                QPointF(layout.x.span.high, layout.y.span.high) - inset};
    }

    void addBand(const Series &series, double opacity)
    {
        auto *band = next<QAreaSeries>();
        if (!band->upperSeries()) {
            band->setUpperSeries(new QLineSeries(band));
            band->setLowerSeries(new QLineSeries(band));
        }
        band->setPen(Qt::NoPen);
        band->setBrush(withAlpha(style.colour(series.hue), opacity));
        band->lowerSeries()->replace(pressedInside(pointsOf(series, series.low), window(0)));
        band->upperSeries()->replace(pressedInside(pointsOf(series, series.high), window(0)));
    }

    void addLine(const Series &series)
    {
        for (const QPolygonF &part : partsInside(pointsOf(series, series.y), window(-0.01))) {
            auto *line = next<QLineSeries>();
            line->setPen(style.linePen(figure, series));
            // Qt Charts would cut off half the width of a line that runs along the plot's edge.
            line->replace(clamped(part, window(0.7)));
        }
    }

    /// Stacks grow from zero, so a bar stands on an unseen one that lifts it.
    void addBars(const Series &series, const Lane &lane, int rank, int count)
    {
        const bool lying = isLying(series);
        const Scale &along = lying ? layout.x : layout.y;
        const Span across = (lying ? layout.y : layout.x).span;
        std::array<QList<double>, 2> parts;
        for (std::size_t i = 0; i < pointCount(series); ++i) {
            const auto [from, to] = barEnds(series, i, along);
            const double slot = std::round(((lying ? series.y : series.x)[i] - lane.first) / lane.pitch);
            if (!std::isfinite(slot + from + to))
                continue;
            const auto lengths = to > 0 ? std::array{from, to - from} : std::array{to, from - to};
            for (std::size_t part = 0; part < parts.size(); ++part) {
                parts[part].resize(std::max(parts[part].size(), qsizetype(slot) + 1));
                parts[part][qsizetype(slot)] = lengths[part];
            }
        }
        auto *bars = lying
                         ? static_cast<QAbstractBarSeries *>(next<QHorizontalStackedBarSeries>(Qt::AlignLeft))
                         : next<QStackedBarSeries>(Qt::AlignBottom);
        QAbstractAxis *places = bars->attachedAxes().at(lying);
        // Qt Charts gives each of a chart's `count` series of bars its own share of a place, stacked or not.
        const double origin = lane.first + lane.offset - lane.pitch * ((rank + 0.5) / count - 0.5);
        places->setReverse(lying && layout.y.start < layout.y.end);
        places->setRange((across.low - origin) / lane.pitch, (across.high - origin) / lane.pitch);
        bars->setBarWidth(count * lane.width / lane.pitch);
        for (int part = 0; part < int(parts.size()); ++part) {
            if (part == bars->count())
                bars->append(new QBarSet({}));
            QBarSet *set = bars->barSets().at(part);
            set->setPen(Qt::NoPen);
            set->setBrush(part > 0 ? style.fill(series) : QBrush());
            set->remove(0, set->count());
            set->append(parts[part]);
        }
    }

    void addPoints(int index)
    {
        const Series &series = figure.series[index];
        const Marker marker = style.marker(series.hue);
        const QPen outline = style.outline(series);
        // Qt Charts sets a marker off by half its outline.
        const double shift = outline.style() == Qt::NoPen ? 0 : outline.widthF() / 2;
        QList<QPointF> points;
        for (const QPointF place : layout.shownPlaces(figure, index))
            points << QPointF(layout.x.linearAt(place.x() + shift), layout.y.linearAt(place.y() + shift));
        auto *dots = next<QScatterSeries>();
        dots->setMarkerShape(QScatterSeries::MarkerShape(marker));
        dots->setMarkerSize(markerSize * enlargement(marker));
        dots->setPen(outline);
        dots->setBrush(style.fill(series));
        // It hides what is beyond the plot by however little.
        dots->replace(clamped(points, window(0.01)));
    }
};

} // namespace

void setChartSeries(QChart &chart, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    SeriesFeed feed{chart, figure, layout, style};
    const bool withBands = showsBands(figure);
    // From the back to the front.
    std::vector<std::size_t> bars;
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        if (withBands && hasBand(figure.series[i]))
            feed.addBand(figure.series[i], std::ranges::count_if(figure.series, hasBand) > 3 ? 0.09 : 0.14);
        else if (isBars(figure.series[i]) && !layout.lanes[i].byHand)
            bars.push_back(i);
    }
    for (int rank = 0; const std::size_t i : bars)
        feed.addBars(figure.series[i], layout.lanes[i], rank++, int(bars.size()));
    for (const Series &series : figure.series) {
        if (series.mark == Mark::Line)
            feed.addLine(series);
    }
    for (int i = 0; i < int(figure.series.size()); ++i) {
        if (hasMarkers(figure.series[i]) && !layout.lanes[i].byHand)
            feed.addPoints(i);
    }
    feed.dropUnused();
}

} // namespace hunch
