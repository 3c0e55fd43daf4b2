#include "core/base/parallel.h"
#include "core/cases/encoding.h"
#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/roles.h"
#include "core/learners/catalogue.h"
#include "core/learning/model.h"
#include "core/table/data_source.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <benchmark/benchmark.h>
#include <fann.h>
#include <hwy/targets.h>

#include <ctime>

// IANN beside FANN on one core: 24 hidden units, 100 epochs case by case, logistic units, rate 0.3.
// Hunch's time is the whole fit, with encoding; FANN's is its epochs alone.

namespace hunch {
namespace {

using test::valueOf;

constexpr int benchEpochs = 100;
constexpr int benchHiddenUnits = 24;

Cases spliceCases()
{
    const Dataset table = valueOf(readDataset({{{test::sourceFolder() / "sample_projects/splice.csv"}}}));
    Notices notices;
    return valueOf(makeCases(table, {.outcome = "junction"}, notices));
}

/// Three classes, each with its own means.
Cases denseCases(int features)
{
    constexpr int size = 3190;
    Random random(Seed{});
    Schema schema{{}, "class", {"a", "b", "c"}, {"a", "b", "c"}};
    std::vector<int> outcomes(size);
    std::ranges::generate(outcomes, [&] { return random.below(3); });
    std::vector<Cases::Values> columns(features);
    for (Cases::Values &column : columns) {
        schema.features.push_back({fmt::format("x{}", schema.features.size())});
        const std::array means{random.normal(), random.normal(), random.normal()};
        for (const int outcome : outcomes)
            column.push_back(float(random.normal() + 2 * means[outcome] / std::sqrt(features)));
    }
    return {std::make_shared<Schema>(schema), columns, {outcomes}};
}

struct Timed {
    double seconds = 0;
    /// On the training cases, to show that both have done the same work.
    double accuracy = 0;
};

double processorSecondsSince(std::clock_t start)
{
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

Timed timeFann(const Cases &cases)
{
    const Inputs inputs = Encoding::fit(cases, Scaling::Tempered).encode(cases);
    std::vector<float> rows = inputs.dense();
    const int classes = cases.classCount();
    const std::unique_ptr<fann, decltype(&fann_destroy)> network(
        fann_create_standard(3, inputs.width, benchHiddenUnits, classes), fann_destroy);
    // At its default steepness of 0.5, FANN's sigmoid is the logistic function.
    fann_set_activation_function_hidden(network.get(), FANN_SIGMOID);
    fann_set_activation_function_output(network.get(), FANN_SIGMOID);
    fann_set_train_error_function(network.get(), FANN_ERRORFUNC_LINEAR);
    fann_set_learning_rate(network.get(), 0.3F);
    fann_randomize_weights(network.get(), -0.5F, 0.5F);
    Random random(Seed{});
    std::vector<int> order = random.permutation(cases.size());
    std::vector<float> targets(classes);

    const std::clock_t start = std::clock();
    for (int epoch = 0; epoch < benchEpochs; ++epoch) {
        random.shuffle(order);
        for (const int i : order) {
            targets[cases.outcomes()[i]] = 1;
            fann_train(network.get(), &rows[i * inputs.width], targets.data());
            targets[cases.outcomes()[i]] = 0;
        }
    }
    Timed timed{processorSecondsSince(start)};
    for (const int i : order) {
        const float *outputs = fann_run(network.get(), &rows[i * inputs.width]);
        timed.accuracy += (std::max_element(outputs, outputs + classes) - outputs == cases.outcomes()[i]) /
                          double(cases.size());
    }
    return timed;
}

void iannBesideFann(benchmark::State &state, const Cases &cases, std::int64_t instructionSets)
{
    setThreadLimit(1);
    const Timed peer = timeFann(cases);
    const LearnerChoice choice =
        valueOf(chooseLearner(fmt::format("iann:hidden={}:epochs={}", benchHiddenUnits, benchEpochs)));
    const FilledCases filled = fillTrainingCases(cases, Seed{});
    const Knowledge knowledge{KnowledgeSource(Importances{{cases.schema().features[0].name, {0.4}}})};
    hwy::SetSupportedTargetsForTest(hwy::SupportedTargets() & instructionSets);
    std::optional<Model> model;
    const std::clock_t start = std::clock();
    for ([[maybe_unused]] const auto round : state)
        model = valueOf(fitModel(choice, filled, {.knowledge = knowledge}));
    const double seconds = processorSecondsSince(start) / double(state.iterations());
    hwy::SetSupportedTargetsForTest(0);

    const double right = accuracy(model->predict(cases), cases.outcomes());
    state.counters["ns a step"] = 1e9 * seconds / (benchEpochs * cases.size());
    state.counters["FANN seconds"] = peer.seconds;
    state.counters["times FANN"] = peer.seconds / seconds;
    state.counters["accuracy"] = right;
    state.counters["FANN accuracy"] = peer.accuracy;
    if (right < peer.accuracy - 0.03)
        state.SkipWithError("Hunch fitted the cases less well than FANN");
}

constexpr std::int64_t widestVectors = ~std::int64_t(0);
/// Better targets have lower bits.
constexpr std::int64_t avx2AtMost = ~(std::int64_t(HWY_AVX2) - 1);

// A fixed number of rounds, so that FANN runs once for each line.
BENCHMARK_CAPTURE(iannBesideFann, splice, spliceCases(), widestVectors)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(iannBesideFann, splice_avx2, spliceCases(), avx2AtMost)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(iannBesideFann, dense240, denseCases(240), widestVectors)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(iannBesideFann, dense240_avx2, denseCases(240), avx2AtMost)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(iannBesideFann, dense30, denseCases(30), widestVectors)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hunch

BENCHMARK_MAIN();
