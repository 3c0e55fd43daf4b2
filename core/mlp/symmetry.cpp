#include "core/mlp/symmetry.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/numerics/assignment.h"
#include "core/numerics/matrix.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

/// Reference units × the network's units: the dot products of their weights. Lengths are the same in every
/// form, so the form with the largest total is the nearest. Outgoing weights count only in the last hidden
/// layer: elsewhere their order is not settled yet.
Matrix unitSimilarities(const MlpShape &shape, int hiddenLayer, const Weights &reference,
                        const Weights &weights)
{
    const MlpLayer &layer = shape.layers()[hiddenLayer];
    const MlpLayer &next = shape.layers()[hiddenLayer + 1];
    const int outgoing = hiddenLayer + 1 == shape.hiddenLayerCount() ? next.units : 0;
    Matrix similarities(layer.units, layer.units);
    for (int wanted = 0; wanted < layer.units; ++wanted) {
        for (int unit = 0; unit < layer.units; ++unit) {
            double sum = 0;
            for (int input = 0; input <= layer.inputs; ++input)
                sum += double(reference[layer.weight(input, wanted)]) * weights[layer.weight(input, unit)];
            for (int output = 0; output < outgoing; ++output)
                sum += double(reference[next.weight(wanted, output)]) * weights[next.weight(unit, output)];
            similarities(wanted, unit) = sum;
        }
    }
    return similarities;
}

/// Each unit's best sign does not depend on the others', so the best of an order's 2^L forms is known at
/// once.
std::vector<int> bestOfAllOrders(const Matrix &scores)
{
    std::vector<int> order = indicesBelow(scores.rows());
    std::vector<int> best = order;
    double bestTotal = -1;
    do {
        double total = 0;
        for (int wanted = 0; wanted < scores.rows(); ++wanted)
            total += scores(wanted, order[wanted]);
        if (total > bestTotal) {
            bestTotal = total;
            best = order;
        }
    } while (std::ranges::next_permutation(order).found);
    return best;
}

std::vector<int> greedyOrder(Matrix scores)
{
    std::vector<int> order(scores.rows());
    for (int paired = 0; paired < scores.rows(); ++paired) {
        int wanted = 0;
        int unit = 0;
        scores.maxCoeff(&wanted, &unit);
        order[wanted] = unit;
        scores.row(wanted).fill(-1);
        scores.col(unit).fill(-1);
    }
    return order;
}

Relabelling nearestForm(Alignment alignment, const Matrix &similarities)
{
    const Matrix scores = similarities.cwiseAbs();
    Relabelling form{.source = alignment == Alignment::Exhaustive ? bestOfAllOrders(scores)
                               : alignment == Alignment::Greedy   ? greedyOrder(scores)
                                                                  : bestAssignment(scores)};
    for (int wanted = 0; wanted < scores.rows(); ++wanted)
        form.sign.push_back(similarities(wanted, form.source[wanted]) < 0 ? -1 : 1);
    return form;
}

Relabelling canonicalForm(const MlpLayer &layer, const Weights &weights)
{
    Relabelling form{.source = indicesBelow(layer.units)};
    std::ranges::stable_sort(form.source, {}, [&](int unit) { return std::abs(weights[layer.bias(unit)]); });
    for (const int unit : form.source)
        form.sign.push_back(weights[layer.bias(unit)] < 0 ? -1 : 1);
    return form;
}

std::vector<Weights> clusterMeans(std::span<const Weights> networks, const std::vector<int> &clusters)
{
    std::vector<int> sizes(std::ranges::max(clusters) + 1);
    Matrix sums = Matrix::Zero(std::ssize(sizes), std::ssize(networks.front()));
    for (std::size_t i = 0; i < networks.size(); ++i) {
        ++sizes[clusters[i]];
        sums.row(clusters[i]) += asRow(networks[i]).cast<double>();
    }
    std::vector<Weights> means(sizes.size(), Weights(sums.cols()));
    for (int cluster = 0; cluster < sums.rows(); ++cluster)
        asRow(means[cluster]) = (sums.row(cluster) / std::max(sizes[cluster], 1)).cast<float>();
    return means;
}

