#pragma once

#include "core/figure/figure.h"

#include <QString>

#include <cmath>
#include <limits>

namespace hunch {

struct Span {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool isEmpty() const { return !(low <= high); }
    double length() const { return high - low; }
    /// Ignores what is not finite.
    void include(double value);
    bool operator==(const Span &) const = default;
};

/// Places an axis's values on the drawing. On a logarithmic axis, `span` holds their logarithms.
struct Scale {
    Span span;
    bool logarithmic = false;
    /// Where span.low and span.high are drawn.
    double start = 0;
    double end = 1;

    /// Not finite for a value that the axis cannot show.
    double linear(double value) const { return logarithmic ? std::log10(value) : value; }
    double place(double value) const
    {
        return start + (linear(value) - span.low) / span.length() * (end - start);
    }
    double linearAt(double place) const { return span.low + (place - start) / (end - start) * span.length(); }
    /// How much of the span one unit of the drawing holds.
    double unit() const { return span.length() / std::abs(end - start); }
    bool operator==(const Scale &) const = default;
};

struct Tick {
    double value = 0;
    QString text;

    bool operator==(const Tick &) const = default;
};

/// The span that holds the data, widened to round numbers at each end that the axis leaves open.
Span roundedSpan(const Axis &axis, Span data, int wantedTicks);

/// The axis's categories or own ticks, or else about `wanted` round values.
std::vector<Tick> ticksOf(const Axis &axis, Span span, int wanted, bool wholeNumbers);

/// As a hover shows it.
QString valueText(const Axis &axis, double value);

} // namespace hunch
