#include "core/learning/permutation_importance.h"

#include "core/base/parallel.h"
#include "core/cases/outcomes/outcome_kind.h"

#include <atomic>

namespace hunch {

Result<std::vector<double>> permutationImportance(const Model &model, const Cases &heldOut, Seed seed,
                                                  const Task &task)
{
    // The work grows with the square of the width, so wide tables get fewer shuffled cases.
    const double width = std::max(heldOut.featureCount(), 1);
    const int size = int(std::clamp(2e7 / (width * width), 30.0, 600.0));
    Random random(seed);
    std::vector<int> rows;
    while (heldOut.size() > 0 && std::ssize(rows) < size) {
        const std::vector<int> order = random.permutation(heldOut.size());
        rows.insert(rows.end(), order.begin(), order.begin() + std::min(size, heldOut.size()));
    }
    const Cases cases = model.blanks->fill(heldOut.subset(rows));
    const std::vector<int> donors = random.permutation(cases.size());
    const auto lossOn = [&, loss = cases.schema().kind->loss](const Cases &shown) {
        return loss->shortfall(loss->influences(pooledOnce(model.predictor->predict(shown), cases)).score);
    };
    const double intact = lossOn(cases);

    std::vector<double> rises(cases.featureCount());
    std::atomic<int> done = 0;
    HUNCH_CHECK(parallelTry(cases.featureCount(), [&](int feature) {
        Cases::Values shuffled(cases.size());
        for (int i = 0; i < cases.size(); ++i)
            shuffled[i] = cases.value(donors[i], feature);
        rises[feature] = lossOn(cases.withColumns({{feature, std::move(shuffled)}})) - intact;
        task.report("Measuring importance: feature", ++done, cases.featureCount());
        return task.proceed();
    }));
    return rises;
}

} // namespace hunch
