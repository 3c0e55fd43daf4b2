#include "ui/graph/node_item.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/placing.h"
#include "core/bayesnet/editing/statements.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QRegularExpression>

namespace hunch {

namespace {

constexpr double nodePadding = 9;
constexpr double stateNameWidth = 72;
constexpr double beliefTextWidth = 42;
constexpr double leastZoomForNames = 0.2;

void writeElided(QPainter &painter, const QRectF &area, const QString &text)
{
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, int(area.width())));
}

QString roleWord(NodeRole role)
{
    if (role == NodeRole::Input)
        return {};
    return role == NodeRole::Outcome ? QObject::tr("outcome") : QObject::tr("intermediate");
}

} // namespace

void paintWarningSign(QPainter &painter, QPointF centre)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.setPen(QPen(theme().hue(Hue::Vermilion), 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(theme().hue(Hue::Vermilion));
    painter.drawPolygon(QPolygonF({{0, -6}, {6.5, 5}, {-6.5, 5}}));
    painter.setPen(QPen(theme().card, 1.7, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QLineF(0, -2.2, 0, 0.8));
    painter.drawPoint(QPointF(0, 3.4));
    painter.restore();
}

NodeItem::NodeItem(const CanvasContents &contents, int node) : m_contents(contents), m_node(node)
{
    setFlags(ItemIsMovable | ItemIsSelectable);
    setZValue(1);
}

void NodeItem::follow()
{
    const LayoutBox box = boxOf(own());
    if (m_frame.height() != box.height) {
        prepareGeometryChange();
        m_frame = QRectF(-box.width / 2, -box.height / 2, box.width, box.height);
    }
    setVisible(own().position.has_value());
    if (own().position)
        setPos(own().position->x, own().position->y);
}

std::span<const double> NodeItem::beliefs() const
{
    return m_contents.beliefs.empty() ? std::span<const double>() : m_contents.beliefs[m_node];
}

std::vector<int> NodeItem::lines() const
{
    const int states = own().stateCount();
    const int room = states > nodeBox::mostLines ? nodeBox::mostLines - 1 : states;
    std::vector<int> shown =
        likeliestStates(beliefs().empty() ? own().row(0) : beliefs(), room, m_contents.findings[m_node]);
    if (room < states)
        shown.push_back(moreStates);
    return shown;
}

QRectF NodeItem::lineArea(int line) const
{
    return {m_frame.left() + 4, m_frame.top() + nodeBox::titleHeight + line * nodeBox::lineHeight,
            m_frame.width() - 8, nodeBox::lineHeight};
}

QRectF NodeItem::titleArea() const
{
    return {frame().topLeft(), QSizeF(m_frame.width(), nodeBox::titleHeight)};
}

QRectF NodeItem::stateArea(int state) const
{
    const std::vector<int> shown = lines();
    const auto line = std::ranges::find(shown, state);
    return line == shown.end() ? QRectF() : lineArea(int(line - shown.begin())).translated(pos());
}

int NodeItem::stateAt(QPointF place) const
{
    const std::vector<int> shown = lines();
    for (int line = 0; line < std::ssize(shown); ++line) {
        if (lineArea(line).contains(place - pos()))
            return shown[line];
    }
    return unknownState;
}

void NodeItem::setHoveredState(int state)
{
    if (std::exchange(m_hoveredState, state) != state)
        update();
}

QString NodeItem::description() const
{
    QStringList parts{toQt(own().label.empty() ? own().name : own().name + ": " + own().label)};
    if (m_contents.roles[m_node] == NodeRole::Intermediate)
        parts << QObject::tr("An intermediate: no column holds it, so it is inferred from the others.");
    for (const int state : lines()) {
        if (state >= 0 && !beliefs().empty())
            parts << toQt(own().states[state] + ": " + plainPercent(beliefs()[state]));
    }
    if (holdsCases())
        parts << QObject::tr("The orange line marks a table that is partly from the cases.");
    if (!own().unfilledRows.empty())
        parts << toQt(counted(std::ssize(own().unfilledRows), "row") + " to fill in.");
    if (const auto warning = m_contents.nodeWarnings.find(m_node); warning != m_contents.nodeWarnings.end())
        parts << warning->second;
    return parts.join('\n');
}

QPainterPath NodeItem::shape() const
{
    QPainterPath path;
    path.addRect(m_frame);
    return path;
}

QColor NodeItem::barColour() const
{
    if (isObserved())
        return theme().hue(Hue::Grey);
    const NodeRole role = m_contents.roles[m_node];
    return theme().hue(role == NodeRole::Outcome ? Hue::Vermilion
                       : role == NodeRole::Input ? Hue::Blue
                                                 : Hue::Green);
}

void NodeItem::paint(QPainter *painter, const QStyleOptionGraphicsItem *, QWidget *)
{
    const double zoom = painter->worldTransform().m11();
    painter->setRenderHint(QPainter::Antialiasing, zoom >= leastZoomForNames);
    paintFrame(*painter, zoom);
    if (zoom >= leastZoomForStates && !m_contents.namesOnly) {
        paintTitle(*painter);
        painter->setFont(uiFont(12));
        for (int line = 0; const int state : lines())
            paintLine(*painter, line++, state);
    } else if (zoom >= leastZoomForNames) {
        paintName(*painter, zoom);
    }
    if (holdsCases())
        painter->fillRect(QRectF(m_frame.left() + 8, m_frame.bottom() - 5, m_frame.width() - 16, 4),
                          theme().hue(Hue::Orange));
    if (m_contents.nodeWarnings.contains(m_node))
        paintWarningSign(*painter, m_frame.topRight() + QPointF(-1, 0));
}

bool NodeItem::isBesideFocus() const
{
    const int focus = m_contents.focus;
    return focus >= 0 &&
           (hasArc(*m_contents.network, {focus, m_node}) || hasArc(*m_contents.network, {m_node, focus}));
}

void NodeItem::paintName(QPainter &painter, double zoom) const
{
    constexpr int smallestLetters = 8;
    const QRect area = painter.worldTransform().mapRect(m_frame).toRect().adjusted(2, 1, -2, -1);
    // A line may break between the words of a name that has no spaces.
    static const QRegularExpression wordEnd("(?<=_)|(?<=\\p{Ll})(?=\\p{Lu})");
    const QString name = toQt(own().name).replace(wordEnd, QString(QChar(0x200B)));
    int flags = Qt::AlignCenter | Qt::TextWordWrap;
    int size = std::clamp(int(26 * zoom), 11, 22);
    const auto fits = [&] {
        return area.contains(QFontMetrics(uiFont(size, QFont::Medium)).boundingRect(area, flags, name));
    };
    while (size > smallestLetters + 1 && !fits())
        --size;
    if (!fits())
        flags = Qt::AlignCenter | Qt::TextWrapAnywhere;
    while (size > smallestLetters && !fits())
        --size;
    painter.save();
    painter.resetTransform();
    painter.setFont(uiFont(size, QFont::Medium));
    painter.setPen(theme().text);
    painter.drawText(area, fits() ? flags : Qt::AlignTop | Qt::TextWrapAnywhere, name);
    painter.restore();
}

void NodeItem::paintFrame(QPainter &painter, double zoom) const
{
    const Theme &colours = theme();
    const NodeRole role = m_contents.roles[m_node];
    QPen pen(role == NodeRole::Outcome        ? colours.hue(Hue::Vermilion)
             : role == NodeRole::Intermediate ? colours.hue(Hue::Green)
                                              : colours.border.darker(colours.dark ? 70 : 120),
             std::max(1.1, 1 / zoom), role == NodeRole::Intermediate ? Qt::DashLine : Qt::SolidLine);
    if (isBesideFocus())
        pen = QPen(colours.accent, std::max(1.4, 1 / zoom), pen.style());
    if (isSelected())
        pen = QPen(colours.accent, std::clamp(2 / zoom, 2.2, 16.0), pen.style());
    if (zoom < leastZoomForNames)
        pen = QPen(pen.color(), 0);
    painter.setPen(pen);
    painter.setBrush(role == NodeRole::Outcome ? colours.warningFill
                     : isObserved()            ? colours.hairline
                     : isBesideFocus()         ? colours.selection
                                               : colours.card);
    if (zoom >= leastZoomForNames) {
        painter.drawRoundedRect(m_frame, 8, 8);
        return;
    }
    if (isSelected())
        painter.setBrush(colours.accent);
    painter.drawRect(m_frame);
}

void NodeItem::paintTitle(QPainter &painter) const
{
    QRectF area(m_frame.left() + nodePadding, m_frame.top() + 2, m_frame.width() - 2 * nodePadding,
                nodeBox::titleHeight - 2);
    const QString name = toQt(own().name);
    const QFont nameFont = uiFont(14, QFont::DemiBold);
    const bool unfilled = !isObserved() && !m_contents.withCases && !own().unfilledRows.empty();
    const QString tag = m_contents.likelihoods.contains(m_node) ? QObject::tr("uncertain")
                        : isObserved()                          ? QObject::tr("observed")
                        : unfilled                              ? QObject::tr("to fill in")
                        : holdsCases()                          ? QObject::tr("with cases")
                                                                : roleWord(m_contents.roles[m_node]);
    if (!tag.isEmpty()) {
        painter.setFont(uiFont(11));
        const int tagWidth = painter.fontMetrics().horizontalAdvance(tag) + 4;
        // The frame tells the role too, so a long name may take that tag's room.
        if (unfilled || QFontMetrics(nameFont).horizontalAdvance(name) + tagWidth <= area.width()) {
            painter.setPen(unfilled ? theme().warning : theme().muted);
            painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, tag);
            area.setRight(area.right() - tagWidth);
        }
    }
    painter.setFont(nameFont);
    painter.setPen(theme().text);
    writeElided(painter, area, name);
}

void NodeItem::paintLine(QPainter &painter, int line, int state) const
{
    painter.setPen(Qt::NoPen);
    if (state == m_hoveredState) {
        painter.setBrush(theme().selection);
        painter.drawRoundedRect(lineArea(line), 4, 4);
    }
    const QRectF area = lineArea(line).adjusted(nodePadding - 4, 0, 4 - nodePadding, 0);
    const bool hasBar = state != moreStates && !beliefs().empty();
    if (hasBar) {
        QRectF bar = area.adjusted(stateNameWidth + 2, 4, -beliefTextWidth, -4);
        bar.setWidth(std::max(bar.width() * beliefs()[state], 1.0));
        painter.setBrush(barColour());
        painter.drawRoundedRect(bar, 2, 2);
    }
    painter.setPen(state == m_contents.findings[m_node] ? theme().text : theme().muted);
    if (!hasBar) {
        const int hidden = own().stateCount() - nodeBox::mostLines + 1;
        writeElided(painter, area,
                    state == moreStates ? QObject::tr("and %1 more…").arg(hidden)
                                        : toQt(own().states[state]));
        return;
    }
    writeElided(painter, QRectF(area.topLeft(), QSizeF(stateNameWidth, area.height())),
                toQt(own().states[state]));
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, toQt(plainPercent(beliefs()[state])));
}

} // namespace hunch
