#include "ui/graph/network_canvas.h"

#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/placing.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/graph/arc_item.h"
#include "ui/graph/node_item.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace hunch {

namespace {

std::vector<Arc> arcsToShow(const CanvasContents &contents)
{
    std::vector<Arc> arcs = arcsOf(*contents.network);
    for (const auto &[arc, warning] : contents.arcWarnings) {
        if (!hasArc(*contents.network, arc))
            arcs.push_back(arc);
    }
    for (const auto &[arc, support] : contents.proposedArcs) {
        if (!contents.arcWarnings.contains(arc))
            arcs.push_back(arc);
    }
    return arcs;
}

} // namespace

NetworkCanvas::NetworkCanvas(QWidget *parent) : ZoomingView(parent), m_nameField(new QLineEdit(viewport()))
{
    setAccessibleName(tr("Network"));
    setDragMode(RubberBandDrag);
    setMouseTracking(true);
    described(m_nameField, tr("Name of the node"),
              tr("Enter keeps the name. \"Slope: flat, gentle, steep\" gives a new node its states too."));
    m_nameField->hide();
    m_nameField->installEventFilter(this);
    connect(scene(), &QGraphicsScene::selectionChanged, this, &NetworkCanvas::tellSelection);
}

NetworkCanvas::~NetworkCanvas()
{
    // The items refer to the contents, and deleting them changes the selection.
    m_nameField->removeEventFilter(this);
    scene()->disconnect(this);
    scene()->clear();
}

void NetworkCanvas::setContents(CanvasContents contents)
{
    const QScopedValueRollback quiet(m_selectingQuietly, true);
    const bool edited = contents.network != m_contents.network;
    const std::vector<int> after = nodesAfterEdit(network(), *contents.network);
    const bool sameNodes = after.size() == contents.network->nodes.size() &&
                           std::ranges::count(after, -1) == 0 && std::ranges::is_sorted(after);
    m_contents = std::move(contents);

    if (!sameNodes)
        rebuildNodes(after);
    if (const std::vector<Arc> arcs = arcsToShow(m_contents);
        !sameNodes || !std::ranges::equal(arcs, m_arcs, {}, {}, &ArcItem::arc))
        rebuildArcs(arcs);
    // New beliefs may arrive in the middle of a drag, and must not put the nodes back.
    if (edited) {
        for (NodeItem *item : m_nodes)
            item->follow();
        emit networkReplaced();
    }
    m_contents.focus = soleNode();
    placeArcs();
    viewport()->update();
}

void NetworkCanvas::rebuildNodes(const std::vector<int> &after)
{
    const std::vector<int> selected = selectedNodes();
    m_nodes.clear();
    m_arcs.clear();
    scene()->clear();
    for (int node = 0; node < network().nodeCount(); ++node) {
        scene()->addItem(m_nodes.emplace_back(new NodeItem(m_contents, node)));
        m_nodes.back()->follow();
    }
    for (const int node : selected) {
        if (after[node] >= 0)
            m_nodes[after[node]]->setSelected(true);
    }
    m_anchor = m_anchor < 0 ? -1 : after[m_anchor];
    m_hovered = -1;
    m_draft.reset();
    endRename(false);
}

void NetworkCanvas::rebuildArcs(const std::vector<Arc> &arcs)
{
    qDeleteAll(std::exchange(m_arcs, {}));
    for (const Arc arc : arcs)
        scene()->addItem(m_arcs.emplace_back(new ArcItem(m_contents, arc)));
}

void NetworkCanvas::placeArcs()
{
    // Among more nodes few bows would be clear, and the search would slow a drag.
    constexpr std::size_t mostAvoided = 30;
    std::vector<QRectF> frames;
    if (m_nodes.size() <= mostAvoided)
        std::ranges::transform(m_nodes, std::back_inserter(frames), &NodeItem::frame);
    for (ArcItem *item : m_arcs) {
        const NodeItem *parent = m_nodes[item->arc().parent];
        const NodeItem *child = m_nodes[item->arc().child];
        item->setVisible(parent->isVisible() && child->isVisible());
        item->follow(parent->frame(), child->frame(), frames);
    }
}

std::vector<int> NetworkCanvas::selectedNodes() const
{
    std::vector<int> nodes;
    for (const NodeItem *item : m_nodes) {
        if (item->isSelected())
            nodes.push_back(item->node());
    }
    return nodes;
}

