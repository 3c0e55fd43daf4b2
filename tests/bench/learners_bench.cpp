#include "core/base/parallel.h"
#include "core/learners/catalogue.h"
#include "core/learning/model.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

#include <benchmark/benchmark.h>

// One fit of Blend and of each rival, tuning included, and its answers for a tenth as many cases. One core.

namespace hunch {
namespace {

void fitAndPredict(benchmark::State &state, const std::string &id, const test::ClinicPlan &plan)
{
    setThreadLimit(1);
    const LearnerChoice choice = test::valueOf(chooseLearner(id));
    const FilledCases training = fillTrainingCases(test::clinicCases(plan), {});
    test::ClinicPlan unseenPlan = plan;
    unseenPlan.cases /= 10;
    unseenPlan.seed = plan.seed.child("unseen");
    const Cases unseen = test::clinicCases(unseenPlan);
    const FitContext context{.knowledge = test::clinicKnowledge(test::Advice::Right, plan.classes)};
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(test::valueOf(fitModel(choice, training, context)).predict(unseen));
}

} // namespace
} // namespace hunch

int main(int argc, char **argv)
{
    const std::map<std::string, hunch::test::ClinicPlan> shapes{
        {"50x20", {.cases = 50, .noiseColumns = 16}},
        {"200x50", {.cases = 200, .noiseColumns = 46}},
        {"200x5000", {.cases = 200, .noiseColumns = 4996}},
        {"20classes", {.cases = 1000, .classes = 20, .noiseColumns = 16}},
        {"1000values", {.cases = 3000, .noiseColumns = 16, .wards = 1000}},
        {"100000x100", {.cases = 100000, .noiseColumns = 96}}};
    for (const auto &[shape, plan] : shapes) {
        for (const char *id : {"blend", "logistic", "boosted-trees", "naive-bayes", "svm", "knn", "c45"})
            benchmark::RegisterBenchmark(fmt::format("{}/{}", id, shape).c_str(), hunch::fitAndPredict, id,
                                         plan)
                ->MeasureProcessCPUTime()
                ->Unit(benchmark::kMillisecond);
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
