#include "ui/charts/chart_view.h"

#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace hunch {

constexpr double leastZoomDrag = 8;

ChartView::ChartView(QWidget *parent)
    : QWidget(parent),
      m_showAll(makeButton("Show all", "Zoom out to the whole figure (0)", [this] { setZoom({}); }))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName("Chart");
    setToolTip(asTyped("Drag a box, or hold Ctrl and scroll, to zoom; double-click to see all.\n"
                       "Keys: arrows read the points, + and − zoom, Shift and arrows move."));
    m_showAll->setParent(this);
    m_showAll->hide();
}

void ChartView::setFigure(Figure figure)
{
    if (figure.x.label != m_figure.x.label || figure.y.label != m_figure.y.label ||
        figure.x.logarithmic != m_figure.x.logarithmic || figure.y.logarithmic != m_figure.y.logarithmic ||
        figure.diagram.has_value() != m_figure.diagram.has_value())
        setZoom({});
    m_figure = std::move(figure);
    m_pointedOut.reset();
    setAccessibleName("Chart: " + toQt(m_figure.title));
    redraw();
}

void ChartView::setDimmed(bool dimmed)
{
    if (std::exchange(m_dimmed, dimmed) != dimmed)
        update();
}

const ChartLayout &ChartView::chartLayout()
{
    if (!m_layout || m_layout->area.size() != size()) {
        m_layout = layOutChart(m_figure, {theme()}, size(), m_zoom);
        m_picture = {};
    }
    return *m_layout;
}

void ChartView::redraw()
{
    m_layout.reset();
    update();
}

bool ChartView::event(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        redraw();
    else if (event->type() == QEvent::Leave)
        pointOut({});
    else if (event->type() == QEvent::Resize)
        m_showAll->move(width() - m_showAll->sizeHint().width(), 0);
    else if (event->type() == QEvent::ToolTip && m_pointedOut)
        return true;
    return QWidget::event(event);
}

void ChartView::paintEvent(QPaintEvent * /*event*/)
{
    const ChartLayout &layout = chartLayout();
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatio()) {
        m_picture = QPixmap(size() * devicePixelRatio());
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(theme().card);
        QPainter onPicture(&m_picture);
        m_painter.paint(onPicture, m_figure, layout, {theme()});
    }
    QPainter painter(this);
    painter.setOpacity(m_dimmed ? 0.35 : 1);
    painter.drawPixmap(0, 0, m_picture);
    painter.setOpacity(1);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().text, 1.5));
    if (m_pointedOut) {
        const QRectF outline = outlineOf(m_figure, layout, *m_pointedOut);
        if (outline.isNull())
            painter.drawEllipse(outline.center(), 5, 5);
        else
            painter.drawRect(outline & layout.plot);
    }
    painter.setPen(QPen(theme().accent, 1));
    if (hasFocus())
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    if (m_drag) {
        painter.setBrush(withAlpha(theme().accent, 0.12));
        painter.drawRect(QRectF(m_drag->p1(), m_drag->p2()));
    }
}

void ChartView::setZoom(std::optional<Viewport> zoom)
{
    m_zoom = zoom;
    m_pointedOut.reset();
    m_showAll->setVisible(zoom.has_value());
    redraw();
}

void ChartView::zoomTo(const QRectF &part)
{
    const ChartLayout &layout = chartLayout();
    Viewport zoom;
    for (const QPointF corner : {part.topLeft(), part.bottomRight()}) {
        zoom.x.include(layout.x.linearAt(corner.x()));
        zoom.y.include(layout.y.linearAt(corner.y()));
    }
    const ChartLayout whole = layOutChart(m_figure, {theme()}, size());
    const double share =
        std::min(zoom.x.length() / whole.x.span.length(), zoom.y.length() / whole.y.span.length());
    if (share >= 0.999)
        setZoom({});
    else if (share > 1e-5)
        setZoom(zoom);
}

void ChartView::zoomAbout(QPointF centre, double factor)
{
    const QRectF plot = chartLayout().plot;
    zoomTo({centre + (plot.topLeft() - centre) / factor, plot.size() / factor});
}

void ChartView::pointOut(std::optional<PointIndex> index)
{
    if (std::exchange(m_pointedOut, index) == index)
        return;
    update();
    if (!index) {
        QToolTip::hideText();
        return;
    }
    const QString text = hoverText(m_figure, *index);
    const QPointF place = outlineOf(m_figure, chartLayout(), *index).center();
    setAccessibleDescription(text);
    if (chartLayout().shows(place))
        QToolTip::showText(mapToGlobal(place.toPoint()), "<p style='white-space:pre'>" + asTyped(text), this);
}

void ChartView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton)
        m_drag = QLineF(event->position(), event->position());
}

void ChartView::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        pointOut(pointNear(m_figure, chartLayout(), event->position()));
    } else if (m_zoom && event->modifiers() & Qt::ShiftModifier) {
        zoomTo(chartLayout().plot.translated(m_drag->p2() - event->position()));
        m_drag = QLineF(event->position(), event->position());
    } else {
        m_drag->setP2(event->position());
        update();
    }
}

void ChartView::mouseReleaseEvent(QMouseEvent *event)
{
    if (!m_drag)
        return;
    const QRectF box = QRectF(m_drag->p1(), event->position()).normalized();
    m_drag.reset();
    update();
    if (box.width() > leastZoomDrag && box.height() > leastZoomDrag) {
        zoomTo(box & chartLayout().plot);
    } else if (const auto index = pointNear(m_figure, chartLayout(), event->position());
               index && !(event->modifiers() & Qt::ShiftModifier)) {
        emit pointClicked(index->series, index->point);
    }
}

void ChartView::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    setZoom({});
}

void ChartView::wheelEvent(QWheelEvent *event)
{
    // Without Ctrl, the wheel scrolls the page.
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted())
        zoomAbout(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

/// x steps along a series, and y from one series to the next.
void ChartView::stepThroughPoints(QPoint step)
{
    const std::vector<int> counts = pointCounts(m_figure);
    const int seriesCount = int(counts.size());
    PointIndex index = m_pointedOut
                           ? PointIndex{m_pointedOut->series + step.y(), m_pointedOut->point + step.x()}
                           : PointIndex{};
    for (int tried = 0; tried < seriesCount; ++tried, index.series += step.y() < 0 ? -1 : 1) {
        index.series = (index.series + seriesCount) % seriesCount;
        if (counts[index.series] > 0) {
            pointOut(PointIndex{index.series, std::clamp(index.point, 0, counts[index.series] - 1)});
            return;
        }
    }
}

void ChartView::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const QPoint step((key == Qt::Key_Right) - (key == Qt::Key_Left),
                      (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const QRectF plot = chartLayout().plot;
    if (!step.isNull() && event->modifiers() & Qt::ShiftModifier)
        zoomTo(plot.translated(step.x() * plot.width() / 5, step.y() * plot.height() / 5));
    else if (!step.isNull())
        stepThroughPoints(step);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomAbout(plot.center(), key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    else if (key == Qt::Key_0)
        setZoom({});
    else if (m_pointedOut && (key == Qt::Key_Return || key == Qt::Key_Space))
        emit pointClicked(m_pointedOut->series, m_pointedOut->point);
    else
        QWidget::keyPressEvent(event);
}

} // namespace hunch
