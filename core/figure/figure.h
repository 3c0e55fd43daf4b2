#pragma once

#include "core/base/diagram.h"
#include "core/base/hue.h"

#include <optional>
#include <string>
#include <vector>

namespace hunch {

struct Axis {
    std::string label;
    bool logarithmic = false;
    /// Values are fractions, shown as percentages.
    bool percent = false;
    /// Left empty, the range follows the data.
    std::optional<double> minimum;
    std::optional<double> maximum;
    /// Where set, the values 0, 1, 2, … stand for these; on the y axis they run downwards.
    std::vector<std::string> categories;
    /// Where set, the only places with a tick.
    std::vector<double> ticks;
    bool hideTicks = false;
};

enum class Mark {
    /// With a band where `low` and `high` are set.
    Line,
    /// With an upright whisker where `low` and `high` are set. Thousands are fine.
    Points,
    /// Upright, from `low` (or 0) to y.
    Bars,
    /// Lying, from `low` (or 0) to x.
    LyingBars,
    /// A point at x with a lying whisker from `low` to `high`.
    Intervals,
    /// A letter of `labels` stretched from `low` to `high` at x, as in a sequence logo.
    Letters,
    /// A lying scale with a tick at each x and its text of `labels`, as in a nomogram.
    Ruler
};

/// NaN leaves a point out.
struct Series {
    /// Named lines are labelled at their ends and other named marks in a legend.
    std::string name;
    Mark mark = Mark::Line;
    Hue hue = Hue::Blue;
    bool dashed = false;
    std::vector<double> x;
    std::vector<double> y;
    std::vector<double> low;
    std::vector<double> high;
    /// Empty, or a text for each point, shown on hover.
    std::vector<std::string> labels;
    /// A line and its band hold each value until the next x, as a Kaplan–Meier curve does.
    bool steps = false;
    /// The start of its name, where the rest changes with the results. A FigureStyle knows it by this.
    std::string stem;
};

/// A cell for each category of the two axes, row by row.
struct HeatMap {
    std::vector<double> values;
    std::vector<std::string> texts;
    /// Where the values are shares: the counts behind them.
    std::vector<double> counts;
};

/// A picture as plain data. All text is plain, never markup.
struct Figure {
    std::string title;
    std::string caption;
    Axis x;
    Axis y;
    std::vector<Series> series;
    /// Either of these takes the place of the series.
    std::optional<HeatMap> heatMap;
    std::optional<Diagram> diagram;
    /// The plot is as high as it is wide, as for ROC curves and calibration.
    bool square = false;
    /// Whether lines show their bands. Left empty, they do unless more than two would overlap.
    std::optional<bool> bands;
};

} // namespace hunch
