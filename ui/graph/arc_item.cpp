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

/// Its middle lies `bow` to the side of the line between their centres.
QPainterPath bowBetweenFrames(const QRectF &from, const QRectF &to, double bow)
{
    const QLineF line(from.center(), to.center());
    const QPointF pull = line.center() + QLineF::fromPolar(2 * bow, line.angle() + 90).p2();
    QPainterPath path(borderTowards(from, pull));
    path.quadTo(pull, borderTowards(to, pull));
    return path;
}

} // namespace

QPainterPath lineBetweenFrames(const QRectF &from, const QRectF &to)
{
    const QLineF line(borderTowards(from, to.center()), borderTowards(to, from.center()));
    QPainterPath path(line.p1());
    if (QPointF::dotProduct(line.p2() - line.p1(), to.center() - from.center()) > 0)
        path.lineTo(line.p2());
    return path;
}

void paintArc(QPainter &painter, const QPainterPath &path, const QPen &pen)
{
    if (path.isEmpty())
        return;
    // The line stops inside the arrowhead, or a wide one would blunt it.
    const QLineF last(path.elementAt(path.elementCount() - 2), path.currentPosition());
    const QPointF end = last.pointAt(1 - arrowheadLength / std::max(last.length(), arrowheadLength));
    QPainterPath shaft = path;
    shaft.setElementPositionAt(path.elementCount() - 1, end.x(), end.y());
    painter.setPen(pen);
    painter.strokePath(shaft, pen);
    paintArrowhead(painter, last.p2(), last.angle(), arrowheadLength);
}

ArcItem::ArcItem(const CanvasContents &contents, Arc arc) : m_contents(contents), m_arc(arc)
{
    setFlag(ItemIsSelectable);
}

void ArcItem::follow(const QRectF &parent, const QRectF &child, std::span<const QRectF> frames)
{
    // An arc that passes behind a node reads as that node's own.
    const auto isClear = [&](const QPainterPath &path) {
        constexpr int probes = 24;
        for (int probe = 1; probe < probes && !frames.empty() && !path.isEmpty(); ++probe) {
            const QPointF place = path.pointAtPercent(double(probe) / probes);
            if (std::ranges::any_of(frames, [&](const QRectF &frame) {
                    return frame != parent && frame != child && frame.adjusted(-3, -3, 3, 3).contains(place);
                }))
                return false;
        }
        return true;
    };
    QPainterPath path = lineBetweenFrames(parent, child);
    if (!isClear(path)) {
        for (const double bow : {30, -30, 60, -60, 90, -90, 130, -130}) {
            if (const QPainterPath bowed = bowBetweenFrames(parent, child, bow); isClear(bowed)) {
                path = bowed;
                break;
            }
        }
    }
    if (path != m_path) {
        prepareGeometryChange();
        m_path = path;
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
    return m_path.boundingRect().adjusted(-arrowheadLength, -arrowheadLength, arrowheadLength,
                                          arrowheadLength);
}

QPainterPath ArcItem::shape() const
{
    return QPainterPathStroker(QPen(Qt::black, 2 * arcReach, Qt::SolidLine, Qt::FlatCap))
        .createStroke(m_path);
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
    paintArc(*painter, m_path, pen);
    if (warned)
        paintWarningSign(*painter, middle());
}

} // namespace hunch
