#pragma once

#include <QGraphicsView>

namespace hunch {

/// An endless sheet. The wheel moves it and with Ctrl zooms it; the middle button, or Space with the left
/// one, drags it.
class ZoomingView : public QGraphicsView
{
public:
    explicit ZoomingView(QWidget *parent = nullptr);

    double zoom() const { return transform().m11(); }
    void zoomIn() { zoomBy(1.25); }
    void zoomOut() { zoomBy(0.8); }
    void zoomBy(double factor);
    /// Shows everything, and goes on doing so as the window is resized, until the user moves the sheet.
    void fit();
    /// Brings an area into sight, large enough to read.
    void bringIntoSight(const QRectF &area);
    QPointF centreOfSight() const { return mapToScene(viewport()->rect().center()); }

protected:
    /// From now on a resize leaves the zoom alone.
    void stopFitting() { m_fitting = false; }
    /// Takes the mouse events of a drag of the sheet.
    bool viewportEvent(QEvent *event) override;
    bool event(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void drawBackground(QPainter *painter, const QRectF &area) override;

private:
    void zoomAround(double factor, QPoint fixed);
    void moveSheet(QPoint distance);

    std::optional<QPoint> m_dragged;
    bool m_spaceHeld = false;
    bool m_fitting = true;
};

} // namespace hunch
