#include "core/workflow/curve/curve_figure.h"

#include "core/base/text.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

std::string curveCaption(const LearningCurves &curves)
{
    const std::string extent =
        curves.isComplete() ? "Mean of " + counted(curves.repeats, "random draw")
                            : fmt::format("So far {} of {} splits", curves.splitsDone, curves.splitCount());
    return fmt::format(
        "{} from {}, tested on {}. 95% intervals {}.", extent, counted(curves.caseCount, "case"),
        curves.mostTestCases > 0 && curves.mostTestCases < curves.caseCount
            ? "at most " + counted(curves.mostTestCases, "other case")
            : "cases not drawn",
        !curves.measure->isShare ? "are Student's for the draws"
                                 : "combine Student's for the draws with Wilson's for the cases");
}

std::string curveScoreTitle(const LearningCurves &curves)
{
    return std::string(curves.measure->isHitRate ? "Error" : curves.measure->title);
}

} // namespace

std::string curveScoreName(const LearningCurves &curves)
{
    return std::string(curves.measure->isHitRate ? "error" : curves.measure->words);
}

Figure curveFigure(const LearningCurves &curves)
{
    Figure figure{fmt::format("Learning curves (draws from {})", counted(curves.caseCount, "case")),
                  curveCaption(curves)};
    figure.x = {.label = "Training cases",
                .logarithmic = std::ranges::count(curves.sizes, 0) == 0,
                .ticks = {curves.sizes.begin(), curves.sizes.end()}};
    figure.y = {.label = curveScoreTitle(curves), .percent = curves.measure->isPercent};
    if (curves.measure->isHitRate)
        figure.y.minimum = 0;
    for (int entrant = 0; entrant < std::ssize(curves.entrants); ++entrant) {
        const EntrantLabel &label = curves.entrants[entrant].label;
        Series line{label.title, Mark::Line, label.hue, label.dashed};
        for (int size = 0; size < std::ssize(curves.sizes); ++size) {
            const Estimate score = curves.score(entrant, size);
            if (std::isnan(score.value))
                continue;
            line.x.push_back(curves.sizes[size]);
            line.y.push_back(score.value);
            line.low.push_back(std::isnan(score.low) ? score.value : score.low);
            line.high.push_back(std::isnan(score.high) ? score.value : score.high);
        }
        if (line.x.size() == 1)
            line.mark = Mark::Points;
        if (!line.x.empty())
            figure.series.push_back(std::move(line));
    }
    return figure;
}

Table curveTable(const LearningCurves &curves)
{
    Table table{
        curveScoreTitle(curves) + " by the number of training cases", {"Learner"}, {}, curveCaption(curves)};
    for (const int size : curves.sizes)
        table.header.push_back(counted(size, "case"));
    for (int entrant = 0; entrant < std::ssize(curves.entrants); ++entrant) {
        std::vector<Cell> &row = table.rows.emplace_back(1, Cell{curves.entrants[entrant].label.title});
        for (int size = 0; size < std::ssize(curves.sizes); ++size)
            row.push_back(scoreCell(curves.measure, curves.score(entrant, size)));
    }
    return table;
}

std::string worthInWords(const KnowledgeWorth &worth)
{
    const std::string cases = counted(worth.cases, "case") + (worth.cases == 1 ? " does" : " do");
    const auto [value, low, high] = worth.without;
    if (worth.beyondCurve && low >= worth.largestSize)
        return fmt::format("{} better than {:.0f} do without it", cases, value);
    if (worth.beyondCurve)
        return fmt::format("{} what at least {:.0f} do without it", cases, low);
    return fmt::format("{} what {:.0f} do without it (95% interval {:.0f} to {:.0f}{})", cases, value, low,
                       high, high >= worth.largestSize ? " or more" : "");
}

} // namespace hunch
