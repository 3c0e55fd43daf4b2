#include "ui/charts/chart_layout.h"

#include "ui/charts/diagram_painter.h"
#include "ui/charts/lettering.h"
#include "ui/charts/series_names.h"

namespace hunch {

QPointF ChartLayout::placeOf(const Figure &figure, int series, std::size_t point) const
{
    const Series &marks = figure.series[series];
    if (marks.mark == Mark::Letters)
        return boxOf(figure, series, point).center();
    const double offset = lanes[series].offset;
    return {x.place(marks.x[point] + (isLying(marks) ? 0 : offset)),
            y.place(marks.y[point] + (isLying(marks) ? offset : 0))};
}

QPolygonF ChartLayout::shownPlaces(const Figure &figure, int series) const
{
    QPolygonF places;
    for (std::size_t point = 0; point < pointCount(figure.series[series]); ++point) {
        if (const QPointF place = placeOf(figure, series, point); shows(place))
            places << place;
    }
    return places;
}

QRectF ChartLayout::boxOf(const Figure &figure, int series, std::size_t point) const
{
    const Series &marks = figure.series[series];
    const bool lying = isLying(marks);
    const Scale &along = lying ? x : y;
    const Scale &across = lying ? y : x;
    const auto &tops = marks.mark == Mark::Letters ? marks.high : lying ? marks.x : marks.y;
    const double middle = (lying ? marks.y : marks.x)[point] + lanes[series].offset;
    const double half = lanes[series].width / 2;
    const double zero = along.logarithmic ? along.start : along.place(0);
    const QPointF foot(across.place(middle - half),
                       point < marks.low.size() ? along.place(marks.low[point]) : zero);
    const QPointF top(across.place(middle + half), point < tops.size() ? along.place(tops[point]) : foot.y());
    return (lying ? QRectF(foot.transposed(), top.transposed()) : QRectF(foot, top)).normalized();
}

QRectF ChartLayout::cellOf(std::size_t column, std::size_t row) const
{
    return QRectF(QPointF(x.place(double(column) - 0.5), y.place(double(row) - 0.5)),
                  QPointF(x.place(double(column) + 0.5), y.place(double(row) + 0.5)))
        .normalized();
}

double heatScale(const HeatMap &map)
{
    Span sizes{0, 0};
    for (const double value : map.values)
        sizes.include(std::abs(value));
    return sizes.high > 0 ? sizes.high : 1;
}

namespace {

PlacedAxis planAxis(const Axis &axis, const Extent &extent, int wantedTicks, const Span *zoomed)
{
    Span span{-0.5, double(axis.categories.size()) - 0.5};
    if (zoomed) {
        span = *zoomed;
    } else if (axis.categories.empty()) {
        Span data = extent.span;
        for (const double tick : axis.ticks)
            data.include(Scale{.logarithmic = axis.logarithmic}.linear(tick));
        const bool round = extent.wantsRoom && axis.ticks.empty() && !axis.hideTicks;
        span = roundedSpan(axis, data, round ? wantedTicks : 0);
    }
    PlacedAxis plan{{span, axis.logarithmic && axis.categories.empty()}};
    if (!axis.hideTicks)
        plan.ticks = ticksOf(axis, span, wantedTicks, extent.wholeNumbers && !axis.percent);
    return plan;
}

double widestTick(const std::vector<Tick> &ticks, const Lettering &lettering)
{
    // Measuring thousands of categories would take longer than a frame.
    const std::size_t stride = ticks.size() / 200 + 1;
    double widest = 0;
    for (std::size_t i = 0; i < ticks.size(); i += stride)
        widest = std::max(widest, lettering.width(ticks[i].text));
    return widest;
}

/// Keeps the ticks that are `gap` apart, with their text fitted to a width.
void thinTicks(PlacedAxis &axis, double gap, double width, int lines, const Lettering &lettering)
{
    std::vector<Tick> kept;
    for (const Tick &tick : axis.ticks) {
        if (kept.empty() || std::abs(axis.place(tick.value) - axis.place(kept.back().value)) >= gap)
            kept.push_back({tick.value, lettering.fitted(tick.text, width, lines).join('\n')});
    }
    axis.ticks = std::move(kept);
}

/// Categories that are too long to stand side by side take two lines, or else are turned. Gives their height.
double fitTicksAcross(PlacedAxis &axis, bool categories, double mostHeight, const Lettering &lettering)
{
    const double widest = widestTick(axis.ticks, lettering);
    const double room = 1 / axis.unit() - 6;
    if (!categories || widest <= std::max(room, 34.0)) {
        thinTicks(axis, widest + 5, HUGE_VAL, 1, lettering);
        return chartLineHeight;
    }
    axis.turnedTicks = !std::ranges::all_of(axis.ticks, [&](const Tick &tick) {
        return lettering.fitted(tick.text, room, 2).join(' ') == tick.text;
    });
    const double height = axis.turnedTicks ? std::min(widest, mostHeight) : 2 * chartLineHeight;
    thinTicks(axis, chartLineHeight + 2, axis.turnedTicks ? height : room, room > 2 * chartLineHeight ? 2 : 1,
              lettering);
    return height;
}

void settleLanes(ChartLayout &layout, const Figure &figure)
{
    constexpr double thickest = 24;
    constexpr std::size_t mostItems = 60;
    for (std::size_t i = 0; i < figure.series.size(); ++i) {
        const Series &series = figure.series[i];
        const Scale &across = isLying(series) ? layout.y : layout.x;
        Lane &lane = layout.lanes[i];
        // A few bars in a tall plot would be slabs.
        if (const double excess = lane.width / across.unit() / thickest;
            excess > 1 && isLying(series) && !figure.y.categories.empty()) {
            lane.offset /= excess;
            lane.width /= excess;
        }
        const auto suitsQt = [&](std::size_t point) {
            const auto [from, to] = barEnds(series, point, isLying(series) ? layout.x : layout.y);
            const double place = (isLying(series) ? series.y : series.x)[point];
            const double slot = (place - lane.first) / lane.pitch;
            const double reach = (across.span.length() - lane.width + across.unit()) / 2;
            return !(from < 0 && to > 0) && !across.logarithmic && slot > -0.5 && slot < mostItems &&
                   std::abs(slot - std::round(slot)) < 1e-6 &&
                   std::abs(place + lane.offset - (across.span.low + across.span.high) / 2) < reach;
        };
        // A lone point in a cloud, such as the selected one, stays large.
        const bool cloud =
            series.mark == Mark::Points && totalPoints(figure) > mostItems && pointCount(series) > 1;
        lane.byHand = cloud || series.mark == Mark::Letters;
        for (std::size_t point = 0; isBars(series) && point < pointCount(series); ++point)
            lane.byHand |= !suitsQt(point);
    }
}

void layOutAxes(ChartLayout &layout, const Figure &figure, const ChartStyle &style,
                const std::optional<Viewport> &zoom)
{
    const Lettering lettering(chartTextSize);
    QRectF &plot = layout.plot;
    const QSizeF size = plot.size();
    layout.lanes = lanesOf(figure);
    const int ticksUp =
        std::clamp(int((figure.square ? std::min(size.width(), size.height()) : size.height()) / 50), 2, 7);
    const int ticksAcross = figure.square ? ticksUp : std::clamp(int(size.width() / 75), 2, 8);
    PlacedAxis &x = layout.x = planAxis(figure.x, extentOf(figure, layout.lanes, Qt::Horizontal), ticksAcross,
                                        zoom ? &zoom->x : nullptr);
    PlacedAxis &y = layout.y =
        planAxis(figure.y, extentOf(figure, layout.lanes, Qt::Vertical), ticksUp, zoom ? &zoom->y : nullptr);
    // Qt Charts pads ticks and labels so, and cuts short a label that is longer than the plot.
    const auto depthOf = [](const PlacedAxis &axis, double ticks) {
        if (axis.ticks.empty() && axis.label.isEmpty())
            return 5.0;
        return ticks + 6 + (axis.label.isEmpty() ? 0 : double(axis.label.size()) * chartLineHeight + 3);
    };
    const auto labelOf = [&](const Axis &axis, double length) {
        return lettering.fitted(onOneLine(axis.label), length - 3, 3);
    };

    const double endRoom = roomForEndLabels(figure, style, x, size);
    const double overhang = figure.x.categories.empty() ? widestTick(x.ticks, lettering) / 2 + 1 : 0;
    // Names that have no room to wrap take more of the width.
    const bool rowsAreLow = size.height() < 2.6 * chartLineHeight * double(figure.y.categories.size() + 2);
    const double yTickWidth =
        std::min(widestTick(y.ticks, lettering), (rowsAreLow ? 0.64 : 0.48) * size.width());
    const std::vector<Tick> xTicks = x.ticks;
    plot.setTop(plot.top() + chartLineHeight / 2);
    const double sideRoom = roomForSideLegend(figure, style, size);
    y.start = std::round(plot.top() + (sideRoom > 0 ? 0 : layOutLegend(layout, figure, style, endRoom > 0)));
    const double right = std::floor(plot.right() - std::max({endRoom, sideRoom, overhang, 5.0}));
    x.end = right;
    // Each axis's label takes from the other's length.
    for (qsizetype lines = -1; lines < y.label.size();) {
        lines = y.label.size();
        x.start =
            std::min(std::ceil(plot.left() + std::max(depthOf(y, std::max(yTickWidth, 10.0) + 2), overhang)),
                     x.end - 10);
        if (figure.square)
            x.end = std::min(right, x.start + std::max(plot.bottom() - y.start - 2 * chartLineHeight, 10.0));
        x.label = labelOf(figure.x, x.end - x.start);
        x.ticks = xTicks;
        const double below =
            depthOf(x, fitTicksAcross(x, !figure.x.categories.empty(), 0.35 * size.height(), lettering));
        y.end = std::max(std::floor(plot.bottom() - below), y.start + 10);
        if (figure.square) {
            const double side = std::floor(std::min(x.end - x.start, y.end - y.start));
            x.end = x.start + side;
            y.end = y.start + side;
            x.label = labelOf(figure.x, side);
        }
        y.label = labelOf(figure.y, y.end - y.start);
    }
    plot = QRectF(QPointF(x.start, y.start), QPointF(x.end, y.end));
    const bool downwards = !figure.y.categories.empty();
    if (!downwards)
        std::swap(y.start, y.end);
    thinTicks(y, downwards ? chartTextSize : chartLineHeight + 2, yTickWidth,
              downwards ? std::clamp(int((1 / y.unit() - 3) / chartLineHeight), 1, 3) : 1, lettering);
    settleLanes(layout, figure);
    if (endRoom > 0)
        layOutEndLabels(layout, figure, style);
    if (sideRoom > 0)
        layOutSideLegend(layout, figure, style);
}

/// One scale for both directions, so that boxes keep their shape.
void fitDiagram(ChartLayout &layout, const Diagram &diagram, double largestScale,
                const std::optional<Viewport> &zoom)
{
    const QRectF shown =
        zoom ? QRectF(zoom->x.low, zoom->y.low, zoom->x.length(), zoom->y.length()) : diagramBounds(diagram);
    const QRectF &plot = layout.plot;
    const double scale =
        std::min({plot.width() / shown.width(), plot.height() / shown.height(), zoom ? 8 : largestScale});
    const QPointF half = QPointF(plot.width(), plot.height()) / (2 * scale);
    const QRectF seen(shown.center() - half, shown.center() + half);
    layout.x = {{{seen.left(), seen.right()}, false, plot.left(), plot.right()}};
    layout.y = {{{seen.top(), seen.bottom()}, false, plot.top(), plot.bottom()}};
}

} // namespace

ChartLayout layOutChart(const Figure &figure, const ChartStyle &style, QSizeF size,
                        const std::optional<Viewport> &zoom)
{
    ChartLayout layout;
    const double margin = style.forExport ? 3 : 0;
    layout.area = QRectF(QPointF(), size).adjusted(margin, margin, -margin, -margin);
    layout.plot = layout.area;
    if (style.withTitle)
        layout.title = Lettering(chartTitleSize, QFont::DemiBold)
                           .fitted(onOneLine(figure.title), layout.area.width(), 3);
    if (!layout.title.isEmpty())
        layout.plot.setTop(layout.plot.top() + double(layout.title.size()) * chartTitleHeight + 5);
    layout.plot.setSize(layout.plot.size().expandedTo({30, 30}));
    if (figure.diagram)
        fitDiagram(layout, *figure.diagram, style.forExport ? 1 : 1.15, zoom);
    else
        layOutAxes(layout, figure, style, zoom);
    return layout;
}

} // namespace hunch
