#include "ui/charts/mark_painter.h"

#include "ui/charts/lettering.h"
#include "ui/charts/polyline.h"

#include <QPainter>
#include <QPainterPath>

#include <array>
#include <map>

namespace hunch {
namespace {

void paintLetters(QPainter &painter, const Figure &figure, int index, const ChartLayout &layout)
{
    const Series &series = figure.series[index];
    const Lettering lettering(48, QFont::Bold);
    std::map<std::string, QPainterPath> shapes;
    QPainterPath frame;
    frame.addRect(layout.plot);
    for (std::size_t point = 0; point < std::min(pointCount(series), series.labels.size()); ++point) {
        const QRectF box = layout.boxOf(figure, index, point);
        QPainterPath &shape = shapes[series.labels[point]];
        if (shape.isEmpty())
            shape.addText(0, 0, lettering.font(), onOneLine(series.labels[point]));
        const QRectF bounds = shape.boundingRect();
        if (bounds.isEmpty() || box.height() < 0.3 || !layout.shows(box))
            continue;
        QTransform stretch;
        stretch.translate(box.left(), box.top());
        stretch.scale(box.width() / bounds.width(), box.height() / bounds.height());
        stretch.translate(-bounds.left(), -bounds.top());
        const bool whole = layout.plot.adjusted(-1, -1, 1, 1).contains(box);
        painter.drawPath(whole ? stretch.map(shape) : stretch.map(shape).intersected(frame));
    }
}

/// A label stands above its tick, or else below it, or else is left out.
void paintRuler(QPainter &painter, const Figure &figure, int index, const ChartLayout &layout,
                const ChartStyle &style)
{
    const Series &series = figure.series[index];
    const Lettering lettering(chartTextSize);
    const QColor colour = style.textColour(series.hue);
    std::vector<std::pair<double, std::size_t>> ticks;
    double y = 0;
    for (std::size_t point = 0; point < std::min(pointCount(series), series.labels.size()); ++point) {
        if (const QPointF place = layout.placeOf(figure, index, point); layout.shows(place)) {
            ticks.emplace_back(place.x(), point);
            y = place.y();
        }
    }
    if (ticks.empty())
        return;
    std::ranges::sort(ticks);
    painter.setPen(QPen(colour, 1));
    painter.drawLine(QLineF(ticks.front().first, y, ticks.back().first, y));
    const bool hasRoomBelow = 1 / layout.y.unit() > 2 * chartLineHeight + 2;
    std::array<double, 2> freeFrom{-HUGE_VAL, hasRoomBelow ? -HUGE_VAL : HUGE_VAL};
    for (const auto &[x, point] : ticks) {
        const QString text = lettering.elided(onOneLine(series.labels[point]), layout.plot.width() / 2);
        const double width = lettering.width(text);
        const double left =
            std::max(layout.plot.left(), std::min(x - width / 2, layout.plot.right() - width));
        const bool isBelow = left < freeFrom[0];
        // Scales are uneven, so a tick without its text could not be read.
        if (text.isEmpty() || left < freeFrom[isBelow])
            continue;
        const double side = isBelow ? 1 : -1;
        painter.setPen(QPen(colour, 1));
        painter.drawLine(QLineF(x, y, x, y + 3 * side));
        lettering.draw(painter, text, {left, y + 9 * side}, colour);
        freeFrom[isBelow] = left + width + 5;
    }
}

void paintWhiskers(QPainter &painter, const Figure &figure, int index, const ChartLayout &layout)
{
    const Series &series = figure.series[index];
    for (std::size_t point = 0; point < pointCount(series); ++point) {
        const QPointF place = layout.placeOf(figure, index, point);
        const auto end = [&](double value) {
            return isLying(series) ? QPointF(layout.x.place(value), place.y())
                                   : QPointF(place.x(), layout.y.place(value));
        };
        const QLineF whisker(end(series.low[point]), end(series.high[point]));
        if (layout.shows(QRectF(whisker.p1(), whisker.p2()).normalized().adjusted(-0.1, -0.1, 0.1, 0.1)))
            painter.drawPolyline(clamped(QPolygonF({whisker.p1(), whisker.p2()}), layout.plot));
    }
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

void paintCloud(QPainter &painter, const Figure &figure, int index, const ChartLayout &layout,
                const ChartStyle &style)
{
    constexpr std::size_t manyPoints = 200;
    const Hue hue = figure.series[index].hue;
    const double radius = totalPoints(figure) > manyPoints ? 2.2 : 2.8;
    const QPolygonF places = layout.shownPlaces(figure, index);
    painter.setBrush(withAlpha(style.colour(hue), 0.62));
    if (std::size_t(places.size()) > manyPoints && !style.forExport)
        return stampMarkers(painter, style, hue, places, radius);
    for (const QPointF place : places)
        paintMarker(painter, style, hue, place, radius);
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

} // namespace

void paintMarks(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    if (figure.heatMap)
        return paintHeatMap(painter, figure, layout, style);
    for (int index = 0; index < int(figure.series.size()); ++index) {
        const Series &series = figure.series[index];
        painter.setPen(QPen(style.colour(series.hue), 1.6, Qt::SolidLine, Qt::RoundCap));
        if (hasMarkers(series) && hasInterval(series))
            paintWhiskers(painter, figure, index, layout);
        if (series.mark == Mark::Ruler)
            paintRuler(painter, figure, index, layout, style);
        if (!layout.lanes[index].byHand)
            continue;
        painter.setPen(Qt::NoPen);
        painter.setBrush(style.fill(series));
        if (series.mark == Mark::Letters)
            paintLetters(painter, figure, index, layout);
        else if (hasMarkers(series))
            paintCloud(painter, figure, index, layout, style);
        for (std::size_t point = 0; isBars(series) && point < pointCount(series); ++point) {
            if (const QRectF box = layout.boxOf(figure, index, point); layout.shows(box))
                painter.drawRect(box & layout.plot);
        }
    }
}

} // namespace hunch
