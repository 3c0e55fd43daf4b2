#include "core/prior/posterior_peak.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/numerics/matrix.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Of the batch's loss, in the prior's standard coordinates, by central differences of the gradient.
Matrix lossCurvature(const MlpShape &shape, const Batch &batch, const Gaussian &prior, Weights weights,
                     const Task &task)
{
    constexpr float step = 0.01F;
    BatchPass pass(shape, batch);
    std::vector<float> above(weights.size());
    std::vector<float> below(weights.size());
    Matrix curvature = Matrix::Zero(prior.size(), prior.size());
    for (int i = 0; i < prior.size() && !task.stopRequested(); ++i) {
        const float weight = weights[i];
        weights[i] = weight + step * prior.spread[i];
        pass.lossAndGradient(weights, above);
        weights[i] = weight - step * prior.spread[i];
        pass.lossAndGradient(weights, below);
        weights[i] = weight;
        curvature.row(i) =
            (asRow(prior.spread).cwiseProduct(asRow(above) - asRow(below)) / (4 * step)).cast<double>();
    }
    return curvature + curvature.transpose();
}

} // namespace

WeightPeak findPeak(const MlpShape &shape, const Batch &batch, const Gaussian &prior, Seed seed,
                    const MinimiseOptions &options)
{
    std::vector<WeightPeak> peaks(3);
    parallelFor(int(peaks.size()), [&](int climb) {
        Random random(seed.child("climb", climb));
        std::vector<float> start = standardNormals(prior.coordinateCount(), random);
        for (float &coordinate : start)
            coordinate *= 0.3F;
        MinimiseOptions own = options;
        if (climb > 0)
            own.onStep = nullptr;
        WeightPosterior posterior(shape, batch, prior);
        const WeightPosterior::Peak peak = posterior.climbFrom(start, own);
        peaks[climb] = {posterior.weightsAt(peak.coordinates), peak.value};
    });
    return std::ranges::min(peaks, {}, &WeightPeak::cost);
}

Result<Gaussian> approximateByGaussian(const MlpShape &shape, const Batch &batch, const Gaussian &prior,
                                       Seed seed, const Task &task)
{
    if (prior.size() > mostApproximatedWeights) {
        return fail("The Gaussian approximation takes at most {}, and this neural network has {}. Use fewer "
                    "hidden units, or the transformed prior.",
                    counted(mostApproximatedWeights, "weight"), counted(prior.size(), "weight"));
    }
    Gaussian result = roundPrior(
        findPeak(shape, batch, prior, seed, {.iterations = 300, .valueTolerance = 1e-6, .task = task})
            .weights,
        0);
    const Matrix curvature = lossCurvature(shape, batch, prior, result.mean, task);
    HUNCH_CHECK(task.proceed());
    const Eigensystem system = symmetricEigensystem(curvature);
    for (int axis = 0; axis < prior.size(); ++axis) {
        // Where the loss curves downwards, the cases say nothing and the prior's own spread stays.
        const double length = 1 / std::sqrt(1 + std::max(system.values[axis], 0.0));
        for (int i = 0; i < prior.size(); ++i)
            result.directions.push_back(float(length * system.vectors(axis, i) * prior.spread[i]));
    }
    return result;
}

} // namespace hunch
