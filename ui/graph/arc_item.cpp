#include "ui/graph/arc_item.h"

#include "ui/charts/diagram_painter.h"
#include "ui/document/qt_text.h"
#include "ui/graph/node_item.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace hunch {

namespace {

constexpr double arrowheadLength = 11;
/// How near a click must come.
constexpr double arcReach = 7;
/// Below this zoom, hundreds of arcs may be in sight, and are drawn as hairlines, which is far quicker.
constexpr double leastZoomForWideArcs = 0.7;

} // namespace

QLineF lineBetweenFrames(const QRectF &from, const QRectF &to)
{
    const QLineF line(borderTowards(from, to.center()), borderTowards(to, from.center()));
    const bool apart = QPointF::dotProduct(line.p2() - line.p1(), to.center() - from.center()) > 0;
    return apart ? line : QLineF(from.center(), from.center());
}

void paintArc(QPainter &painter, const QLineF &line, const QPen &pen)
{
    if (line.isNull())
        return;
    painter.setPen(pen);
    painter.drawLine(line.p1(), line.pointAt(1 - arrowheadLength / line.length()));
    paintArrowhead(painter, line.p2(), line.angle(), arrowheadLength);
}

ArcItem::ArcItem(const CanvasContents &contents, Arc arc) : m_contents(contents), m_arc(arc)
{
    setFlag(ItemIsSelectable);
}

void ArcItem::follow(const QRectF &parent, const QRectF &child)
{
    const QLineF line = lineBetweenFrames(parent, child);
    if (line != m_line) {
        prepareGeometryChange();
        m_line = line;
    }
}

QString ArcItem::description() const
{
    const std::vector<Node> &nodes = m_contents.network->nodes;
    const QString ends = toQt(nodes[m_arc.parent].name + " → " + nodes[m_arc.child].name);
    const auto warning = m_contents.arcWarnings.find(m_arc);
    return warning == m_contents.arcWarnings.end() ? ends : ends + '\n' + warning->second;
}

QRectF ArcItem::boundingRect() const
{
    return QRectF(m_line.p1(), m_line.p2())
        .normalized()
        .adjusted(-arrowheadLength, -arrowheadLength, arrowheadLength, arrowheadLength);
}

QPainterPath ArcItem::shape() const
{
    const QPointF side = QLineF::fromPolar(arcReach, m_line.angle() + 90).p2();
    QPainterPath path;
    path.addPolygon(
        QPolygonF({m_line.p1() + side, m_line.p2() + side, m_line.p2() - side, m_line.p1() - side}));
    path.closeSubpath();
    return path;
}

void ArcItem::paint(QPainter *painter, const QStyleOptionGraphicsItem *, QWidget *)
{
    const bool warned = m_contents.arcWarnings.contains(m_arc);
    QPen pen(isSelected() ? theme().accent
             : warned     ? theme().hue(Hue::Vermilion)
                          : theme().muted,
             isSelected() ? 2.6 : 1.3, hasArc(*m_contents.network, m_arc) ? Qt::SolidLine : Qt::DotLine);
    const double zoom = painter->worldTransform().m11();
    if (zoom < leastZoomForWideArcs && !isSelected())
        pen = QPen(withAlpha(pen.color(), 0.3 + zoom), 0, pen.style());
    painter->setRenderHint(QPainter::Antialiasing);
    paintArc(*painter, m_line, pen);
    if (warned)
        paintWarningSign(*painter, m_line.center());
}

} // namespace hunch
