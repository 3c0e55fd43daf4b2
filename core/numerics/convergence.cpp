#include "core/numerics/convergence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

/// Averaged over the rows, which are centred.
double autocovariance(const Matrix &rows, int lag)
{
    double sum = 0;
    for (int i = 0; i < rows.rows(); ++i)
        sum += dot(rows.row(i).first(rows.columns() - lag), rows.row(i).subspan(lag));
    return sum / double(rows.values().size());
}

} // namespace

Convergence judgeConvergence(const Matrix &draws)
{
    const int length = draws.columns() / 2;
    Matrix halves(2 * draws.rows(), length);
    Matrix means(halves.rows(), 1);
    for (int i = 0; i < halves.rows(); ++i) {
        const std::span<const double> half = draws.row(i / 2).subspan(i % 2 * length, length);
        means(i, 0) = std::reduce(half.begin(), half.end()) / length;
        std::ranges::transform(half, halves.row(i).begin(), [&](double draw) { return draw - means(i, 0); });
    }
    const double within = autocovariance(halves, 0) * length / (length - 1);
    const double between = crossProduct(centred(means, columnMeans(means)))(0, 0) / (halves.rows() - 1);
    const double overall = within * (length - 1) / length + between;
    const auto count = double(halves.values().size());
    if (overall < 1e-24)
        return {1, count};

    const auto correlation = [&](int lag) {
        return lag == 0 ? 1 : 1 - (within - autocovariance(halves, lag)) / overall;
    };
    double time = -1;
    double pair = 2;
    for (int lag = 0; lag + 1 < length; lag += 2) {
        pair = std::min(pair, correlation(lag) + correlation(lag + 1));
        if (pair <= 0)
            break;
        time += 2 * pair;
    }
    return {std::sqrt(overall / std::max(within, 1e-6 * overall)),
            count / std::max(time, 1 / std::log10(count))};
}

} // namespace hunch