std::vector<Arc> NetworkCanvas::selectedArcs() const
{
    std::vector<Arc> arcs;
    for (const ArcItem *item : m_arcs) {
        if (item->isSelected())
            arcs.push_back(item->arc());
    }
    return arcs;
}

int NetworkCanvas::soleNode() const
{
    const std::vector<int> nodes = selectedNodes();
    return nodes.size() == 1 ? nodes.front() : -1;
}

void NetworkCanvas::select(const std::vector<int> &nodes)
{
    {
        const QScopedValueRollback quiet(m_selectingQuietly, true);
        scene()->clearSelection();
        for (const int node : nodes)
            m_nodes[node]->setSelected(true);
    }
    tellSelection();
}

void NetworkCanvas::reveal(int node)
{
    select({node});
    bringIntoSight(m_nodes[node]->frame());
}

void NetworkCanvas::reveal(Arc arc)
{
    select({});
    if (const auto item = std::ranges::find(m_arcs, arc, &ArcItem::arc); item != m_arcs.end()) {
        (*item)->setSelected(true);
        bringIntoSight(QRectF((*item)->middle(), QSizeF(1, 1)));
    }
}

void NetworkCanvas::tellSelection()
{
    if (m_selectingQuietly)
        return;
    m_contents.focus = soleNode();
    viewport()->update();
    const std::vector<Arc> arcs = selectedArcs();
    if (const int node = soleNode(); node >= 0) {
        m_anchor = node;
        setAccessibleDescription(m_nodes[node]->description());
        emit nodeChosen(node);
    } else if (arcs.size() == 1 && selectedNodes().empty()) {
        emit nodeChosen(arcs.front().child);
    }
}

QRect NetworkCanvas::areaOfNode(int node) const
{
    return mapFromScene(m_nodes.at(node)->frame()).boundingRect();
}

QRect NetworkCanvas::areaOfState(int node, int state) const
{
    return mapFromScene(m_nodes.at(node)->stateArea(state)).boundingRect();
}

void NetworkCanvas::addNode()
{
    const QPointF centre = centreOfSight();
    const NodePosition place = freePlace(network(), blankNode({}), {centre.x(), centre.y()});
    addNodeAt({place.x, place.y});
}

void NetworkCanvas::addNodeAt(QPointF place)
{
    const auto showsAll = [this] {
        return std::ranges::all_of(m_nodes, [this](const NodeItem *item) {
            return viewport()->rect().contains(mapFromScene(item->frame()).boundingRect());
        });
    };
    const bool showedAll = showsAll();
    stopFitting();
    const int count = network().nodeCount();
    emit editWanted(tr("add node"), [place](Network network) {
        Node node = blankNode("Node");
        node.position = {std::round(place.x()), std::round(place.y())};
        return withNode(std::move(network), std::move(node));
    });
    if (network().nodeCount() == count)
        return;
    // Following each new node would string them out in a line.
    if (showedAll && !showsAll()) {
        fit();
        stopFitting();
    }
    beginRename(count);
}

void NetworkCanvas::beginRename(int node)
{
    select({node});
    bringIntoSight(m_nodes[node]->titleArea());
    m_renamed = node;
    const QRect title = mapFromScene(m_nodes[node]->titleArea()).boundingRect();
    m_nameField->setGeometry(
        {title.topLeft(), title.size().expandedTo({220, m_nameField->sizeHint().height()})});
    m_nameField->move(std::min(title.left(), viewport()->width() - m_nameField->width()), title.top());
    m_nameField->setText(toQt(network().nodes[node].name));
    m_nameField->selectAll();
    m_nameField->show();
    m_nameField->setFocus();
    if (std::ssize(network().nodes[node].unfilledRows) == network().nodes[node].rowCount())
        emit advised(tr("Type a name, or a name with its states: “Slope: flat, gentle, steep”"));
}

void NetworkCanvas::endRename(bool keep)
{
    const int node = std::exchange(m_renamed, -1);
    if (node < 0)
        return;
    if (m_nameField->hasFocus())
        setFocus();
    m_nameField->hide();
    emit advised({});
    if (keep)
        emit renameWanted(node, m_nameField->text());
}

bool NetworkCanvas::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_nameField && event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent *>(event)->key();
        if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape) {
            endRename(key != Qt::Key_Escape);
            return true;
        }
    } else if (watched == m_nameField && event->type() == QEvent::FocusOut &&
               static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason) {
        endRename(true);
    }
    return ZoomingView::eventFilter(watched, event);
}

} // namespace hunch
