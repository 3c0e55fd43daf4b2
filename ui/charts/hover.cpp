#include "ui/charts/hover.h"

#include "core/base/text.h"
#include "ui/charts/diagram_painter.h"
#include "ui/charts/lettering.h"
#include "ui/document/qt_text.h"

namespace hunch {

std::vector<int> pointCounts(const Figure &figure)
{
    if (figure.diagram)
        return {int(figure.diagram->boxes.size())};
    if (figure.heatMap)
        return {int(std::min(figure.heatMap->values.size(),
                             figure.x.categories.size() * figure.y.categories.size()))};
    std::vector<int> counts;
    counts.reserve(figure.series.size());
    for (const Series &series : figure.series)
        counts.push_back(int(pointCount(series)));
    return counts;
}

QRectF outlineOf(const Figure &figure, const ChartLayout &layout, PointIndex index)
{
    if (figure.diagram) {
        const QRectF box = diagramBoxes(*figure.diagram)[index.point];
        return {QPointF(layout.x.place(box.left()), layout.y.place(box.top())),
                QPointF(layout.x.place(box.right()), layout.y.place(box.bottom()))};
    }
    if (figure.heatMap)
        return layout.cellOf(index.point % figure.x.categories.size(),
                             index.point / figure.x.categories.size());
    const Series &series = figure.series[index.series];
    if (isWide(series) && series.mark != Mark::Intervals)
        return layout.boxOf(figure, index.series, index.point);
    return {layout.placeOf(figure, index.series, index.point), QSizeF(0, 0)};
}

std::optional<PointIndex> pointNear(const Figure &figure, const ChartLayout &layout, QPointF pointer)
{
    if (figure.diagram) {
        const std::vector<QRectF> boxes = diagramBoxes(*figure.diagram);
        const QPointF inDiagram(layout.x.linearAt(pointer.x()), layout.y.linearAt(pointer.y()));
        const auto box =
            std::ranges::find_if(boxes, [&](const QRectF &frame) { return frame.contains(inDiagram); });
        return box == boxes.end() ? std::nullopt : std::optional(PointIndex{0, int(box - boxes.begin())});
    }
    std::optional<PointIndex> nearest;
    double least = 40;
    const std::vector<int> counts = pointCounts(figure);
    for (PointIndex index; index.series < int(counts.size()); ++index.series) {
        // A dot is chosen before a line that passes as near, such as a cluster's ellipse.
        const double handicap = !figure.heatMap && figure.series[index.series].mark == Mark::Line ? 6 : 0;
        for (index.point = 0; index.point < counts[index.series]; ++index.point) {
            const QRectF outline = outlineOf(figure, layout, index);
            const double distance =
                handicap +
                std::hypot(std::max({outline.left() - pointer.x(), pointer.x() - outline.right(), 0.0}),
                           std::max({outline.top() - pointer.y(), pointer.y() - outline.bottom(), 0.0}));
            if (distance <= least && (layout.shows(outline.center()) || outline.intersects(layout.plot)) &&
                ChartLayout::isFinite(outline.center())) {
                least = distance;
                nearest = index;
            }
        }
    }
    return nearest;
}

static QString namedValue(const Axis &axis, double value)
{
    return (axis.label.empty() ? QString() : onOneLine(axis.label) + ": ") + valueText(axis, value);
}

static QStringList seriesHoverLines(const Figure &figure, const Series &series, std::size_t point)
{
    const bool lying = isLying(series);
    const Axis &along = lying ? figure.x : figure.y;
    QStringList lines{onOneLine(series.name),
                      point < series.labels.size() ? toQt(series.labels[point]) : QString(),
                      namedValue(lying ? figure.y : figure.x, (lying ? series.y : series.x)[point])};
    if (series.mark == Mark::Letters)
        return hasInterval(series) ? lines << namedValue(along, series.high[point] - series.low[point])
                                   : lines;
    lines << namedValue(along, (lying ? series.x : series.y)[point]);
    if (hasInterval(series) && std::isfinite(series.low[point] + series.high[point]))
        lines.back() +=
            " (" + valueText(along, series.low[point]) + " to " + valueText(along, series.high[point]) + ")";
    return lines;
}

QString hoverText(const Figure &figure, PointIndex index)
{
    const auto point = std::size_t(index.point);
    QStringList lines;
    if (figure.diagram) {
        const Diagram::Box &box = figure.diagram->boxes[point];
        lines = {toQt(box.title), toQt(box.subtitle)};
        for (const Diagram::Bar &bar : box.bars)
            lines << toQt(bar.label + ": " + formatPercent(bar.share));
    } else if (figure.heatMap) {
        const HeatMap &map = *figure.heatMap;
        const std::size_t row = point / figure.x.categories.size();
        lines = {namedValue(figure.y, double(row)),
                 namedValue(figure.x, double(point % figure.x.categories.size())),
                 toQt(point < map.texts.size() ? map.texts[point] : formatNumber(map.values[point], 4))};
    } else {
        lines = seriesHoverLines(figure, figure.series[index.series], point);
    }
    lines.removeAll(QString());
    lines.removeDuplicates();
    return lines.join('\n');
}

} // namespace hunch
