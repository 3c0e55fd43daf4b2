#include "ui/charts/series_names.h"

#include "core/base/text.h"
#include "ui/charts/lettering.h"

#include <QPainter>

#include <map>
#include <set>

namespace hunch {
namespace {

constexpr double legendRowHeight = 15;
constexpr double sideLegendGap = 20;
constexpr double endLabelGap = 10;
constexpr double endLabelHeight = 13;

/// In greyscale only its dashes tell a line, so they must repeat.
double lineSampleWidth(const ChartStyle &style)
{
    return style.greyscale ? 40 : 20;
}

/// Where colour does not tell the lines apart, each name at an end has a sample of its dashes before it.
double endSampleRoom(const Figure &figure, const ChartStyle &style)
{
    std::map<Hue, std::string_view> names;
    for (const Series &series : figure.series) {
        if (series.mark == Mark::Line && !series.name.empty() &&
            names.try_emplace(style.greyscale ? Hue::Ink : series.hue, series.name).first->second !=
                series.name)
            return lineSampleWidth(style) + 5;
    }
    return 0;
}

Lettering endLabelLettering()
{
    return Lettering(chartTextSize, QFont::DemiBold);
}

struct LineEnd {
    int series = 0;
    std::size_t point = 0;
};

/// The last point of each named line that is within the x axis's span.
std::vector<LineEnd> namedLineEnds(const Figure &figure, const Scale &x)
{
    std::vector<LineEnd> ends;
    for (int i = 0; i < int(figure.series.size()); ++i) {
        const Series &series = figure.series[i];
        if (series.mark != Mark::Line || series.name.empty())
            continue;
        for (std::size_t point = pointCount(series); point-- > 0;) {
            if (std::isfinite(series.y[point]) && x.linear(series.x[point]) <= x.span.high + 1e-9) {
                ends.push_back({i, point});
                break;
            }
        }
    }
    return ends;
}

/// Sorted heights that are a line apart and nearest to those wanted: neighbours that collide are pooled.
void spreadApart(std::vector<NameLabel> &labels, double top, double bottom)
{
    struct Pool {
        double sum = 0;
        int count = 0;
    };
    std::vector<Pool> pools;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        Pool pool{labels[i].place.y() - double(i) * endLabelHeight, 1};
        while (!pools.empty() && pools.back().sum / pools.back().count > pool.sum / pool.count) {
            pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
            pools.pop_back();
        }
        pools.push_back(pool);
    }
    const double lowest = std::max(top, bottom - (double(labels.size()) - 1) * endLabelHeight);
    std::size_t next = 0;
    for (const Pool &pool : pools) {
        for (int i = 0; i < pool.count; ++i, ++next)
            labels[next].place.setY(std::clamp(pool.sum / pool.count, top, lowest) +
                                    double(next) * endLabelHeight);
    }
}

std::vector<NameLabel> legendEntries(const Figure &figure, bool linesAreLabelled)
{
    std::vector<NameLabel> entries;
    if (figure.heatMap) {
        const bool signs =
            std::ranges::any_of(figure.heatMap->values, [](double value) { return value < 0; });
        for (double heat : {signs ? -1.0 : 0.0, signs ? 0.0 : 0.5, 1.0}) {
            if (figure.heatMap->texts.empty())
                entries.push_back(
                    {.text = onOneLine(formatNumber(heat * heatScale(*figure.heatMap))), .heat = heat});
        }
        return entries;
    }
    std::set<std::string_view> named{""};
    for (const Series &series : figure.series) {
        if (linesAreLabelled && series.mark == Mark::Line)
            named.insert(series.name);
    }
    for (int i = 0; i < int(figure.series.size()); ++i) {
        const Series &series = figure.series[i];
        if (series.mark != Mark::Letters && pointCount(series) > 0 && named.insert(series.name).second)
            entries.push_back({i, onOneLine(series.name)});
    }
    return entries;
}

void paintLegendSample(QPainter &painter, const Figure &figure, const NameLabel &label,
                       const ChartStyle &style)
{
    const QPointF right = label.place - QPointF(5, 0);
    const Series *series = label.series < 0 ? nullptr : &figure.series[label.series];
    painter.setPen(series ? style.outline(*series) : Qt::NoPen);
    painter.setBrush(series ? style.fill(*series) : style.heat(label.heat));
    if (!series || isBars(*series)) {
        painter.drawRect(QRectF(right - QPointF(10, 5), QSizeF(10, 10)));
    } else if (!hasMarkers(*series)) {
        painter.setPen(style.linePen(figure, *series));
        painter.drawLine(right - QPointF(lineSampleWidth(style), 0), right);
    } else {
        paintMarker(painter, style, series->hue, right - QPointF(4, 0), markerSize / 2);
    }
}

} // namespace

