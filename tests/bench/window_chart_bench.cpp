#include "core/base/random.h"
#include "tests/window_support/window_sandbox.h"
#include "ui/charts/chart_view.h"

#include <benchmark/benchmark.h>

namespace hunch {
namespace {

/// Four noisy series that share so many points.
Figure noisyFigure(Mark mark, long points, Seed seed)
{
    Random random(seed);
    Figure figure{.x = {.label = "Step"}, .y = {.label = "Value"}};
    for (int index = 0; index < 4; ++index) {
        Series series{.name = "Chain " + std::to_string(index + 1), .mark = mark, .hue = hueAt(index)};
        for (long i = 0; i < points / 4; ++i) {
            series.x.push_back(double(i));
            series.y.push_back(index + 0.3 * random.normal());
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

/// New data, laid out and painted.
void chartFrame(benchmark::State &state, Mark mark)
{
    const std::vector figures{noisyFigure(mark, state.range(), {1}), noisyFigure(mark, state.range(), {2})};
    ChartView view;
    view.resize(700, 400);
    std::size_t frame = 0;
    for ([[maybe_unused]] auto turn : state) {
        view.setFigure(figures[frame++ % 2]);
        benchmark::DoNotOptimize(view.grab());
    }
}

BENCHMARK_CAPTURE(chartFrame, lines, Mark::Line)
    ->Arg(40)
    ->Arg(4000)
    ->Arg(100'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(chartFrame, points, Mark::Points)->Arg(5000)->Arg(50'000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hunch

int main(int argc, char **argv)
{
    const hunch::test::WindowSandbox sandbox(argc, argv);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
