#pragma once

#include "core/base/result.h"
#include "ui/charts/chart_layout.h"

namespace hunch {

bool needsArranging(const Figure &figure);

/// With a position for every box of its diagram, if it has one. It can take long, on any thread.
Result<Figure> arranged(Figure figure);

/// As it is unless it is wider than `room`, and then in the arrangement that overflows least.
Result<Diagram> arrangedToFit(Diagram diagram, QSizeF room);

/// In the diagram's own coordinates. Given positions are spread until no boxes overlap.
std::vector<QRectF> diagramBoxes(const Diagram &diagram);
QRectF diagramBounds(const Diagram &diagram);

/// Where the ray from the middle of a box towards a point leaves it.
QPointF borderTowards(const QRectF &box, QPointF point);
/// In the pen's colour.
void paintArrowhead(QPainter &painter, QPointF tip, double angle, double length);

void paintDiagram(QPainter &painter, const Diagram &diagram, const ChartLayout &layout,
                  const ChartStyle &style);

} // namespace hunch
