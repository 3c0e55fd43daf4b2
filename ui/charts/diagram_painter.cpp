#include "ui/charts/diagram_painter.h"

#include "core/base/text.h"
#include "core/numerics/graph_layout.h"
#include "ui/charts/lettering.h"

#include <QPainter>
#include <QPainterPath>

namespace hunch {
namespace {

constexpr double boxPadding = 7;
constexpr double widestBoxText = 190;
constexpr double boxBarWidth = 44;
constexpr double boxShareWidth = 34;

struct BoxLettering {
    Lettering title{chartTextSize, QFont::DemiBold};
    Lettering small{chartTextSize - 1};

    QStringList titleLines(const Diagram::Box &box) const { return linesOf(title, box.title); }
    QStringList subtitleLines(const Diagram::Box &box) const { return linesOf(small, box.subtitle); }

    static QStringList linesOf(const Lettering &lettering, const std::string &text)
    {
        const QString line = onOneLine(text);
        if (line.isEmpty())
            return {};
        return lettering.width(line) > widestBoxText ? lettering.wrapped(line, widestBoxText)
                                                     : QStringList{line};
    }

    QSizeF sizeOf(const Diagram::Box &box) const
    {
        const QStringList titles = titleLines(box);
        const QStringList subtitles = subtitleLines(box);
        double width = 10;
        for (const QString &line : titles)
            width = std::max(width, title.width(line));
        for (const QString &line : subtitles)
            width = std::max(width, small.width(line));
        for (const Diagram::Bar &bar : box.bars)
            width = std::max(width, std::min(small.width(onOneLine(bar.label)), widestBoxText) + 6 +
                                        boxBarWidth + boxShareWidth);
        const double lines = double(titles.size() + subtitles.size() + qsizetype(box.bars.size()));
        return {width + 2 * boxPadding, lines * chartLineHeight + 10};
    }
};

bool joinsBoxes(const Diagram::Arrow &arrow, const Diagram &diagram)
{
    return arrow.from != arrow.to && std::size_t(arrow.from) < diagram.boxes.size() &&
           std::size_t(arrow.to) < diagram.boxes.size();
}

Result<Diagram> arrangedInLayers(Diagram diagram, bool sideways)
{
    const BoxLettering lettering;
    std::vector<LayoutBox> boxes;
    for (const Diagram::Box &box : diagram.boxes) {
        const QSizeF size = sideways ? lettering.sizeOf(box).transposed() : lettering.sizeOf(box);
        boxes.push_back({size.width(), size.height()});
    }
    std::vector<LayoutArc> arcs;
    double widestLabel = 0;
    for (const Diagram::Arrow &arrow : diagram.arrows) {
        if (joinsBoxes(arrow, diagram))
            arcs.push_back({arrow.from, arrow.to});
        widestLabel = std::max(widestLabel, lettering.small.width(onOneLine(arrow.label)));
    }
    const LayoutGaps gaps =
        sideways ? LayoutGaps{10, 50 + 1.3 * widestLabel} : LayoutGaps{std::max(16.0, widestLabel - 30), 50};
    HUNCH_TRY(const auto centres, arrangeInLayers(boxes, arcs, gaps));
    for (std::size_t i = 0; i < centres.size(); ++i)
        diagram.boxes[i].position =
            sideways ? std::pair(centres[i].y, centres[i].x) : std::pair(centres[i].x, centres[i].y);
    return diagram;
}

/// Straight, or bent just enough to pass the boxes in between.
QPainterPath routeOf(const Diagram::Arrow &arrow, const std::vector<QRectF> &boxes)
{
    constexpr std::size_t mostBoxesToPass = 80;
    const QLineF direct(boxes[arrow.from].center(), boxes[arrow.to].center());
    const auto bentBy = [&](double bend) {
        const QPointF control = direct.center() + bend * QPointF(direct.dy(), -direct.dx());
        const QPointF from = borderTowards(boxes[arrow.from], control);
        const QPointF to = borderTowards(boxes[arrow.to], control);
        QPainterPath path(from);
        path.quadTo(bend == 0 ? (from + to) / 2 : control, to);
        return path;
    };
    const auto isClear = [&](const QPainterPath &path) {
        for (int step = 1; step < 24; ++step) {
            const QPointF point = path.pointAtPercent(step / 24.0);
            if (std::ranges::any_of(boxes, [&](const QRectF &box) { return box.contains(point); }))
                return false;
        }
        return true;
    };
    for (const double bend : {0.0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4}) {
        if (QPainterPath path = bentBy(bend); boxes.size() > mostBoxesToPass || isClear(path))
            return path;
    }
    return bentBy(0);
}

void paintArrow(QPainter &painter, const QPainterPath &route, double width, bool dashed, const QColor &colour)
{
    painter.setPen(QPen(colour, width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(route);
    paintArrowhead(painter, route.pointAtPercent(1), route.angleAtPercent(1), 6 + width);
}

void paintBox(QPainter &painter, const Diagram::Box &box, const QRectF &frame, const BoxLettering &lettering,
              const ChartStyle &style)
{
    const QColor colour = style.colour(box.hue);
    painter.setPen(Qt::NoPen);
    painter.setBrush(style.theme.card);
    painter.drawRoundedRect(frame, 5, 5);
    painter.setPen(QPen(colour, 1.1));
    painter.setBrush(withAlpha(colour, 0.07));
    painter.drawRoundedRect(frame, 5, 5);
    QPointF line(frame.left() + boxPadding, frame.top() + 5 + chartLineHeight / 2);
    const auto write = [&](const Lettering &letters, const QString &text, const QColor &ink) {
        letters.draw(painter, text, line, ink);
        line.ry() += chartLineHeight;
    };
    for (const QString &text : lettering.titleLines(box))
        write(lettering.title, text, style.theme.text);
    for (const QString &text : lettering.subtitleLines(box))
        write(lettering.small, text, style.theme.muted);
    const double right = frame.right() - boxPadding;
    for (const Diagram::Bar &bar : box.bars) {
        QRectF track(right - boxShareWidth - boxBarWidth, line.y() - 3, boxBarWidth, 6);
        painter.fillRect(track, style.theme.track);
        track.setWidth(boxBarWidth * (bar.share > 0 ? std::min(bar.share, 1.0) : 0));
        painter.fillRect(track, colour);
        if (std::isfinite(bar.share))
            lettering.small.draw(painter, onOneLine(formatPercent(bar.share, 0)), {right, line.y()},
                                 style.theme.text, Qt::AlignRight);
        write(lettering.small, lettering.small.elided(onOneLine(bar.label), widestBoxText), style.theme.text);
    }
}

} // namespace

QPointF borderTowards(const QRectF &box, QPointF point)
{
    const QPointF step = point - box.center();
    const double reach =
        std::max(std::abs(step.x()) / (box.width() / 2 + 1), std::abs(step.y()) / (box.height() / 2 + 1));
    return box.center() + step / std::max(reach, 1.0);
}

void paintArrowhead(QPainter &painter, QPointF tip, double angle, double length)
{
    const QPointF back = -QLineF::fromPolar(length, angle).p2();
    const QPointF side = 0.44 * QPointF(back.y(), -back.x());
    painter.setBrush(painter.pen().color());
    painter.setPen(Qt::NoPen);
    painter.drawPolygon(QPolygonF({tip, tip + back + side, tip + back - side}));
}

bool needsArranging(const Figure &figure)
{
    return figure.diagram &&
           std::ranges::any_of(figure.diagram->boxes, [](const Diagram::Box &box) { return !box.position; });
}

Result<Figure> arranged(Figure figure)
{
    if (!needsArranging(figure))
        return figure;
    // How far it must shrink to fit a frame of the usual shape.
    const auto bulk = [](const Diagram &diagram) {
        const QRectF bounds = diagramBounds(diagram);
        return std::max({bounds.width() / 640, bounds.height() / 480, 1.0});
    };
    HUNCH_TRY(Diagram best, arrangedInLayers(*figure.diagram, false));
    if (bulk(best) > 1.2) {
        HUNCH_TRY(Diagram sideways, arrangedInLayers(*figure.diagram, true));
        if (1.2 * bulk(sideways) < bulk(best))
            best = std::move(sideways);
    }
    figure.diagram = std::move(best);
    return figure;
}

Result<Diagram> arrangedToFit(Diagram diagram, QSizeF room)
{
    constexpr std::size_t mostBoxesToRearrange = 200;
    const auto overflow = [&](const Diagram &candidate) {
        const QSizeF size = diagramBounds(candidate).size().expandedTo(room);
        return std::pow(size.width() / room.width(), 3) * size.height() / room.height();
    };
    for (const bool sideways : {false, true}) {
        if (diagramBounds(diagram).width() <= room.width() || diagram.boxes.size() > mostBoxesToRearrange)
            break;
        HUNCH_TRY(Diagram other, arrangedInLayers(diagram, sideways));
        if (overflow(other) < overflow(diagram))
            diagram = std::move(other);
    }
    return diagram;
}

std::vector<QRectF> diagramBoxes(const Diagram &diagram)
{
    const BoxLettering lettering;
    std::vector<QRectF> boxes;
    double spread = 1;
    for (const Diagram::Box &box : diagram.boxes) {
        const auto [x, y] = box.position.value_or(std::pair(0.0, 0.0));
        QRectF frame({}, lettering.sizeOf(box));
        frame.moveCenter({x, y});
        for (const QRectF &other : boxes) {
            const QPointF apart = frame.center() - other.center();
            const QSizeF needed = (frame.size() + other.size()) / 2 + QSizeF(8, 8);
            spread = std::max(spread, std::min({needed.width() / std::abs(apart.x()),
                                                needed.height() / std::abs(apart.y()), 4.0}));
        }
        boxes.push_back(frame);
    }
    for (QRectF &box : boxes)
        box.moveCenter(box.center() * spread);
    return boxes;
}

QRectF diagramBounds(const Diagram &diagram)
{
    QRectF bounds;
    for (const QRectF &box : diagramBoxes(diagram))
        bounds |= box;
    return bounds.adjusted(-6, -6, 6, 6);
}

void paintDiagram(QPainter &painter, const Diagram &diagram, const ChartLayout &layout,
                  const ChartStyle &style)
{
    const double scale = 1 / layout.x.unit();
    painter.save();
    painter.translate(layout.x.place(0), layout.y.place(0));
    painter.scale(scale, scale);
    const BoxLettering lettering;
    const std::vector<QRectF> boxes = diagramBoxes(diagram);
    Span weights{0, 1};
    for (const Diagram::Arrow &arrow : diagram.arrows)
        weights.include(std::abs(arrow.weight));
    std::vector<std::pair<QString, QPointF>> labels;
    for (const Diagram::Arrow &arrow : diagram.arrows) {
        if (!joinsBoxes(arrow, diagram))
            continue;
        const QPainterPath route = routeOf(arrow, boxes);
        if (route.length() < 1)
            continue;
        const double width = 0.5 + 0.7 * std::abs(arrow.weight) * std::min(1.0, 3 / weights.high);
        paintArrow(painter, route, width, arrow.weight < 0, style.theme.muted);
        if (!arrow.label.empty())
            labels.emplace_back(onOneLine(arrow.label), route.pointAtPercent(0.6));
    }
    for (const auto &[text, place] : labels) {
        const QPointF half(lettering.small.width(text) / 2 + 2, 6);
        painter.fillRect(QRectF(place - half, place + half), style.theme.card);
        lettering.small.draw(painter, text, place, style.theme.text, Qt::AlignHCenter);
    }
    const QRectF seen(layout.x.span.low, layout.y.span.low, layout.x.span.length(), layout.y.span.length());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (boxes[i].intersects(seen))
            paintBox(painter, diagram.boxes[i], boxes[i], lettering, style);
    }
    painter.restore();
}

} // namespace hunch
