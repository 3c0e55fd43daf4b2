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

struct AxisPlan {
    Scale scale;
    std::vector<Tick> ticks;
};

AxisPlan planAxis(const Axis &axis, const Extent &extent, int wantedTicks, const Span *zoomed)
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
    AxisPlan plan{{span, axis.logarithmic && axis.categories.empty()}};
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

/// Keeps ticks that are `gap` apart, and shortens their text to `longest`.
std::vector<Tick> spacedTicks(const std::vector<Tick> &ticks, const Scale &scale, double gap, double longest,
                              const Lettering &lettering)
{
    std::vector<Tick> kept;
    for (const Tick &tick : ticks) {
        if (kept.empty() || std::abs(scale.place(tick.value) - scale.place(kept.back().value)) >= gap)
            kept.push_back({tick.value, lettering.elided(tick.text, longest)});
    }
    return kept;
}

QStringList labelLines(const std::string &label, double width, const Lettering &lettering, int most = 2)
{
    if (label.empty())
        return {};
    QStringList lines = lettering.wrapped(onOneLine(label), width);
    if (lines.size() > most) {
        const QString rest = lines.mid(most - 1).join(' ');
        lines = lines.mid(0, most - 1) << lettering.elided(rest, width);
    }
    return lines;
}

/// Breaks each text in two at a space, if all then fit `width`.
bool breakTicks(std::vector<Tick> &ticks, double width, const Lettering &lettering)
{
    std::vector<Tick> broken;
    for (const Tick &tick : ticks) {
        const QStringList lines = lettering.wrapped(tick.text, width);
        if (lines.size() > 2 || lines.join(' ') != tick.text)
            return false;
        broken.push_back({tick.value, lines.join('\n')});
    }
    ticks = std::move(broken);
    return true;
}

/// A few bars in a tall plot would be slabs.
void slimLyingLanes(ChartLayout &layout, const Figure &figure)
{
    constexpr double thickest = 24;
    for (std::size_t i = 0; i < figure.series.size() && !figure.y.categories.empty(); ++i) {
        Lane &lane = layout.lanes[i];
        const double thickness = lane.width * layout.y.length() / layout.y.span.length();
        if (isLying(figure.series[i]) && thickness > thickest)
            lane = {lane.offset * thickest / thickness, lane.width * thickest / thickness};
    }
}

void layOutAxes(ChartLayout &layout, const Figure &figure, const std::optional<Viewport> &zoom)
{
    const Lettering lettering(chartTextSize);
    QRectF &plot = layout.plot;
    const QSizeF size = plot.size();
    layout.lanes = lanesOf(figure);
    AxisPlan x = planAxis(figure.x, extentOf(figure, layout.lanes, Qt::Horizontal),
                          std::clamp(int(size.width() / 75), 2, 8), zoom ? &zoom->x : nullptr);
    AxisPlan y = planAxis(figure.y, extentOf(figure, layout.lanes, Qt::Vertical),
                          std::clamp(int(size.height() / 50), 2, 7), zoom ? &zoom->y : nullptr);

    layout.yLabel = labelLines(figure.y.label, size.height() - 16, lettering);
    layout.xLabel = labelLines(figure.x.label, size.width() - 16, lettering);
    const double yTickWidth = std::min(widestTick(y.ticks, lettering), 0.42 * size.width());
    const double xTickWidth = widestTick(x.ticks, lettering);
    const double overhang = figure.x.categories.empty() ? xTickWidth / 2 + 1 : 0;
    const double left =
        double(layout.yLabel.size()) * chartLineHeight + (y.ticks.empty() ? 4 : yTickWidth + 11);
    const double endRoom = roomForEndLabels(figure, x.scale, size);
    plot.adjust(std::max(left, overhang), chartLineHeight / 2, -std::max({endRoom, overhang, 5.0}), 0);
    plot.setWidth(std::max(plot.width(), 10.0));
    plot.setTop(plot.top() + layOutLegend(layout, figure, endRoom > 0));

    const double pitch = plot.width() / double(std::max<std::size_t>(x.ticks.size(), 1));
    const bool crowded = !figure.x.categories.empty() && xTickWidth + 6 > pitch && xTickWidth > 34;
    const bool broken = crowded && breakTicks(x.ticks, pitch - 6, lettering);
    layout.slantedTicks = crowded && !broken;
    const double slantedLength =
        std::min({xTickWidth, 0.4 * size.height(), 1.4 * (plot.left() + pitch / 2) - 8});
    const double tickHeight = x.ticks.empty()       ? 5
                              : layout.slantedTicks ? 0.71 * slantedLength + 18
                              : broken              ? 33
                                                    : 20;
    plot.setHeight(
        std::max(plot.height() - tickHeight - double(layout.xLabel.size()) * chartLineHeight - 2, 10.0));

    const bool downwards = !figure.y.categories.empty();
    layout.x = {x.scale.span, x.scale.logarithmic, plot.left(), plot.right()};
    layout.y = {y.scale.span, y.scale.logarithmic, downwards ? plot.top() : plot.bottom(),
                downwards ? plot.bottom() : plot.top()};
    if (broken)
        layout.xTicks = std::move(x.ticks);
    else if (layout.slantedTicks)
        layout.xTicks = spacedTicks(x.ticks, layout.x, 16, slantedLength, lettering);
    else
        layout.xTicks = spacedTicks(x.ticks, layout.x, xTickWidth + 5, size.width(), lettering);
    layout.yTicks = spacedTicks(y.ticks, layout.y, chartTextSize, yTickWidth, lettering);
    slimLyingLanes(layout, figure);
    if (endRoom > 0)
        layOutEndLabels(layout, figure);
}

/// One scale for both directions, so that boxes keep their shape.
void fitDiagram(ChartLayout &layout, const Diagram &diagram, const std::optional<Viewport> &zoom)
{
    const QRectF shown =
        zoom ? QRectF(zoom->x.low, zoom->y.low, zoom->x.length(), zoom->y.length()) : diagramBounds(diagram);
    const QRectF &plot = layout.plot;
    const double scale =
        std::min({plot.width() / shown.width(), plot.height() / shown.height(), zoom ? 8 : 1.15});
    const QPointF half = QPointF(plot.width(), plot.height()) / (2 * scale);
    const QRectF seen(shown.center() - half, shown.center() + half);
    layout.x = {{seen.left(), seen.right()}, false, plot.left(), plot.right()};
    layout.y = {{seen.top(), seen.bottom()}, false, plot.top(), plot.bottom()};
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
        layout.title =
            labelLines(figure.title, layout.area.width(), Lettering(chartTitleSize, QFont::DemiBold), 3);
    if (!layout.title.isEmpty())
        layout.plot.setTop(layout.plot.top() + double(layout.title.size()) * chartTitleHeight + 5);
    layout.plot.setSize(layout.plot.size().expandedTo({30, 30}));
    if (figure.diagram)
        fitDiagram(layout, *figure.diagram, zoom);
    else
        layOutAxes(layout, figure, zoom);
    return layout;
}

} // namespace hunch
