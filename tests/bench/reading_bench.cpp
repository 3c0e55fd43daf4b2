// Reads a generated CSV file on one thread. With HUNCH_BENCH_CSV set, the file of numbers is written there
// and kept, for tests/bench/peers/reading_pandas.py to read too.

#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/data_source.h"
#include "tests/support/places.h"

#include <benchmark/benchmark.h>

#include <cmath>

namespace hunch {
namespace {

/// Every `wordsEvery`th column is a category, and one cell in a hundred is empty.
std::string generatedCsv(int rows, int columns, int wordsEvery)
{
    constexpr std::array words{"negative", "borderline", "positive"};
    Random random(Seed{1});
    std::string text;
    for (int column = 0; column < columns; ++column)
        text += fmt::format("x{}{}", column, column + 1 < columns ? ',' : '\n');
    for (long cell = 0; cell < long(rows) * columns; ++cell) {
        const bool isWord = (cell % columns + 1) % wordsEvery == 0;
        if (random.below(100) > 0)
            text += isWord ? words[random.below(3)] : fmt::format("{:.6f}", random.uniform(0, 100));
        text += (cell + 1) % columns == 0 ? '\n' : ',';
    }
    return text;
}

void readCsv(benchmark::State &state)
{
    setThreadLimit(1);
    const test::ScratchFolder folder;
    const char *kept = std::getenv("HUNCH_BENCH_CSV");
    const Path file = kept ? Path(kept) : folder / "table.csv";
    if (!writeFile(file, generatedCsv(int(state.range(0)), int(state.range(1)), int(state.range(2)))))
        state.SkipWithError("The table could not be written.");
    double sum = 0;
    for ([[maybe_unused]] auto iteration : state) {
        const Result<Dataset> dataset = readDataset({{{file}}});
        if (!dataset)
            return state.SkipWithError(dataset.error().message.c_str());
        sum = 0;
        for (const double number : dataset->columns[0].numbers)
            sum += std::isnan(number) ? 0 : number;
    }
    state.SetBytesProcessed(state.iterations() * long(std::filesystem::file_size(file)));
    state.counters["firstColumnSum"] = sum;
}

BENCHMARK(readCsv)
    ->ArgNames({"rows", "columns", "wordsEvery"})
    ->Args({200, 5000, 5000})
    ->Args({100'000, 100, 2})
    ->Args({100'000, 100, 100})
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hunch

BENCHMARK_MAIN();
