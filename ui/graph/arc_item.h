#pragma once

#include "ui/graph/canvas_contents.h"

#include <QGraphicsItem>

namespace hunch {

/// An arc on the canvas, or one that the cases suggest.
class ArcItem : public QGraphicsItem
{
public:
    enum { Type = UserType + 2 };

    ArcItem(const CanvasContents &contents, Arc arc);

    Arc arc() const { return m_arc; }
    /// Runs between these two frames from now on, bowed if that takes it past all the others.
    void follow(const QRectF &parent, const QRectF &child, std::span<const QRectF> frames);
    QPointF middle() const { return m_path.isEmpty() ? QPointF() : m_path.pointAtPercent(0.5); }
    QString description() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    QPainterPath shape() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    const CanvasContents &m_contents;
    Arc m_arc;
    QPainterPath m_path;
};

/// The part of the line between their centres that lies outside both. A frame may be a mere point.
QPainterPath lineBetweenFrames(const QRectF &from, const QRectF &to);

void paintArc(QPainter &painter, const QPainterPath &path, const QPen &pen);

} // namespace hunch
