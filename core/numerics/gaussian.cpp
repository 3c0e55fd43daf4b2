#include "core/numerics/gaussian.h"

#include "core/numerics/float_rows.h"
#include "core/numerics/matrix.h"
#include "core/numerics/principal_components.h"

#include <algorithm>
#include <cmath>

namespace hunch {

void Gaussian::place(std::span<const float> coordinates, std::span<float> point) const
{
    for (std::size_t i = 0; i < mean.size(); ++i)
        point[i] = mean[i] + spread[i] * coordinates[i];
    if (!directions.empty())
        addRows(directions, coordinates.subspan(mean.size()), point);
}

void Gaussian::pullBack(std::span<const float> gradient, std::span<float> byCoordinates) const
{
    for (std::size_t i = 0; i < mean.size(); ++i)
        byCoordinates[i] = spread[i] * gradient[i];
    if (!directions.empty())
        dotRows(directions, gradient, byCoordinates.subspan(mean.size()));
}

std::vector<float> Gaussian::draw(Random &random) const
{
    std::vector<float> point(mean.size());
    place(standardNormals(coordinateCount(), random), point);
    return point;
}

double Gaussian::covariance(int first, int second) const
{
    double sum = first == second ? double(spread[first]) * spread[first] : 0;
    for (std::size_t start = 0; start < directions.size(); start += mean.size())
        sum += double(directions[start + first]) * directions[start + second];
    return sum;
}

double Gaussian::logDeterminant() const
{
    // The matrix determinant lemma leaves a determinant of directions × directions.
    const RowVector spreads = asRow(spread).cast<double>();
    const auto columns = Eigen::MatrixXf::Map(directions.data(), size(), directionCount());
    Matrix inner = crossProduct(columns.cast<double>().array().colwise() / spreads.transpose().array());
    inner.diagonal().array() += 1;
    const std::optional<Cholesky> factor = Cholesky::of(inner);
    return 2 * spreads.array().log().sum() + (factor ? factor->logDeterminant() : 0);
}

Gaussian Gaussian::widened(double factor) const
{
    Gaussian result = *this;
    asRow(result.spread) *= float(factor);
    asRow(result.directions) *= float(factor);
    return result;
}

Gaussian fitGaussian(const Matrix &points, int mostDirections)
{
    const PrincipalComponents components = principalComponents(points, mostDirections);
    const auto count = double(points.rows());
    RowVector leftOver = centred(points).colwise().squaredNorm() / count;

    Gaussian result{.mean = {components.mean.begin(), components.mean.end()}};
    const double kept = count / (count + 1);
    const double negligible = 1e-5 * components.totalVariance;
    for (int axis = 0; axis < components.count() && components.variances[axis] > negligible; ++axis) {
        const RowVector direction =
            std::sqrt(kept * components.variances[axis]) * asRow(components.axis(axis));
        result.directions.insert(result.directions.end(), direction.begin(), direction.end());
        leftOver -= direction.cwiseAbs2();
    }
    for (const double variance : leftOver)
        result.spread.push_back(float(std::sqrt(std::max(variance, 1e-8))));
    return result;
}

std::vector<float> standardNormals(int count, Random &random)
{
    std::vector<float> values(count);
    for (float &value : values)
        value = float(random.normal());
    return values;
}

} // namespace hunch
