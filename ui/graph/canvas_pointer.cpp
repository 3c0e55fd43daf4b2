#include "ui/graph/network_canvas.h"

#include "ui/document/qt_text.h"
#include "ui/graph/arc_item.h"
#include "ui/graph/node_item.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>

namespace hunch {

namespace {

/// The band around a node's edge in which a drag starts an arc: pixels outside, the node's own units inside.
constexpr double edgeOutside = 7;
constexpr double edgeInside = 4;

QRectF grown(const QRectF &frame, double margin)
{
    return frame.adjusted(-margin, -margin, margin, margin);
}

QString descriptionOf(QGraphicsItem *item)
{
    if (const auto *node = qgraphicsitem_cast<NodeItem *>(item))
        return node->description();
    const auto *arc = qgraphicsitem_cast<ArcItem *>(item);
    return arc ? arc->description() : QString();
}

} // namespace

bool NetworkCanvas::showsStates() const
{
    return !m_contents.namesOnly && zoom() >= leastZoomForStates;
}

NodeItem *NetworkCanvas::nodeAt(QPoint pixel) const
{
    const QPointF place = mapToScene(pixel);
    const auto top = std::find_if(m_nodes.rbegin(), m_nodes.rend(), [&](const NodeItem *item) {
        return item->isVisible() && item->frame().contains(place);
    });
    return top == m_nodes.rend() ? nullptr : *top;
}

NodeItem *NetworkCanvas::nodeWithEdgeAt(QPoint pixel) const
{
    const QPointF place = mapToScene(pixel);
    if (NodeItem *item = nodeAt(pixel))
        return grown(item->frame(), -edgeInside).contains(place) ? nullptr : item;
    const auto near = std::ranges::find_if(m_nodes, [&](const NodeItem *item) {
        return item->isVisible() && grown(item->frame(), edgeOutside / std::max(zoom(), 0.4)).contains(place);
    });
    return near == m_nodes.end() ? nullptr : *near;
}

void NetworkCanvas::hover(QPoint pixel)
{
    const NodeItem *edge = nodeWithEdgeAt(pixel);
    NodeItem *item = edge || !showsStates() ? nullptr : nodeAt(pixel);
    const int state = item ? item->stateAt(mapToScene(pixel)) : unknownState;
    if (m_hovered >= 0 && m_nodes[m_hovered] != item)
        m_nodes[m_hovered]->setHoveredState(unknownState);
    m_hovered = item ? item->node() : -1;
    if (item)
        item->setHoveredState(state);

    const auto repaintHandle = [this] {
        if (m_handle)
            viewport()->update(QRect(mapFromScene(*m_handle) - QPoint(8, 8), QSize(17, 17)));
    };
    repaintHandle();
    m_handle = edge ? std::optional(mapToScene(pixel)) : std::nullopt;
    repaintHandle();
    viewport()->setCursor(edge                    ? Qt::CrossCursor
                          : state != unknownState ? Qt::PointingHandCursor
                                                  : Qt::ArrowCursor);
}

bool NetworkCanvas::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Leave)
        hover({-1000, -1000});
    if (event->type() != QEvent::ToolTip)
        return ZoomingView::viewportEvent(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const QString tip =
        m_handle ? tr("Drag to another node to draw an arc.") : descriptionOf(itemAt(help->pos()));
    QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : asTyped(tip), viewport());
    return true;
}

void NetworkCanvas::mousePressEvent(QMouseEvent *event)
{
    endRename(true);
    if (event->button() != Qt::LeftButton || m_draft)
        return;
    if (const NodeItem *item = nodeWithEdgeAt(event->pos())) {
        m_draft = Draft{.parent = item->node(), .end = mapToScene(event->pos())};
        select({item->node()});
        return;
    }
    m_pressed = event->pos();
    // Qt adds to a selection with Ctrl alone; people try Shift too.
    if (event->modifiers() & Qt::ShiftModifier)
        event->setModifiers(Qt::ControlModifier);
    ZoomingView::mousePressEvent(event);
}

void NetworkCanvas::mouseMoveEvent(QMouseEvent *event)
{
    if (m_draft) {
        const NodeItem *item = nodeAt(event->pos()) ? nodeAt(event->pos()) : nodeWithEdgeAt(event->pos());
        aimDraft(item ? item->node() : -1, mapToScene(event->pos()));
    } else if (event->buttons() & Qt::LeftButton) {
        if (m_pressed &&
            (event->pos() - *m_pressed).manhattanLength() < QApplication::startDragDistance() / 2)
            return;
        m_pressed.reset();
        ZoomingView::mouseMoveEvent(event);
        placeArcs();
    } else {
        hover(event->pos());
    }
}

void NetworkCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    if (m_draft) {
        mouseMoveEvent(event);
        return endDraft(true);
    }
    const bool adds = event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier);
    if (adds)
        event->setModifiers(Qt::ControlModifier);
    ZoomingView::mouseReleaseEvent(event);
    const NodeItem *item = nodeAt(event->pos());
    if (!std::exchange(m_pressed, std::nullopt))
        keepMovedNodes();
    else if (item && !adds && showsStates())
        clickState(item->node(), item->stateAt(mapToScene(event->pos())), event->globalPosition().toPoint());
}

void NetworkCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton)
        return;
    const NodeItem *item = nodeAt(event->pos());
    if (item && zoom() < leastZoomForStates) {
        const QPointF centre = item->pos();
        zoomBy(1 / zoom());
        centerOn(centre);
    } else if (item && (!showsStates() || item->titleArea().contains(mapToScene(event->pos())))) {
        beginRename(item->node());
    } else if (!itemAt(event->pos()) && !nodeWithEdgeAt(event->pos())) {
        addNodeAt(mapToScene(event->pos()));
    } else {
        mousePressEvent(event);
    }
}

void NetworkCanvas::clickState(int node, int state, QPoint globalPixel)
{
    if (state >= 0) {
        toggleFinding(node, state);
    } else if (state == NodeItem::moreStates) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillStateMenu(*menu, node);
        menu->popup(globalPixel);
    }
}

void NetworkCanvas::keepMovedNodes()
{
    std::vector<std::pair<int, NodePosition>> moves;
    for (const int node : selectedNodes()) {
        const NodePosition place{m_nodes[node]->x(), m_nodes[node]->y()};
        if (place != network().nodes[node].position)
            moves.emplace_back(node, NodePosition{std::round(place.x), std::round(place.y)});
    }
    if (moves.empty())
        return;
    stopFitting();
    emit editWanted(tr("move nodes"), [moves](Network network) {
        for (const auto &[node, place] : moves)
            network.nodes[node].position = place;
        return network;
    });
}

void NetworkCanvas::aimDraft(int child, QPointF end)
{
    child = child == m_draft->parent ? -1 : child;
    if (child != m_draft->child) {
        const Result<> checked = child < 0 ? Result<>() : checkArc(network(), {m_draft->parent, child});
        m_draft->allowed = checked.has_value();
        if (!checked)
            emit advised(toQt(checked.error().message));
    }
    m_draft->child = child;
    m_draft->end = end;
    m_handle.reset();
    viewport()->update();
}

void NetworkCanvas::endDraft(bool keep)
{
    const Arc arc{m_draft->parent, m_draft->child};
    m_draft.reset();
    viewport()->update();
    if (!keep || arc.child < 0)
        return;
    emit editWanted(tr("add arc"), [arc](Network network) { return withArc(std::move(network), arc); });
    select({arc.child});
}

void NetworkCanvas::drawForeground(QPainter *painter, const QRectF &)
{
    painter->setRenderHint(QPainter::Antialiasing);
    if (m_draft) {
        const QRectF end =
            m_draft->child < 0 ? QRectF(m_draft->end, QSizeF(0, 0)) : m_nodes[m_draft->child]->frame();
        paintArc(*painter, lineBetweenFrames(m_nodes[m_draft->parent]->frame(), end),
                 QPen(m_draft->allowed ? theme().accent : theme().danger, 2 / std::min(zoom(), 1.0),
                      m_draft->child < 0 ? Qt::DashLine : Qt::SolidLine));
    } else if (m_handle) {
        painter->setPen(QPen(theme().card, 1.5 / zoom()));
        painter->setBrush(theme().accent);
        painter->drawEllipse(*m_handle, 5 / zoom(), 5 / zoom());
    }
    if (std::ranges::any_of(m_nodes, &NodeItem::isVisible))
        return;
    painter->save();
    painter->resetTransform();
    painter->setFont(uiFont(14));
    painter->setPen(theme().muted);
    painter->drawText(
        viewport()->rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap,
        m_nodes.empty()
            ? tr("Double-click, or press N, to add the first node.\nOr add nodes from your columns, or "
                 "import a network from GeNIe, Netica, Hugin or bnlearn.")
            : tr("Arranging the nodes…"));
    painter->restore();
}

} // namespace hunch
