#include "ui/charts/mark_painter.h"

#include "ui/charts/lettering.h"
#include "ui/charts/polyline.h"

#include <QPainter>
#include <QPainterPath>

namespace hunch {
namespace {

constexpr std::size_t manyPoints = 200;

class LetterShapes
{
public:
    void paint(QPainter &painter, const std::string &letter, const QRectF &box, const QRectF &plot)
    {
        auto [entry, isNew] = m_shapes.try_emplace(letter);
        QPainterPath &shape = entry->second;
        if (isNew)
            shape.addText(0, 0, m_lettering.font(), onOneLine(letter));
        const QRectF bounds = shape.boundingRect();
        if (bounds.isEmpty() || box.height() < 0.3)
            return;
        QTransform stretch;
        stretch.translate(box.left(), box.top());
        stretch.scale(box.width() / bounds.width(), box.height() / bounds.height());
        stretch.translate(-bounds.left(), -bounds.top());
        QPainterPath frame;
        frame.addRect(plot);
        const bool whole = plot.adjusted(-1, -1, 1, 1).contains(box);
        painter.drawPath(whole ? stretch.map(shape) : stretch.map(shape).intersected(frame));
    }

private:
    Lettering m_lettering{48, QFont::Bold};
    std::map<std::string, QPainterPath> m_shapes;
};

void paintWhisker(QPainter &painter, const Series &series, std::size_t point, QPointF place,
                  const ChartLayout &layout)
{
    const auto end = [&](double value) {
        return isLying(series) ? QPointF(layout.x.place(value), place.y())
                               : QPointF(place.x(), layout.y.place(value));
    };
    const QPolygonF whisker({end(series.low[point]), end(series.high[point])});
    if (!std::ranges::all_of(whisker, ChartLayout::isFinite))
        return;
    for (const QPolygonF &part : partsInside(whisker, layout.plot))
        painter.drawPolyline(part);
}

/// Stamping one small picture is several times quicker than filling each marker.
void stampMarkers(QPainter &painter, const ChartStyle &style, Hue hue, const QPolygonF &places, double radius)
{
    const double ratio = painter.device()->devicePixelRatio();
    const int side = int(std::ceil(3 * radius * ratio));
    QImage stamp(side, side, QImage::Format_ARGB32_Premultiplied);
    stamp.setDevicePixelRatio(ratio);
    stamp.fill(Qt::transparent);
    const QPointF centre = QPointF(side, side) / (2 * ratio);
    QPainter onStamp(&stamp);
    onStamp.setRenderHint(QPainter::Antialiasing);
    onStamp.setPen(Qt::NoPen);
    onStamp.setBrush(painter.brush());
    paintMarker(onStamp, style, hue, centre, radius);
    onStamp.end();
    for (const QPointF place : places)
        painter.drawImage(place - centre, stamp);
}

} // namespace

void paintBars(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    LetterShapes letters;
    painter.setPen(Qt::NoPen);
    for (int index = 0; index < int(figure.series.size()); ++index) {
        const Series &series = figure.series[index];
        if (!isWide(series) || series.mark == Mark::Intervals)
            continue;
        painter.setBrush(withAlpha(style.colour(series.hue), series.dashed ? 0.45 : 1));
        for (std::size_t point = 0; point < pointCount(series); ++point) {
            const QRectF box = layout.boxOf(figure, index, point);
            if (!ChartLayout::isFinite(box.bottomRight()) || !box.intersects(layout.plot))
                continue;
            if (series.mark != Mark::Letters)
                painter.drawRect(box & layout.plot);
            else if (point < series.labels.size())
                letters.paint(painter, series.labels[point], box, layout.plot);
        }
    }
}

void paintPoints(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    std::size_t total = 0;
    for (const Series &series : figure.series)
        total += series.mark == Mark::Points ? pointCount(series) : 0;
    for (int index = 0; index < int(figure.series.size()); ++index) {
        const Series &series = figure.series[index];
        const std::size_t count = pointCount(series);
        const bool loneDot = series.mark == Mark::Line &&
                             std::ranges::count_if(series.y, [](double y) { return std::isfinite(y); }) == 1;
        if (series.mark != Mark::Points && series.mark != Mark::Intervals && !loneDot)
            continue;
        // A lone point in a cloud, such as the selected one, stays large.
        const bool cloud = series.mark == Mark::Points && total > 60 && count > 1;
        const double radius = !cloud ? 3.6 : total > manyPoints ? 2.2 : 2.8;
        painter.setPen(QPen(style.colour(series.hue), 1.6, Qt::SolidLine, Qt::RoundCap));
        QPolygonF places;
        for (std::size_t point = 0; point < count; ++point) {
            const QPointF place = layout.placeOf(figure, index, point);
            if (hasInterval(series))
                paintWhisker(painter, series, point, place, layout);
            if (layout.shows(place))
                places << place;
        }
        const bool hollow = series.dashed && !cloud;
        if (!hollow)
            painter.setPen(Qt::NoPen);
        painter.setBrush(hollow ? style.theme.card : withAlpha(style.colour(series.hue), cloud ? 0.62 : 1));
        if (count > manyPoints && !style.forExport) {
            stampMarkers(painter, style, series.hue, places, radius);
            continue;
        }
        for (const QPointF place : std::as_const(places))
            paintMarker(painter, style, series.hue, place, radius);
    }
}

void paintHeatMap(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    const HeatMap &map = *figure.heatMap;
    const std::size_t columns = figure.x.categories.size();
    const double scale = heatScale(map);
    const Lettering lettering(chartTextSize);
    for (std::size_t i = 0; i < std::min(map.values.size(), columns * figure.y.categories.size()); ++i) {
        const QRectF cell = layout.cellOf(i % columns, i / columns) & layout.plot;
        if (cell.isEmpty())
            continue;
        const QColor fill =
            std::isfinite(map.values[i]) ? style.heat(map.values[i] / scale) : style.theme.card;
        const double gap = std::min(cell.width(), cell.height()) > 8 ? 0.75 : 0;
        painter.setRenderHint(QPainter::Antialiasing, gap > 0);
        painter.fillRect(cell.adjusted(gap, gap, -gap, -gap), fill);
        if (i >= map.texts.size() || cell.height() < chartTextSize)
            continue;
        const QString text = onOneLine(map.texts[i]);
        if (lettering.width(text) + 2 < cell.width())
            lettering.draw(painter, text, cell.center(), qGray(fill.rgb()) < 135 ? Qt::white : Qt::black,
                           Qt::AlignHCenter);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

} // namespace hunch
