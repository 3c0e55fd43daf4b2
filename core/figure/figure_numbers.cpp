#include "core/figure/figure_numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

Cell exactCell(double value)
{
    return std::isnan(value) ? Cell{} : Cell{fmt::format("{}", value), value};
}

Cell pointCell(const Axis &axis, const std::vector<double> &values, std::size_t point)
{
    if (point >= values.size())
        return {};
    const double value = values[point];
    const bool named = value >= 0 && value < double(axis.categories.size()) && value == std::floor(value);
    return named ? Cell{axis.categories[std::size_t(value)]} : exactCell(value);
}

void addSeriesNumbers(Table &table, const Figure &figure)
{
    const bool intervals = std::ranges::any_of(figure.series, [](const Series &s) { return !s.low.empty(); });
    const bool labels = std::ranges::any_of(figure.series, [](const Series &s) { return !s.labels.empty(); });
    table.header = {"Series", figure.x.label.empty() ? "x" : figure.x.label,
                    figure.y.label.empty() ? "y" : figure.y.label};
    if (intervals)
        table.header.insert(table.header.end(), {"Low", "High"});
    if (labels)
        table.header.emplace_back("Label");
    for (std::size_t index = 0; index < figure.series.size(); ++index) {
        const Series &series = figure.series[index];
        const std::string name = series.name.empty() ? fmt::format("Series {}", index + 1) : series.name;
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            std::vector<Cell> row{{name}, pointCell(figure.x, series.x, i), pointCell(figure.y, series.y, i)};
            if (intervals)
                row.insert(row.end(), {pointCell({}, series.low, i), pointCell({}, series.high, i)});
            if (labels)
                row.push_back({i < series.labels.size() ? series.labels[i] : ""});
            table.rows.push_back(std::move(row));
        }
    }
}

void addHeatMapNumbers(Table &table, const Figure &figure)
{
    table.header = figure.x.categories;
    table.header.insert(table.header.begin(), figure.y.label + " \\ " + figure.x.label);
    std::size_t next = 0;
    for (const std::string &category : figure.y.categories) {
        auto &row = table.rows.emplace_back(1, Cell{category});
        for (const HeatMap &map = *figure.heatMap; row.size() < table.header.size(); ++next)
            row.push_back(map.counts.empty() ? pointCell({}, map.values, next)
                                             : Cell{.text = map.texts[next],
                                                    .number = map.counts[next],
                                                    .parts = {{"share", map.values[next]}}});
    }
}

void addDiagramNumbers(Table &table, const Diagram &diagram)
{
    table.header = {"Part", "Box", "To", "Label", "Value"};
    for (const Diagram::Box &box : diagram.boxes) {
        table.rows.push_back({{"box"}, {box.title}, {}, {box.subtitle}, {}});
        for (const Diagram::Bar &bar : box.bars)
            table.rows.push_back({{"bar"}, {box.title}, {}, {bar.label}, exactCell(bar.share)});
    }
    for (const Diagram::Arrow &arrow : diagram.arrows)
        table.rows.push_back({{"arrow"},
                              {diagram.boxes.at(arrow.from).title},
                              {diagram.boxes.at(arrow.to).title},
                              {arrow.label},
                              exactCell(arrow.weight)});
}

} // namespace

Table numbersOf(const Figure &figure)
{
    Table table{.title = figure.title, .caption = figure.caption};
    if (figure.diagram)
        addDiagramNumbers(table, *figure.diagram);
    else if (figure.heatMap)
        addHeatMapNumbers(table, figure);
    else
        addSeriesNumbers(table, figure);
    return table;
}

} // namespace hunch
