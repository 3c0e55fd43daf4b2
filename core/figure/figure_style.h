#pragma once

#include "core/base/result.h"

#include <optional>
#include <string>
#include <vector>

namespace hunch {

struct Axis;
struct Figure;
struct Series;

struct SeriesStyle {
    /// As the figure is made.
    std::string name;
    /// Empty to keep the name.
    std::string shownAs;
    bool hidden = false;

    bool operator==(const SeriesStyle &) const = default;
};

/// What is empty stays as the figure is made.
struct AxisStyle {
    std::string label;
    std::optional<double> minimum;
    std::optional<double> maximum;

    bool operator==(const AxisStyle &) const = default;
};

/// What the user has changed in a figure. It goes by names, and so outlasts new results.
struct FigureStyle {
    /// In the order to show them. Series that it does not name come after.
    std::vector<SeriesStyle> series;
    AxisStyle x;
    AxisStyle y;
    std::optional<bool> bands;

    bool operator==(const FigureStyle &) const = default;
};

/// An entry for each name among the figure's series and a forest plot's rows, in the style's order.
std::vector<SeriesStyle> seriesStyles(const Figure &figure, const FigureStyle &style);

Figure styled(Figure figure, const FigureStyle &style);
/// For each series of the styled figure, its index in `figure`.
std::vector<int> shownSeries(const Figure &figure, const FigureStyle &style);

/// As the axis's ticks read, so 50 is a half on an axis of percentages. Empty text gives nothing.
Result<std::optional<double>> parseAxisEnd(const Axis &axis, std::string_view text);
Result<> checkRange(const Axis &axis, const AxisStyle &style);

bool hasBand(const Series &series);
bool showsBands(const Figure &figure);

} // namespace hunch
