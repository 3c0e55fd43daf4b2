#pragma once

#include "core/figure/figure.h"
#include "ui/theme/theme.h"

#include <QPen>

class QPainter;

namespace hunch {

/// Charts are laid out in units in which their text has this size. Exports scale the whole drawing.
inline constexpr int chartTextSize = 11;
inline constexpr double chartLineHeight = 14;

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
    /// Of a heat map's cell, for a strength from -1 to 1.
    QColor heat(double strength) const;
};

QColor withAlpha(QColor colour, double alpha);

/// A disc, or in greyscale a shape for each hue.
void paintMarker(QPainter &painter, const ChartStyle &style, Hue hue, QPointF centre, double radius);

} // namespace hunch
