#pragma once

#include "core/figure/figure.h"

#include <QString>

#include <limits>

namespace hunch {

struct Span {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool isEmpty() const { return !(low <= high); }
    double length() const { return high - low; }
    /// Ignores what is not finite.
    void include(double value);
};

/// Places an axis's values on the drawing. On a logarithmic axis, `span` holds their logarithms.
struct Scale {
    Span span;
    bool logarithmic = false;
    /// Where span.low and span.high are drawn.
    double start = 0;
    double end = 1;

    /// Not finite for a value that the axis cannot show.
    double linear(double value) const;
    double place(double value) const;
    double linearAt(double place) const;
    double length() const { return std::abs(end - start); }
};

struct Tick {
    double value = 0;
    QString text;
};

/// The span that holds the data, widened to round numbers at each end that the axis leaves open.
Span roundedSpan(const Axis &axis, Span data, int wantedTicks);

/// The axis's categories or own ticks, or else about `wanted` round values.
std::vector<Tick> ticksOf(const Axis &axis, Span span, int wanted, bool wholeNumbers);

/// As a hover shows it.
QString valueText(const Axis &axis, double value);

} // namespace hunch