double roomForSideLegend(const Figure &figure, const ChartStyle &style, QSizeF size)
{
    const Lettering lettering(chartTextSize);
    const std::vector<NameLabel> entries = legendEntries(figure, false);
    double room = 0;
    for (const NameLabel &entry : entries)
        room = std::max(room, sideLegendGap + lineSampleWidth(style) + lettering.width(entry.text) + 2);
    // Above the plot, it would take about this much of the height.
    const double above = double(entries.size()) * legendRowHeight;
    return figure.square && above < 0.8 * size.height() && size.width() - room > size.height() - above / 2
               ? room
               : 0;
}

void layOutSideLegend(ChartLayout &layout, const Figure &figure, const ChartStyle &style)
{
    QPointF next =
        layout.plot.topRight() + QPointF(sideLegendGap + lineSampleWidth(style), legendRowHeight / 2);
    for (NameLabel &entry : legendEntries(figure, false)) {
        entry.place = next;
        next.ry() += legendRowHeight;
        layout.names.push_back(entry);
    }
}

double roomForEndLabels(const Figure &figure, const ChartStyle &style, const Scale &x, QSizeF size)
{
    if (figure.square)
        return 0;
    const std::vector<LineEnd> ends = namedLineEnds(figure, x);
    const Lettering lettering = endLabelLettering();
    std::set<std::pair<float, float>> places;
    Span across;
    double widest = 0;
    for (const auto &[index, point] : ends) {
        const Series &series = figure.series[index];
        places.emplace(series.x[point], series.y[point]);
        across.include(x.linear(series.x[point]));
        widest = std::max(widest, lettering.width(onOneLine(series.name)));
    }
    widest += endSampleRoom(figure, style);
    const bool meet = 2 * places.size() <= ends.size();
    const bool fit =
        widest < 0.34 * size.width() && double(ends.size()) * endLabelHeight < 0.7 * size.height();
    return !meet && fit && across.length() < 0.15 * x.span.length() ? widest + endLabelGap + 1 : 0;
}

void layOutEndLabels(ChartLayout &layout, const Figure &figure, const ChartStyle &style)
{
    const QRectF &plot = layout.plot;
    std::vector<NameLabel> labels;
    double column = plot.left();
    for (const auto &[series, point] : namedLineEnds(figure, layout.x)) {
        const QPointF end = layout.placeOf(figure, series, point);
        if (!ChartLayout::isFinite(end))
            continue;
        const std::size_t last = pointCount(figure.series[series]) - 1;
        const bool cut = point < last && layout.placeOf(figure, series, last).x() > plot.right();
        const QPointF shown(cut ? plot.right() : end.x(), std::clamp(end.y(), plot.top(), plot.bottom()));
        labels.push_back({series, onOneLine(figure.series[series].name), shown, shown});
        column = std::max(column, shown.x());
    }
    std::ranges::stable_sort(labels, {}, [](const NameLabel &label) { return label.place.y(); });
    spreadApart(labels, plot.top(), plot.bottom() - 2);
    for (NameLabel &label : labels) {
        label.place.setX(column + endLabelGap + endSampleRoom(figure, style));
        layout.names.push_back(label);
    }
}

double layOutLegend(ChartLayout &layout, const Figure &figure, const ChartStyle &style, bool linesAreLabelled)
{
    const Lettering lettering(chartTextSize);
    const double top = layout.plot.top();
    const double left = layout.area.left() + 2;
    const double right = layout.area.right();
    QPointF next(left, top);
    for (NameLabel &entry : legendEntries(figure, linesAreLabelled)) {
        const bool line = entry.series >= 0 && figure.series[entry.series].mark == Mark::Line;
        const double sample = line ? lineSampleWidth(style) + 7 : 16;
        entry.text = lettering.elided(entry.text, right - left - sample);
        const double width = sample + lettering.width(entry.text);
        if (next.x() > left && next.x() + width > right) {
            // The names that find no room still show on hover.
            if (next.y() - top + 2 * legendRowHeight > 0.45 * layout.plot.height())
                break;
            next = {left, next.y() + legendRowHeight};
        }
        entry.place = next + QPointF(sample, 0);
        next.rx() += width + 12;
        layout.names.push_back(entry);
    }
    return layout.names.empty() ? 0 : next.y() - top + legendRowHeight + 5;
}

void paintNames(QPainter &painter, const Figure &figure, const ChartLayout &layout, const ChartStyle &style)
{
    const Lettering legend(chartTextSize);
    const Lettering atEnds = endLabelLettering();
    const double sampleRoom = endSampleRoom(figure, style);
    for (const NameLabel &label : layout.names) {
        if (!label.lineEnd || sampleRoom > 0)
            paintLegendSample(painter, figure, label, style);
        if (!label.lineEnd) {
            legend.draw(painter, label.text, label.place, style.theme.text);
            continue;
        }
        const Hue hue = figure.series[label.series].hue;
        if (std::abs(label.lineEnd->y() - label.place.y()) > 3) {
            painter.setPen(QPen(withAlpha(style.colour(hue), 0.6), 0.7));
            painter.drawLine(*label.lineEnd + QPointF(2, 0), label.place - QPointF(sampleRoom + 2, 0));
        }
        atEnds.draw(painter, label.text, label.place, style.textColour(hue));
    }
}

} // namespace hunch
