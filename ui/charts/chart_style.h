#pragma once

#include "core/figure/figure.h"
#include "ui/theme/theme.h"

#include <QPen>

class QPainter;

namespace hunch {

/// Charts are laid out in units in which their text has this size. Exports scale the whole drawing.
inline constexpr int chartTextSize = 11;
inline constexpr double chartLineHeight = 14;

/// Of a point that is not in a cloud.
inline constexpr double markerSize = 7;

/// In the order of Qt Charts' shapes.
enum class Marker { Disc, Square, Diamond, Triangle, Star };

/// Pointed markers are larger, to weigh the same.
inline double enlargement(Marker marker)
{
    return marker >= Marker::Diamond ? 9 / markerSize : 1;
}

struct ChartStyle {
    Theme theme = lightTheme();
    /// Tells series apart by shade, dashes and shapes.
    bool greyscale = false;
    bool withTitle = false;
    /// For a file, which must hold vectors only.
    bool forExport = false;

    QColor colour(Hue hue) const;
    /// The colour, with enough contrast for small text.
    QColor textColour(Hue hue) const;
    QPen linePen(const Figure &figure, const Series &series) const;
    /// Of bars, letters and points. Dashed ones are pale or hollow.
    QColor fill(const Series &series) const;
    QPen outline(const Series &series) const;
    Marker marker(Hue hue) const { return Marker(greyscale ? int(hue) % 5 : 0); }
    /// Of a heat map's cell, for a strength from -1 to 1.
    QColor heat(double strength) const;
};

QColor withAlpha(QColor colour, double alpha);

/// As Qt Charts draws it.
void paintMarker(QPainter &painter, const ChartStyle &style, Hue hue, QPointF centre, double radius);

} // namespace hunch
