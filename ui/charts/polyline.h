#pragma once

#include <QPolygonF>

#include <vector>

namespace hunch {

// SVG export does not clip, so the data is clipped.

/// Of the points that follow each other in one column of pixels, the first, highest, lowest and last.
QPolygonF thinned(const QPolygonF &line, double columnWidth);

/// The stretches of a line that are inside the area.
std::vector<QPolygonF> partsInside(const QPolygonF &line, const QRectF &area);

/// Each point at the nearest place in the area.
QPolygonF clamped(QPolygonF points, const QRectF &area);

/// The line with what is outside the area pressed onto its border, as the edge of a band needs.
QPolygonF pressedInside(const QPolygonF &line, const QRectF &area);

} // namespace hunch
