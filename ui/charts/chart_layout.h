#pragma once

#include "ui/charts/chart_style.h"
#include "ui/charts/marks.h"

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

/// Where everything around the marks goes.
struct ChartLayout {
    QRectF area;
    QRectF plot;
    Scale x;
    Scale y;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
    bool slantedTicks = false;
    QStringList title;
    QStringList xLabel;
    QStringList yLabel;
    std::vector<NameLabel> names;
    std::vector<Lane> lanes;

    /// Where a point is drawn; not finite for one that is left out.
    QPointF placeOf(const Figure &figure, int series, std::size_t point) const;
    /// The rectangle of a bar or letter.
    QRectF boxOf(const Figure &figure, int series, std::size_t point) const;
    QRectF cellOf(std::size_t column, std::size_t row) const;
    bool shows(QPointF place) const
    {
        return plot.adjusted(-0.5, -0.5, 0.5, 0.5).contains(place) && isFinite(place);
    }
    static bool isFinite(QPointF place) { return std::isfinite(place.x()) && std::isfinite(place.y()); }
};

inline constexpr int chartTitleSize = 13;
inline constexpr double chartTitleHeight = 17;
inline constexpr double legendSampleWidth = 27;

/// The largest size of a heat map's values, or 1.
double heatScale(const HeatMap &map);

ChartLayout layOutChart(const Figure &figure, const ChartStyle &style, QSizeF size,
                        const std::optional<Viewport> &zoom = {});

} // namespace hunch
