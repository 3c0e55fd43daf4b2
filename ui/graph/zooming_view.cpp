#include "ui/graph/zooming_view.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QScrollBar>

#include <cmath>

namespace hunch {

namespace {

constexpr double leastZoom = 0.01;
constexpr double mostZoom = 3;
constexpr double readableZoom = 0.6;
/// Times the largest zoom, it still fits the scroll bars' int.
constexpr double sheetReach = 1e7;

} // namespace

ZoomingView::ZoomingView(QWidget *parent) : QGraphicsView(parent)
{
    setScene(new QGraphicsScene(-sheetReach, -sheetReach, 2 * sheetReach, 2 * sheetReach, this));
    // An index of so vast a sheet would be slower than looking at every item.
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(NoFrame);
    setTransformationAnchor(NoAnchor);
    setViewportUpdateMode(BoundingRectViewportUpdate);
}

void ZoomingView::zoomBy(double factor)
{
    zoomAround(factor, viewport()->rect().center());
}

void ZoomingView::zoomAround(double factor, QPoint fixed)
{
    const QPointF anchor = mapToScene(fixed);
    const double wanted = std::clamp(zoom() * factor, leastZoom, mostZoom);
    setTransform(QTransform::fromScale(wanted, wanted));
    moveSheet(fixed - mapFromScene(anchor));
}

void ZoomingView::moveSheet(QPoint distance)
{
    stopFitting();
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - distance.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() - distance.y());
}

void ZoomingView::fit()
{
    m_fitting = true;
    const QRectF all = scene()->itemsBoundingRect().adjusted(-2, -2, 2, 2);
    const double wanted = std::clamp(
        std::min(viewport()->width() / all.width(), viewport()->height() / all.height()), leastZoom, 1.0);
    setTransform(QTransform::fromScale(wanted, wanted));
    centerOn(all.center());
}

void ZoomingView::bringIntoSight(const QRectF &area)
{
    if (zoom() < readableZoom / 3)
        zoomBy(readableZoom / zoom());
    if (!viewport()->rect().contains(mapFromScene(area).boundingRect())) {
        stopFitting();
        centerOn(area.center());
    }
}

bool ZoomingView::event(QEvent *event)
{
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease;
    if (isKey && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Space)
        m_spaceHeld = event->type() == QEvent::KeyPress;
    else if (event->type() == QEvent::FocusOut)
        m_spaceHeld = false;
    return QGraphicsView::event(event);
}

bool ZoomingView::viewportEvent(QEvent *event)
{
    const auto mouse = [event] { return static_cast<QMouseEvent *>(event); };
    const bool pressed =
        event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    if (pressed && (m_spaceHeld || mouse()->button() == Qt::MiddleButton)) {
        m_dragged = mouse()->pos();
        viewport()->setCursor(Qt::ClosedHandCursor);
    } else if (m_dragged && event->type() == QEvent::MouseMove) {
        moveSheet(mouse()->pos() - *std::exchange(m_dragged, mouse()->pos()));
    } else if (m_dragged && event->type() == QEvent::MouseButtonRelease) {
        m_dragged.reset();
        viewport()->unsetCursor();
    } else {
        return QGraphicsView::viewportEvent(event);
    }
    return true;
}

void ZoomingView::wheelEvent(QWheelEvent *event)
{
    const QPoint distance = event->pixelDelta().isNull() ? event->angleDelta() / 2 : event->pixelDelta();
    if (event->modifiers() & Qt::ControlModifier)
        zoomAround(std::pow(1.2, event->angleDelta().y() / 120.0), event->position().toPoint());
    else
        moveSheet(event->modifiers() & Qt::ShiftModifier ? distance.transposed() : distance);
}

void ZoomingView::resizeEvent(QResizeEvent *event)
{
    QGraphicsView::resizeEvent(event);
    if (m_fitting)
        fit();
}

void ZoomingView::drawBackground(QPainter *painter, const QRectF &area)
{
    painter->fillRect(area, theme().card);
}

} // namespace hunch