/// Aligns all to one reference, and then to their own mean.
Result<> alignFrom(const MlpShape &shape, Alignment alignment, const Weights &reference,
                   std::vector<Weights> &networks, const Task &task)
{
    parallelFor(int(networks.size()), [&](int i) { alignTo(shape, alignment, reference, networks[i]); });
    return alignWithinClusters(shape, alignment, std::vector<int>(networks.size()), networks, task);
}

/// The rounds find a local optimum only, so several first references are tried on a few networks. The mean
/// that is longest has the least variance about it.
Result<Weights> bestFirstReference(const MlpShape &shape, Alignment alignment,
                                   const std::vector<Weights> &networks, const Task &task)
{
    const int count = std::min(int(networks.size()), 60);
    Weights best;
    double bestLength = -1;
    for (int start = 0; start < std::min(count, 6); ++start) {
        std::vector<Weights> few(networks.begin(), networks.begin() + count);
        HUNCH_CHECK(alignFrom(shape, alignment, networks[start], few, task));
        Weights mean = meanWeights(few);
        const double length = std::inner_product(mean.begin(), mean.end(), mean.begin(), 0.0);
        if (best.empty() || length > bestLength) {
            bestLength = length;
            best = std::move(mean);
        }
    }
    alignTo(shape, alignment, networks.front(), best);
    return best;
}

} // namespace

void relabelUnits(const MlpShape &shape, int hiddenLayer, const Relabelling &relabelling, Weights &weights)
{
    const MlpLayer &layer = shape.layers()[hiddenLayer];
    const MlpLayer &next = shape.layers()[hiddenLayer + 1];
    const Weights old = weights;
    for (int unit = 0; unit < layer.units; ++unit) {
        const int source = relabelling.source[unit];
        for (int input = 0; input <= layer.inputs; ++input)
            weights[layer.weight(input, unit)] = relabelling.sign[unit] * old[layer.weight(input, source)];
        for (int output = 0; output < next.units; ++output)
            weights[next.weight(unit, output)] = relabelling.sign[unit] * old[next.weight(source, output)];
    }
}

Result<> checkAlignment(Alignment alignment, std::span<const int> hiddenUnits)
{
    for (const int units : hiddenUnits) {
        if (alignment == Alignment::Exhaustive && units > mostExhaustiveUnits) {
            return fail("The exhaustive alignment takes at most {} units a layer, and there are {}. Use "
                        "matching, which finds the same answer for any number.",
                        mostExhaustiveUnits, units);
        }
    }
    return {};
}

bool alignTo(const MlpShape &shape, Alignment alignment, const Weights &reference, Weights &weights)
{
    bool changed = false;
    for (int layer = 0; alignment != Alignment::Naive && layer < shape.hiddenLayerCount(); ++layer) {
        const Relabelling form =
            alignment == Alignment::Canonical
                ? canonicalForm(shape.layers()[layer], weights)
                : nearestForm(alignment, unitSimilarities(shape, layer, reference, weights));
        if (std::ranges::is_sorted(form.source) && std::ranges::min(form.sign) > 0)
            continue;
        relabelUnits(shape, layer, form, weights);
        changed = true;
    }
    return changed;
}

Result<> alignTogether(const MlpShape &shape, Alignment alignment, std::vector<Weights> &networks,
                       const Task &task)
{
    HUNCH_CHECK(checkAlignment(alignment, shape.hiddenUnits()));
    HUNCH_TRY(const Weights reference, bestFirstReference(shape, alignment, networks, task));
    return alignFrom(shape, alignment, reference, networks, task);
}

Result<> alignWithinClusters(const MlpShape &shape, Alignment alignment, const std::vector<int> &clusters,
                             std::vector<Weights> &networks, const Task &task)
{
    constexpr int mostRounds = 12;
    std::atomic<bool> changed = true;
    for (int round = 0; round < mostRounds && changed.exchange(false); ++round) {
        const std::vector<Weights> means = clusterMeans(networks, clusters);
        parallelFor(int(networks.size()), [&](int i) {
            if (!task.stopRequested() && alignTo(shape, alignment, means[clusters[i]], networks[i]))
                changed = true;
        });
    }
    return task.proceed();
}

Weights meanWeights(std::span<const Weights> networks)
{
    return clusterMeans(networks, std::vector<int>(networks.size())).front();
}

} // namespace hunch
