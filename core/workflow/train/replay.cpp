#include "core/workflow/train/replay.h"

#include "core/workflow/train/training_figures.h"

namespace hunch {
namespace {

void keepFirstPoints(Series &series, std::size_t count)
{
    series.x.resize(std::min(count, series.x.size()));
    series.y.resize(series.x.size());
}

/// The draws so far, and the way that the last few took.
void windBackDraws(Figure &figure, std::size_t count)
{
    constexpr long trailLength = 6;
    Series &draws = figure.series.front();
    keepFirstPoints(draws, count);
    const auto first = std::max<std::ptrdiff_t>(0, std::ssize(draws.x) - trailLength);
    Series trail{.hue = Hue::Ink,
                 .x = {draws.x.begin() + first, draws.x.end()},
                 .y = {draws.y.begin() + first, draws.y.end()}};
    Series newest{.mark = Mark::Points, .hue = Hue::Ink, .x = {draws.x.back()}, .y = {draws.y.back()}};
    figure.series.push_back(std::move(trail));
    figure.series.push_back(std::move(newest));
}

bool showsTraces(const FigureRecipe &recipe)
{
    return std::ranges::count(traceViews, recipe.arguments.at("view")) > 0;
}

} // namespace

Replay Replay::of(const Training &training)
{
    Replay replay{processFigures(training)};
    if (replay.figures.empty() || !showsTraces(replay.figures.front().recipe))
        return replay;
    const Figure &traces = replay.figures.front().figure;
    replay.stepName = traces.x.label;
    replay.steps =
        std::ranges::max_element(traces.series, {}, [](const Series &line) { return line.x.size(); })->x;
    return replay;
}

std::vector<RecipeFigure> Replay::at(int index) const
{
    std::vector<RecipeFigure> earlier = figures;
    if (index + 1 >= std::ssize(steps))
        return earlier;
    for (auto &[figure, recipe] : earlier) {
        if (showsTraces(recipe)) {
            for (Series &line : figure.series)
                keepFirstPoints(line, std::ranges::upper_bound(line.x, steps[index]) - line.x.begin());
        } else if (recipe.arguments.at("view") == drawsView) {
            windBackDraws(figure, std::size_t(steps[index]));
        } else {
            continue;
        }
        recipe = {};
    }
    return earlier;
}

} // namespace hunch
