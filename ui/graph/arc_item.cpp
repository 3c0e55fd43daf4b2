#include "ui/graph/arc_item.h"

#include "core/bayesnet/stated_tables.h"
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
    if (const auto proposed = m_contents.proposedArcs.find(m_arc); proposed != m_contents.proposedArcs.end())
        return ends + QObject::tr("\nProposed by the cases, and linked in %1% of resamples.")
                          .arg(qRound(100 * proposed->second));
    if (isArcFromCases(*m_contents.network, m_arc.parent, m_arc.child) &&
        !m_contents.arcWarnings.contains(m_arc))
        return ends + QObject::tr("\nTaken from the cases, so comparisons leave it out.");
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
    const bool isLit = isSelected() || m_contents.focus == m_arc.parent || m_contents.focus == m_arc.child;
    const bool isDrawn = hasArc(*m_contents.network, m_arc);
    const bool fromCases = !isDrawn || isArcFromCases(*m_contents.network, m_arc.parent, m_arc.child);
    QPen pen(isSelected() ? theme().accent
             : warned     ? theme().hue(Hue::Vermilion)
             : fromCases  ? theme().hue(Hue::Orange)
             : isLit      ? theme().accent
                          : theme().muted,
             isLit ? 2.6 : 1.3, isDrawn ? Qt::SolidLine : Qt::DotLine);
    const double zoom = painter->worldTransform().m11();
    if (zoom < leastZoomForWideArcs && (isLit || !isDrawn))
        pen.setWidthF((isLit ? 2 : 1.5) / zoom);
    else if (zoom < leastZoomForWideArcs)
        pen = QPen(withAlpha(pen.color(), m_contents.focus < 0 ? 0.3 + zoom : 0.3), 0, pen.style());
    painter->setRenderHint(QPainter::Antialiasing);
    paintArc(*painter, m_line, pen);
    if (warned)
        paintWarningSign(*painter, m_line.center());
}

} // namespace hunch
