#include "core/figure/overlays.h"

#include <algorithm>

namespace hunch {

void overlay(Figure &figure, const Figure &kept, const std::string &runName)
{
    for (const Series &line : kept.series) {
        if (!line.name.empty())
            figure.series.push_back(
                {runName + ": " + line.name, Mark::Points, line.hue, line.dashed, line.x, line.y});
    }
    figure.x.logarithmic = figure.x.logarithmic && kept.x.logarithmic;
    std::vector<double> ticks;
    std::ranges::set_union(figure.x.ticks, kept.x.ticks, std::back_inserter(ticks));
    figure.x.ticks = std::move(ticks);
}

void overlay(Table &ranking, const Table &kept, const std::string &runName)
{
    for (std::vector<Cell> row : kept.rows) {
        row.front().text = runName + ": " + row.front().text;
        row.back() = {"kept run, not tested"};
        ranking.rows.push_back(std::move(row));
    }
}

} // namespace hunch
