#include "core/numerics/convergence.h"

#include "core/numerics/matrix.h"

#include <algorithm>
#include <cmath>

namespace hunch {

Convergence judgeConvergence(const Matrix &draws)
{
    const int length = int(draws.cols()) / 2;
    Matrix halves(2 * draws.rows(), length);
    halves << draws.leftCols(length), draws.middleCols(length, length);
    const Eigen::VectorXd means = halves.rowwise().mean();
    halves.colwise() -= means;
    const auto count = double(halves.size());
    const auto autocovariance = [&](int lag) {
        return halves.leftCols(length - lag).cwiseProduct(halves.rightCols(length - lag)).sum() / count;
    };
    const double within = autocovariance(0) * length / (length - 1);
    const double between = centred(means).squaredNorm() / double(halves.rows() - 1);
    const double overall = within * (length - 1) / length + between;
    if (overall < 1e-24)
        return {1, count};

    const auto correlation = [&](int lag) {
        return lag == 0 ? 1 : 1 - (within - autocovariance(lag)) / overall;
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
