#pragma once

#include "ui/graph/canvas_contents.h"

#include <QGraphicsItem>

namespace hunch {

/// Below this zoom the states are too small to read, or to click.
inline constexpr double leastZoomForStates = 0.48;

/// A node on the canvas: its name, its role and a bar for each state.
class NodeItem : public QGraphicsItem
{
public:
    enum { Type = UserType + 1 };
    /// For stateAt(): the line that stands for the states that have no room.
    static constexpr int moreStates = -2;

    NodeItem(const CanvasContents &contents, int node);

    int node() const { return m_node; }
    /// Takes its place and size from the contents.
    void follow();
    /// In the scene, as are the places below.
    QRectF frame() const { return m_frame.translated(pos()); }
    QRectF titleArea() const;
    /// Empty if the state is not shown.
    QRectF stateArea(int state) const;
    int stateAt(QPointF place) const;
    void setHoveredState(int state);
    QString description() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override { return m_frame.adjusted(-9, -9, 9, 9); }
    QPainterPath shape() const override;
    void paint(QPainter *painter, const QStyleOptionGraphicsItem *option, QWidget *widget) override;

private:
    const Node &own() const { return m_contents.network->nodes[m_node]; }
    std::span<const double> beliefs() const;
    bool isObserved() const
    {
        return m_contents.findings[m_node] != unknownState || m_contents.likelihoods.contains(m_node);
    }
    QColor barColour() const;
    /// The state on each line.
    std::vector<int> lines() const;
    QRectF lineArea(int line) const;
    void paintFrame(QPainter &painter, double zoom) const;
    void paintTitle(QPainter &painter) const;
    /// The name alone, as large as the frame allows.
    void paintName(QPainter &painter, double zoom) const;
    bool isBesideFocus() const;
    bool holdsCases() const { return m_contents.withCases || own().asStated; }
    void paintLine(QPainter &painter, int line, int state) const;

    const CanvasContents &m_contents;
    int m_node;
    QRectF m_frame;
    int m_hoveredState = unknownState;
};

/// A triangle with an exclamation mark.
void paintWarningSign(QPainter &painter, QPointF centre);

} // namespace hunch
