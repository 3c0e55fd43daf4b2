#include "core/project/project_file.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "tests/window_support/window_sandbox.h"
#include "ui/export/figure_card.h"
#include "ui/pages/importance/slider_table.h"

#include <QApplication>
#include <benchmark/benchmark.h>

namespace hunch {
namespace {

using test::WindowDriver;

SliderTable &slidersOf(WindowDriver &user)
{
    user.goTo("importance");
    auto &table = *user.find<SliderTable>();
    table.setFocus();
    return table;
}

/// From a key that moves a slider until the new curve is drawn.
void firstCurveOnSplice(benchmark::State &state)
{
    WindowDriver user;
    user.openSample("splice");
    SliderTable &table = slidersOf(user);
    const FigureCard &card = *user.find<FigureCard>();
    int row = 0;
    for ([[maybe_unused]] const auto round : state) {
        state.PauseTiming();
        table.choose(row++);
        user.settle();
        const std::vector<double> before = card.figure().series.back().y;
        state.ResumeTiming();
        user.press(Qt::Key_Right);
        while (card.figure().series.back().y == before)
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QApplication::processEvents();
    }
}

Path wideProject(const test::ScratchFolder &folder, int features)
{
    Random random(Seed{});
    std::string text = "class";
    for (int feature = 0; feature < features; ++feature)
        text += fmt::format(",gene {}", feature);
    for (int row = 0; row < 200; ++row) {
        text += row % 2 ? "\nill" : "\nwell";
        for (int feature = 0; feature < features; ++feature)
            text += fmt::format(",{:.2f}", random.normal());
    }
    const Project project{.data = {{{folder.write("wide.csv", text)}}}, .roles = {.outcome = "class"}};
    test::valueOf(writeProject(folder / "wide.hunch", project));
    return folder / "wide.hunch";
}

/// The window's own work for one step of one slider, or of all, while the preview runs.
void sliderStepAmong5000(benchmark::State &state, bool moveAll)
{
    WindowDriver user;
    user.open(wideProject(user.scratch(), 5000));
    SliderTable &table = slidersOf(user);
    table.choose(0);
    user.press(Qt::Key_A, Qt::ControlModifier);
    user.press(Qt::Key_M);
    if (!moveAll)
        table.choose(1);
    bool right = false;
    for ([[maybe_unused]] const auto round : state)
        user.press((right = !right) ? Qt::Key_Right : Qt::Key_Left);
}

BENCHMARK(firstCurveOnSplice)->Iterations(10)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sliderStepAmong5000, one, false)->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(sliderStepAmong5000, all, true)->Iterations(20)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hunch

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): the run then fails, as it should
{
    const hunch::test::WindowSandbox sandbox(argc, argv);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
