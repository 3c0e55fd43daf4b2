#include "ui/charts/chart_style.h"

#include <QPainter>

#include <array>
#include <numbers>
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

/// How many lines of another look come before this one.
static std::size_t lineRank(const Figure &figure, const Series &series)
{
    std::set<std::pair<Hue, bool>> looks;
    for (const Series &earlier : figure.series) {
        if (earlier.mark != Mark::Line || earlier.name.empty())
            continue;
        if (earlier.hue == series.hue && earlier.dashed == series.dashed)
            break;
        looks.emplace(earlier.hue, earlier.dashed);
    }
    return looks.size();
}

QPen ChartStyle::linePen(const Figure &figure, const Series &series) const
{
    static const std::array<QList<double>, 7> patterns{
        {{}, {5, 2}, {1, 1.6}, {6, 1.6, 1, 1.6}, {2.5, 2.5}, {10, 2.5}, {5, 1.5, 1, 1.5, 1, 1.5}}};
    QList<double> dashes = series.dashed ? QList<double>{2.6, 2} : QList<double>{};
    if (greyscale && !series.name.empty())
        dashes = patterns[lineRank(figure, series) % patterns.size()];
    QPen pen(colour(series.hue), series.dashed ? 1.5 : 1.9, Qt::SolidLine,
             dashes.isEmpty() ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
    // Qt Charts draws a solid line piece by piece, but one endless dash as one path, which editors need.
    if (dashes.isEmpty() && forExport)
        dashes = {99999, 1};
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

QColor ChartStyle::heat(double strength) const
{
    const QColor full = greyscale ? QColor(40, 40, 40) : theme.hue(strength < 0 ? Hue::Vermilion : Hue::Blue);
    return mixedColour(theme.card, full, 0.06 + 0.94 * std::min(1.0, std::abs(strength)));
}

void paintMarker(QPainter &painter, const ChartStyle &style, Hue hue, QPointF centre, double radius)
{
    // Corners, and the turn of the first one in half steps.
    constexpr std::array<std::pair<int, int>, 5> shapes{{{0, 0}, {3, 0}, {4, 1}, {4, 0}, {3, 1}}};
    const auto [corners, turn] = shapes[style.greyscale ? std::size_t(hue) % shapes.size() : 0];
    if (corners == 0) {
        painter.drawEllipse(centre, radius, radius);
        return;
    }
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = std::numbers::pi * (2 * corner + turn) / corners;
        outline << centre + 1.3 * radius * QPointF(std::sin(angle), -std::cos(angle));
    }
    painter.drawPolygon(outline);
}

} // namespace hunch
