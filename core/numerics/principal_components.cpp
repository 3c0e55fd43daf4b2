#include "core/numerics/principal_components.h"

#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Gram-Schmidt. A row that depends on those before it becomes zero.
Matrix orthonormalRows(Matrix rows)
{
    for (int i = 0; i < rows.rows(); ++i) {
        const std::span<double> row = rows.row(i);
        const double before = dot(row, row);
        for (int earlier = 0; earlier < i; ++earlier)
            addScaled(row, -dot(row, rows.row(earlier)), rows.row(earlier));
        const double after = dot(row, row);
        const double factor = after > 1e-20 * before ? 1 / std::sqrt(after) : 0;
        for (double &value : row)
            value *= factor;
    }
    return rows;
}

Matrix iterateSubspace(const Matrix &deviations, const Matrix &axes)
{
    return orthonormalRows(product(transposed(product(deviations, transposed(axes))), deviations));
}

Matrix leadingSubspace(const Matrix &deviations, int count)
{
    if (count >= deviations.columns())
        return Matrix::identity(deviations.columns());
    Random random(Seed{});
    Matrix axes(count, deviations.columns());
    for (double &value : axes.values())
        value = random.uniform(-1, 1);
    for (int round = 0; round < 3; ++round)
        axes = iterateSubspace(deviations, axes);
    return axes;
}

double varianceOf(std::span<const double> deviations, int points)
{
    return dot(deviations, deviations) / std::max(points, 1);
}

} // namespace

Matrix PrincipalComponents::project(const Matrix &points) const
{
    return product(centred(points, mean), transposed(axes));
}

PrincipalComponents principalComponents(const Matrix &points, int count)
{
    // A few spare directions make the wanted ones converge much sooner.
    constexpr int spareDirections = 6;
    count = std::min(count, points.columns());
    PrincipalComponents result{.mean = columnMeans(points), .axes = Matrix(count, points.columns())};
    const Matrix deviations = centred(points, result.mean);
    result.totalVariance = varianceOf(deviations.values(), points.rows());
    const Matrix subspace = leadingSubspace(deviations, count + spareDirections);
    const Eigensystem inside = symmetricEigensystem(crossProduct(product(deviations, transposed(subspace))));
    const Matrix axes = product(inside.vectors, subspace);
    for (int i = 0; i < count; ++i) {
        std::ranges::copy(axes.row(i), result.axes.row(i).begin());
        result.variances.push_back(std::max(inside.values[i], 0.0) / std::max(points.rows(), 1));
    }
    return result;
}

PrincipalComponents followedComponents(const Matrix &points, const Matrix &earlierAxes)
{
    PrincipalComponents result{.mean = columnMeans(points)};
    const Matrix deviations = centred(points, result.mean);
    result.totalVariance = varianceOf(deviations.values(), points.rows());
    result.axes = iterateSubspace(deviations, earlierAxes);
    for (int i = 0; i < result.axes.rows(); ++i)
        result.variances.push_back(varianceOf(product(deviations, result.axes.row(i)), points.rows()));
    return result;
}

} // namespace hunch
