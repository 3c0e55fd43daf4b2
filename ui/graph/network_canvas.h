#pragma once

#include "ui/graph/canvas_contents.h"
#include "ui/graph/zooming_view.h"

class QLineEdit;
class QMenu;

namespace hunch {

class ArcItem;
class NodeItem;

/// Shows a network and turns mouse and keyboard into wishes. It changes nothing itself: whoever grants a wish
/// calls setContents() before returning.
class NetworkCanvas : public ZoomingView
{
    Q_OBJECT

public:
    explicit NetworkCanvas(QWidget *parent = nullptr);
    ~NetworkCanvas() override;

    void setContents(CanvasContents contents);
    const CanvasContents &contents() const { return m_contents; }

    std::vector<int> selectedNodes() const;
    std::vector<Arc> selectedArcs() const;
    void select(const std::vector<int> &nodes);
    /// Selects the node and brings it into sight.
    void reveal(int node);
    void reveal(Arc arc);

    /// At a free place in sight, with its name ready to be typed.
    void addNode();
    /// The commands that apply to the selection, with their keys.
    void fillMenu(QMenu &menu);

    /// In the viewport's pixels.
    QRect areaOfNode(int node) const;
    QRect areaOfState(int node, int state) const;

signals:
    /// Edits in a row with the same key are one step.
    void editWanted(const QString &name, const hunch::NetworkEdit &edit, const QString &mergeKey = {});
    void renameWanted(int node, const QString &name);
    /// unknownState takes the finding back.
    void findingWanted(int node, int state);
    void likelihoodWanted(int node, const std::vector<double> &weights);
    void uncertainFindingWanted();
    void tableWanted();
    /// The one node that is selected, or the child of the one arc.
    void nodeChosen(int node);
    void advised(const QString &advice);
    /// Indices of nodes from before may no longer hold.
    void networkReplaced();

protected:
    bool event(QEvent *event) override;
    bool viewportEvent(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void drawForeground(QPainter *painter, const QRectF &area) override;

private:
    struct Command {
        /// Empty for one that only a key gives.
        QString text;
        QList<QKeyCombination> keys;
        bool applies = true;
        std::function<void()> run;
    };
    /// An arc that is being drawn.
    struct Draft {
        int parent = 0;
        /// The node under the pointer, or -1.
        int child = -1;
        QPointF end;
        bool allowed = true;
    };

    const Network &network() const { return *m_contents.network; }
    bool showsStates() const;
    /// The only selected node, or -1.
    int soleNode() const;

    // network_canvas.cpp: items and names.
    /// `after` gives the new index of each old node.
    void rebuildNodes(const std::vector<int> &after);
    void rebuildArcs(const std::vector<Arc> &arcs);
    void placeArcs();
    void tellSelection();
    void addNodeAt(QPointF place);
    void beginRename(int node);
    void endRename(bool keep);

    // canvas_pointer.cpp: the mouse, and drawing arcs.
    NodeItem *nodeAt(QPoint pixel) const;
    NodeItem *nodeWithEdgeAt(QPoint pixel) const;
    void hover(QPoint pixel);
    void clickState(int node, int state, QPoint globalPixel);
    void keepMovedNodes();
    void aimDraft(int child, QPointF end);
    void endDraft(bool keep);

    // canvas_commands.cpp: keys and menus.
    std::vector<Command> editingCommands();
    std::vector<Command> steeringCommands();
    std::optional<Command> commandFor(const QKeyEvent &event);
    void fillStateMenu(QMenu &menu, int node);
    void fillRuleOutMenu(QMenu &menu, int node);
    void toggleFinding(int node, int state);
    void stepTo(int node);
    void stepTowards(QPointF direction);
    void stepThroughArcs();
    void nudgeSelection(QPointF distance);
    void copySelection();
    void paste();
    void deleteSelection();
    void reverseArc(Arc arc);

    CanvasContents m_contents;
    std::vector<NodeItem *> m_nodes;
    std::vector<ArcItem *> m_arcs;
    QLineEdit *m_nameField;
    int m_renamed = -1;
    std::optional<Draft> m_draft;
    std::optional<QPoint> m_pressed;
    int m_hovered = -1;
    /// Where a drag would start an arc.
    std::optional<QPointF> m_handle;
    /// The node that keys step from, even while one of its arcs is selected.
    int m_anchor = -1;
    bool m_selectingQuietly = false;
};

} // namespace hunch
