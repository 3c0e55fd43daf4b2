#include "ui/charts/polyline.h"

#include <algorithm>
#include <cmath>

namespace hunch {

QPolygonF thinned(const QPolygonF &line, double columnWidth)
{
    QPolygonF kept;
    for (auto first = line.begin(); first != line.end();) {
        const double left = std::floor(first->x() / columnWidth) * columnWidth;
        const auto end = std::find_if(first + 1, line.end(), [&](QPointF point) {
            return point.x() < left || point.x() >= left + columnWidth;
        });
        const auto [top, bottom] =
            std::minmax_element(first, end, [](QPointF a, QPointF b) { return a.y() < b.y(); });
        for (const auto point : {first, std::min(top, bottom), std::max(top, bottom), end - 1}) {
            if (kept.isEmpty() || kept.back() != *point)
                kept << *point;
        }
        first = end;
    }
    return kept;
}

/// With a point added wherever the line crosses the line of one of the area's sides.
static QPolygonF withCrossings(const QPolygonF &line, const QRectF &area)
{
    QPolygonF points;
    std::vector<double> shares;
    for (const QPointF to : line) {
        const QPointF from = points.isEmpty() ? to : points.back();
        const QPointF step = to - from;
        shares = {(area.left() - from.x()) / step.x(), (area.right() - from.x()) / step.x(),
                  (area.top() - from.y()) / step.y(), (area.bottom() - from.y()) / step.y()};
        std::erase_if(shares, [](double share) { return !(share > 0 && share < 1); });
        std::ranges::sort(shares);
        for (const double share : shares)
            points << from + share * step;
        points << to;
    }
    return points;
}

std::vector<QPolygonF> partsInside(const QPolygonF &line, const QRectF &area)
{
    const QPointF slack = 1e-9 * QPointF(area.width(), area.height());
    const QRectF tolerant(area.topLeft() - slack, area.bottomRight() + slack);
    std::vector<QPolygonF> parts(1);
    for (const QPointF point : withCrossings(line, area)) {
        if (tolerant.contains(point))
            parts.back() << point;
        else if (!parts.back().isEmpty())
            parts.emplace_back();
    }
    std::erase_if(parts, [](const QPolygonF &part) { return part.size() < 2; });
    return parts;
}

QPolygonF clamped(QPolygonF points, const QRectF &area)
{
    for (QPointF &point : points)
        point = {std::clamp(point.x(), area.left(), area.right()),
                 std::clamp(point.y(), area.top(), area.bottom())};
    return points;
}

QPolygonF pressedInside(const QPolygonF &line, const QRectF &area)
{
    return clamped(withCrossings(line, area), area);
}

} // namespace hunch
