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
    /// Runs between these two frames from now on.
    void follow(const QRectF &parent, const QRectF &child);
    QLineF line() const { return m_line; }
    QString description() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    QPainterPath shape() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    const CanvasContents &m_contents;
    Arc m_arc;
    QLineF m_line;
};

/// The part of the line between their centres that lies outside both. A frame may be a mere point.
QLineF lineBetweenFrames(const QRectF &from, const QRectF &to);

void paintArc(QPainter &painter, const QLineF &line, const QPen &pen);

} // namespace hunch
