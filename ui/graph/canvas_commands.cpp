#include "ui/graph/network_canvas.h"

#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/placing.h"
#include "ui/document/qt_text.h"
#include "ui/graph/arc_item.h"
#include "ui/graph/node_item.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>

#include <numeric>

namespace hunch {

namespace {

constexpr auto nodesMimeType = "application/x-hunch-nodes";
constexpr double nudgeStep = 10;

QByteArray nodesOnClipboard()
{
    const QMimeData *data = QGuiApplication::clipboard()->mimeData();
    return data ? data->data(nodesMimeType) : QByteArray();
}

std::vector<int> nodesBetween(int first, int end)
{
    std::vector<int> nodes(end - first);
    std::iota(nodes.begin(), nodes.end(), first);
    return nodes;
}

} // namespace

std::vector<NetworkCanvas::Command> NetworkCanvas::editingCommands()
{
    const int node = soleNode();
    const bool hasNodes = !selectedNodes().empty();
    const std::vector<Arc> arcs = selectedArcs();
    const Arc arc = arcs.empty() ? Arc() : arcs.front();
    const bool oneArc = !hasNodes && arcs.size() == 1;
    const auto startDraft = [this, node] {
        m_draft = Draft{.parent = node, .end = m_nodes[node]->pos()};
        emit advised(
            tr("Click the node that the arc leads to, or choose it with the arrow keys and press Enter."));
    };
    const auto cut = [this] {
        copySelection();
        deleteSelection();
    };
    return {
        {tr("Add node"), {Qt::Key_N, Qt::Key_Insert}, true, [this] { addNode(); }},
        {tr("Rename"), {Qt::Key_F2}, node >= 0, [this, node] { beginRename(node); }},
        {tr("Fill in the table"), {Qt::Key_Return, Qt::Key_Enter}, node >= 0, [this] { emit tableWanted(); }},
        {tr("Draw an arc from here"), {Qt::Key_A}, node >= 0, startDraft},
        {tr("Select the next arc"), {Qt::Key_E}, m_anchor >= 0, [this] { stepThroughArcs(); }},
        {tr("Reverse the arc"),
         {Qt::Key_R},
         oneArc && hasArc(network(), arc),
         [this, arc] { reverseArc(arc); }},
        {tr("Cut"), {Qt::CTRL | Qt::Key_X}, hasNodes, cut},
        {tr("Copy"), {Qt::CTRL | Qt::Key_C}, hasNodes, [this] { copySelection(); }},
        {tr("Paste"), {Qt::CTRL | Qt::Key_V}, true, [this] { paste(); }},
        {tr("Delete"),
         {Qt::Key_Delete, Qt::Key_Backspace},
         hasNodes || !arcs.empty(),
         [this] { deleteSelection(); }},
        {tr("Select all"), {Qt::CTRL | Qt::Key_A}, !m_nodes.empty(), [this] {
             select(nodesBetween(0, network().nodeCount()));
         }}};
}

std::vector<NetworkCanvas::Command> NetworkCanvas::steeringCommands()
{
    const int count = network().nodeCount();
    std::vector<Command> commands{
        {{}, {Qt::Key_Return, Qt::Key_Enter}, m_draft.has_value(), [this] { endDraft(true); }},
        {{}, {Qt::Key_Escape}, m_draft.has_value(), [this] { endDraft(false); }},
        {{}, {Qt::Key_Escape}, !scene()->selectedItems().isEmpty(), [this] { select({}); }},
        {{}, {Qt::Key_Plus, Qt::Key_Equal}, true, [this] { zoomIn(); }},
        {{}, {Qt::Key_Minus}, true, [this] { zoomOut(); }},
        {{}, {Qt::Key_F}, true, [this] { fit(); }},
        {{}, {Qt::Key_PageDown}, count > 0, [this, count] { stepTo((m_anchor + 1) % count); }},
        {{}, {Qt::Key_PageUp}, count > 0, [this, count] { stepTo((m_anchor > 0 ? m_anchor : count) - 1); }}};
    for (const auto &[key, step] : {std::pair{Qt::Key_Left, QPointF(-1, 0)},
                                    {Qt::Key_Right, {1, 0}},
                                    {Qt::Key_Up, {0, -1}},
                                    {Qt::Key_Down, {0, 1}}}) {
        commands.push_back({{}, {key}, count > 0, [this, way = step] { stepTowards(way); }});
        commands.push_back(
            {{}, {Qt::SHIFT | key}, true, [this, way = step] { nudgeSelection(way * nudgeStep); }});
    }
    const int node = soleNode();
    // 0 takes the finding back, and 1 to 9 observe a state.
    for (int state = unknownState; node >= 0 && state < std::min(network().nodes[node].stateCount(), 9);
         ++state)
        commands.push_back(
            {{}, {Qt::Key(Qt::Key_1 + state)}, true, [this, node, state] { toggleFinding(node, state); }});
    return commands;
}

std::optional<NetworkCanvas::Command> NetworkCanvas::commandFor(const QKeyEvent &event)
{
    if (m_renamed >= 0)
        return std::nullopt;
    Qt::KeyboardModifiers modifiers = event.modifiers() & ~Qt::KeypadModifier;
    // Many keyboards need Shift for digits and signs.
    if (event.key() <= Qt::Key_Equal)
        modifiers &= ~Qt::ShiftModifier;
    for (const std::vector<Command> &commands : {steeringCommands(), editingCommands()}) {
        for (const Command &command : commands) {
            if (command.applies && command.keys.contains(QKeyCombination(modifiers, Qt::Key(event.key()))))
                return command;
        }
    }
    return std::nullopt;
}

bool NetworkCanvas::event(QEvent *event)
{
    // While it has the focus, its keys go before the window's shortcuts.
    if (event->type() == QEvent::ShortcutOverride && commandFor(*static_cast<QKeyEvent *>(event))) {
        event->accept();
        return true;
    }
    return ZoomingView::event(event);
}

void NetworkCanvas::keyPressEvent(QKeyEvent *event)
{
    if (const std::optional<Command> command = commandFor(*event))
        command->run();
    else
        event->ignore();
}

void NetworkCanvas::fillMenu(QMenu &menu)
{
    // An undo or a finished job may change the network under an open menu.
    connect(this, &NetworkCanvas::networkReplaced, &menu, &QMenu::close, Qt::UniqueConnection);
    if (const int node = soleNode(); node >= 0) {
        fillStateMenu(*menu.addMenu(tr("Observe")), node);
        fillRuleOutMenu(*menu.addMenu(tr("Rule out")), node);
        menu.addAction(tr("Uncertain finding…"), this, &NetworkCanvas::uncertainFindingWanted);
    }
    for (const Command &command : editingCommands()) {
        if (command.applies) {
            const QString key = QKeySequence(command.keys.front()).toString(QKeySequence::NativeText);
            connect(menu.addAction(command.text + '\t' + key), &QAction::triggered, this,
                    [this, run = command.run] {
                        setFocus();
                        run();
                    });
        }
    }
}

void NetworkCanvas::fillStateMenu(QMenu &menu, int node)
{
    connect(this, &NetworkCanvas::networkReplaced, &menu, &QMenu::close);
    const Node &own = network().nodes[node];
    for (int state = unknownState; state < own.stateCount(); ++state) {
        const QString name = state < 0 ? tr("Not observed") : withoutMnemonic(toQt(own.states[state]));
        QAction *action = menu.addAction(state < 9 ? name + '\t' + QString::number(state + 1) : name);
        action->setCheckable(true);
        action->setChecked(state == m_contents.findings[node]);
        connect(action, &QAction::triggered, this, [this, node, state] { emit findingWanted(node, state); });
    }
}

void NetworkCanvas::fillRuleOutMenu(QMenu &menu, int node)
{
    const Node &own = network().nodes[node];
    const auto earlier = m_contents.likelihoods.find(node);
    for (int state = 0; state < own.stateCount(); ++state) {
        std::vector<double> weights =
            earlier == m_contents.likelihoods.end() ? allStatesBut(own, state) : earlier->second;
        weights[state] = 0;
        menu.addAction(withoutMnemonic(toQt(own.states[state])), this,
                       [=, this] { emit likelihoodWanted(node, weights); });
    }
}

void NetworkCanvas::contextMenuEvent(QContextMenuEvent *event)
{
    QPoint place = event->globalPos();
    if (event->reason() == QContextMenuEvent::Mouse) {
        QGraphicsItem *item = itemAt(event->pos());
        if (!item || !item->isSelected())
            select({});
        if (item)
            item->setSelected(true);
    } else if (soleNode() >= 0) {
        place = viewport()->mapToGlobal(areaOfNode(soleNode()).center());
    }
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillMenu(*menu);
    menu->popup(place);
}

void NetworkCanvas::toggleFinding(int node, int state)
{
    emit findingWanted(node, m_contents.findings[node] == state ? unknownState : state);
}

void NetworkCanvas::stepTo(int node)
{
    reveal(node);
    if (m_draft)
        aimDraft(node, m_nodes[node]->pos());
}

void NetworkCanvas::stepTowards(QPointF direction)
{
    if (m_anchor < 0 || scene()->selectedItems().isEmpty())
        return stepTo(std::max(m_anchor, 0));
    const auto effort = [&](const NodeItem *item) {
        const QPointF offset = item->pos() - m_nodes[m_anchor]->pos();
        const double ahead = QPointF::dotProduct(offset, direction);
        return ahead > 0 ? ahead + 2 * (offset - ahead * direction).manhattanLength() : HUGE_VAL;
    };
    const NodeItem *nearest = std::ranges::min(m_nodes, {}, effort);
    stepTo(effort(nearest) < HUGE_VAL ? nearest->node() : m_anchor);
}

void NetworkCanvas::stepThroughArcs()
{
    std::vector<ArcItem *> touching;
    std::ranges::copy_if(m_arcs, std::back_inserter(touching), [this](const ArcItem *item) {
        return item->arc().parent == m_anchor || item->arc().child == m_anchor;
    });
    if (touching.empty())
        return;
    auto next = std::ranges::find_if(touching, &ArcItem::isSelected);
    if (next != touching.end())
        ++next;
    if (next == touching.end())
        next = touching.begin();
    reveal((*next)->arc());
    emit advised((*next)->description());
}

void NetworkCanvas::nudgeSelection(QPointF distance)
{
    stopFitting();
    const auto nudge = [nodes = selectedNodes(), distance](Network network) {
        for (const int node : nodes) {
            std::optional<NodePosition> &place = network.nodes[node].position;
            place = {place->x + distance.x(), place->y + distance.y()};
        }
        return network;
    };
    emit editWanted(tr("move nodes"), nudge, "network/nudge");
}

void NetworkCanvas::copySelection()
{
    auto *data = new QMimeData;
    data->setData(nodesMimeType, QByteArray::fromStdString(copiedNodes(network(), selectedNodes())));
    QGuiApplication::clipboard()->setMimeData(data);
}

void NetworkCanvas::paste()
{
    const std::string copied = nodesOnClipboard().toStdString();
    if (copied.empty()) {
        emit advised(tr("The clipboard holds no nodes. To paste numbers, click in the table first."));
        return;
    }
    stopFitting();
    const int count = network().nodeCount();
    const NodePosition centre =
        freePlace(network(), blankNode({}), {centreOfSight().x(), centreOfSight().y()});
    emit editWanted(tr("paste nodes"),
                    [&](Network network) { return withPastedNodes(std::move(network), copied, centre); });
    if (network().nodeCount() > count) {
        select(nodesBetween(count, network().nodeCount()));
        bringIntoSight(m_nodes.back()->frame());
    }
}

void NetworkCanvas::deleteSelection()
{
    const std::vector<int> nodes = selectedNodes();
    // A band drawn around nodes also touches arcs that merely pass by.
    const std::vector<Arc> arcs = nodes.empty() ? selectedArcs() : std::vector<Arc>();
    emit editWanted(nodes.empty() ? tr("delete arcs") : tr("delete nodes"), [&](Network network) {
        return withoutNodes(withoutArcs(std::move(network), arcs), nodes);
    });
}

void NetworkCanvas::reverseArc(Arc arc)
{
    const int arcsBefore = network().arcCount();
    emit editWanted(tr("reverse arc"),
                    [arc](Network network) { return withArcReversed(std::move(network), arc); });
    if (hasArc(network(), arc))
        return;
    reveal(Arc{arc.child, arc.parent});
    if (network().arcCount() > arcsBefore)
        emit advised(
            tr("The two nodes have gained each other's parents, so the network implies just what it did."));
}

} // namespace hunch
