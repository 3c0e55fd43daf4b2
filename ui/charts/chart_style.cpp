#include "ui/charts/chart_style.h"

#include "ui/charts/marks.h"

#include <QPainter>

#include <array>
#include <set>

namespace hunch {

static QColor mixedColour(const QColor &from, const QColor &to, double share)
{
    const auto mix = [&](float a, float b) { return float(a + (b - a) * share); };
    return QColor::fromRgbF(mix(from.redF(), to.redF()), mix(from.greenF(), to.greenF()),
                            mix(from.blueF(), to.blueF()));
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(float(alpha));
    return colour;
}

QColor ChartStyle::colour(Hue hue) const
{
    if (!greyscale)
        return theme.hue(hue);
    constexpr std::array shades{0, 125, 70, 165, 40, 100, 185, 20, 145};
    const int shade = shades[std::size_t(hue)];
    return {shade, shade, shade};
}

QColor ChartStyle::textColour(Hue hue) const
{
    if (greyscale)
        return Qt::black;
    const bool pale = !theme.dark && qGray(colour(hue).rgb()) > 150;
    return pale ? colour(hue).darker(125) : colour(hue);
}

/// How many lines of other names come before this one. Unless `ofAnyLook`, only those that look like it
/// count.
static std::size_t lineRank(const Figure &figure, const Series &series, bool ofAnyLook)
{
    std::set<std::string_view> names;
    for (const Series &earlier : figure.series) {
        if (earlier.mark != Mark::Line || earlier.name.empty())
            continue;
        if (earlier.name == series.name)
            break;
        if (ofAnyLook || (earlier.hue == series.hue && earlier.dashed == series.dashed))
            names.insert(earlier.name);
    }
    return names.size();
}

QPen ChartStyle::linePen(const Figure &figure, const Series &series) const
{
    // Each is short enough to repeat in a legend.
    static const std::array<QList<double>, 7> patterns{
        {{}, {4, 2}, {1, 1.4}, {5, 1.4, 1, 1.4}, {2, 2.4}, {7.5, 1.8}, {4, 1.2, 1, 1.2, 1, 1.2}}};
    QList<double> dashes = series.dashed ? QList<double>{2.6, 2} : QList<double>{};
    const std::size_t rank = series.name.empty() ? 0 : lineRank(figure, series, greyscale);
    if (greyscale && !series.name.empty())
        dashes = patterns[rank % patterns.size()];
    else if (rank > 0)
        dashes = patterns[(2 * rank + series.dashed) % patterns.size()];
    QPen pen(colour(series.hue), series.dashed ? 1.5 : 1.9, Qt::SolidLine,
             dashes.isEmpty() ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
    // Qt Charts draws a solid line piece by piece, but one endless dash as one path, which editors need.
    if (dashes.isEmpty() && forExport)
        dashes = {99999, 1};
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

QColor ChartStyle::fill(const Series &series) const
{
    return series.dashed && hasMarkers(series) ? theme.card
                                               : withAlpha(colour(series.hue), series.dashed ? 0.45 : 1);
}

QPen ChartStyle::outline(const Series &series) const
{
    return series.dashed && hasMarkers(series) ? QPen(colour(series.hue), 1.6) : Qt::NoPen;
}

QColor ChartStyle::heat(double strength) const
{
    const QColor full = greyscale ? QColor(40, 40, 40) : theme.hue(strength < 0 ? Hue::Vermilion : Hue::Blue);
    return mixedColour(theme.card, full, 0.06 + 0.94 * std::min(1.0, std::abs(strength)));
}

void paintMarker(QPainter &painter, const ChartStyle &style, Hue hue, QPointF centre, double radius)
{
    static const std::array<QPolygonF, 5> outlines{
        QPolygonF(), QPolygonF(QRectF(-1, -1, 2, 2)), QPolygonF({{0, -1}, {1, 0}, {0, 1}, {-1, 0}}),
        QPolygonF({{0, -1}, {1, 1}, {-1, 1}}), [] {
            QPolygonF star;
            for (int corner = 0; corner < 10; ++corner)
                star << QLineF::fromPolar(corner % 2 ? 0.5 : 1, 90 + 36 * corner).p2();
            return star;
        }()};
    const Marker marker = style.marker(hue);
    const double size = radius * enlargement(marker);
    if (marker == Marker::Disc)
        painter.drawEllipse(centre, size, size);
    else
        painter.drawPolygon(
            QTransform(size, 0, 0, size, centre.x(), centre.y()).map(outlines[std::size_t(marker)]));
}

} // namespace hunch
