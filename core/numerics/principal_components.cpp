#include "core/numerics/principal_components.h"

#include "core/base/random.h"
#include "core/numerics/matrix.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Gram-Schmidt. A row that depends on those before it becomes zero.
Matrix orthonormalRows(Matrix rows)
{
    for (int i = 0; i < rows.rows(); ++i) {
        auto row = rows.row(i);
        const double before = row.squaredNorm();
        for (int earlier = 0; earlier < i; ++earlier)
            row -= row.dot(rows.row(earlier)) * rows.row(earlier);
        const double after = row.squaredNorm();
        row *= after > 1e-20 * before ? 1 / std::sqrt(after) : 0;
    }
    return rows;
}

Matrix iterateSubspace(const Matrix &deviations, const Matrix &axes)
{
    return orthonormalRows(Matrix(axes * deviations.transpose()) * deviations);
}

Matrix leadingSubspace(const Matrix &deviations, int count)
{
    if (count >= deviations.cols())
        return Matrix::Identity(deviations.cols(), deviations.cols());
    Random random(Seed{});
    Matrix axes(count, deviations.cols());
    for (double &value : valueSpan(axes))
        value = random.uniform(-1, 1);
    for (int round = 0; round < 3; ++round)
        axes = iterateSubspace(deviations, axes);
    return axes;
}

PrincipalComponents componentsAlong(const Matrix &axes, const RowVector &squares, const Matrix &points,
                                    const Matrix &deviations)
{
    const double count = std::max(double(points.rows()), 1.0);
    return {valuesOf(points.colwise().sum() / count), valuesOf(axes), valuesOf(squares / count),
            deviations.squaredNorm() / count};
}

Matrix axisRows(const PrincipalComponents &components)
{
    return Matrix::Map(components.axes.data(), components.count(), std::ssize(components.mean));
}

} // namespace

Matrix PrincipalComponents::project(const Matrix &points) const
{
    return Matrix(points.rowwise() - asRow(mean)) * axisRows(*this).transpose();
}

PrincipalComponents principalComponents(const Matrix &points, int count)
{
    // A few spare directions make the wanted ones converge much sooner.
    constexpr int spareDirections = 6;
    const Matrix deviations = centred(points);
    const Matrix subspace = leadingSubspace(deviations, count + spareDirections);
    const auto [squares, inside] = symmetricEigensystem(crossProduct(deviations * subspace.transpose()));
    count = std::min(count, int(points.cols()));
    return componentsAlong(inside.topRows(count) * subspace, squares.head(count).cwiseMax(0), points,
                           deviations);
}

PrincipalComponents followedComponents(const Matrix &points, const PrincipalComponents &earlier)
{
    const Matrix deviations = centred(points);
    const Matrix axes = iterateSubspace(deviations, axisRows(earlier));
    return componentsAlong(axes, Matrix(deviations * axes.transpose()).colwise().squaredNorm(), points,
                           deviations);
}

} // namespace hunch
