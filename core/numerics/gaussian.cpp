#include "core/numerics/gaussian.h"

#include "core/numerics/float_rows.h"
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
    double sum = 0;
    Matrix scaled(size(), directionCount());
    for (int i = 0; i < size(); ++i) {
        sum += 2 * std::log(spread[i]);
        for (int direction = 0; direction < scaled.columns(); ++direction)
            scaled(i, direction) = directions[direction * mean.size() + i] / spread[i];
    }
    Matrix inner = crossProduct(scaled);
    addScaled(inner.values(), 1, Matrix::identity(inner.rows()).values());
    const std::optional<Cholesky> factor = Cholesky::of(inner);
    return factor ? sum + factor->logDeterminant() : sum;
}

Gaussian Gaussian::widened(double factor) const
{
    Gaussian result = *this;
    for (std::vector<float> *part : {&result.spread, &result.directions}) {
        for (float &value : *part)
            value *= float(factor);
    }
    return result;
}

Gaussian fitGaussian(const Matrix &points, int mostDirections)
{
    const PrincipalComponents components = principalComponents(points, mostDirections);
    const Matrix deviations = centred(points, components.mean);
    std::vector<double> leftOver(points.columns());
    for (int row = 0; row < points.rows(); ++row) {
        for (int i = 0; i < points.columns(); ++i)
            leftOver[i] += deviations(row, i) * deviations(row, i) / points.rows();
    }

    Gaussian result{.mean = {components.mean.begin(), components.mean.end()}};
    const double kept = points.rows() / (points.rows() + 1.0);
    const double negligible = 1e-5 * components.totalVariance;
    for (int axis = 0; axis < components.axes.rows() && components.variances[axis] > negligible; ++axis) {
        for (int i = 0; i < points.columns(); ++i) {
            const double length = std::sqrt(kept * components.variances[axis]) * components.axes(axis, i);
            result.directions.push_back(float(length));
            leftOver[i] -= length * length;
        }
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
