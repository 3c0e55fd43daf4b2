#pragma once

#include "ui/charts/chart_style.h"
#include "ui/charts/marks.h"

#include <QPolygonF>
#include <QStringList>

namespace hunch {

/// The part of a figure that is zoomed in on, in the terms of its scales' spans.
struct Viewport {
    Span x;
    Span y;
};

/// A series' name, at the end of its line or in the legend.
struct NameLabel {
    /// -1 for a step of a heat map's shades.
    int series = -1;
    QString text;
    /// The left of the text.
    QPointF place;
    /// Set for a name at the end of its line.
    std::optional<QPointF> lineEnd;
    double heat = 0;
};

/// An axis with the ticks and the lines of its label that there is room for.
struct PlacedAxis : Scale {
    std::vector<Tick> ticks;
    QStringList label;
    bool turnedTicks = false;

    bool operator==(const PlacedAxis &) const = default;
};

/// Where everything around the marks goes.
struct ChartLayout {
    QRectF area;
    QRectF plot;
    PlacedAxis x;
    PlacedAxis y;
    QStringList title;
    std::vector<NameLabel> names;
    std::vector<Lane> lanes;

    /// Where a point is drawn; not finite for one that is left out.
    QPointF placeOf(const Figure &figure, int series, std::size_t point) const;
    QPolygonF shownPlaces(const Figure &figure, int series) const;
    /// The rectangle of a bar or letter.
    QRectF boxOf(const Figure &figure, int series, std::size_t point) const;
    QRectF cellOf(std::size_t column, std::size_t row) const;
    bool shows(QPointF place) const
    {
        return plot.adjusted(-0.5, -0.5, 0.5, 0.5).contains(place) && isFinite(place);
    }
    bool shows(const QRectF &box) const { return isFinite(box.bottomRight()) && box.intersects(plot); }
    static bool isFinite(QPointF place) { return std::isfinite(place.x()) && std::isfinite(place.y()); }
};

inline constexpr int chartTitleSize = 13;
inline constexpr double chartTitleHeight = 17;

/// The largest size of a heat map's values, or 1.
double heatScale(const HeatMap &map);

ChartLayout layOutChart(const Figure &figure, const ChartStyle &style, QSizeF size,
                        const std::optional<Viewport> &zoom = {});

} // namespace hunch
