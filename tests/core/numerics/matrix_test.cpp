#include "core/base/random.h"
#include "core/numerics/assignment.h"
#include "core/numerics/float_rows.h"
#include "core/numerics/principal_components.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

Matrix normalMatrix(int rows, int columns, Random &random)
{
    Matrix matrix(rows, columns);
    for (double &value : matrix.values())
        value = random.normal();
    return matrix;
}

void expectSameValues(std::span<const double> found, std::span<const double> wanted)
{
    ASSERT_EQ(found.size(), wanted.size());
    for (std::size_t i = 0; i < found.size(); ++i)
        EXPECT_NEAR(found[i], wanted[i], 1e-9) << "at " << i;
}

TEST(Cholesky, SolvesAndInverts)
{
    Random random(Seed{1});
    const Matrix matrix = crossProduct(normalMatrix(12, 5, random));
    const Cholesky factor = Cholesky::of(matrix).value();
    const std::vector<double> wanted{1, -2, 3, 0, 0.5};
    expectSameValues(factor.solve(product(matrix, wanted)), wanted);
    expectSameValues(product(factor.inverse(), matrix).values(), Matrix::identity(5).values());
    expectSameValues(product(factor.lower(), transposed(factor.lower())).values(), matrix.values());
}

TEST(Cholesky, RefusesWhatIsNotPositiveDefinite)
{
    Matrix matrix = Matrix::identity(2);
    matrix(0, 1) = matrix(1, 0) = 2;
    EXPECT_FALSE(Cholesky::of(matrix));
}

TEST(Eigensystem, SatisfiesItsDefinitionAndGivesTheDeterminant)
{
    Random random(Seed{2});
    const Matrix matrix = crossProduct(normalMatrix(9, 6, random));
    const Eigensystem system = symmetricEigensystem(matrix);
    EXPECT_TRUE(std::ranges::is_sorted(system.values, std::greater()));
    double logDeterminant = 0;
    for (int i = 0; i < 6; ++i) {
        std::vector<double> wanted(6);
        addScaled(wanted, system.values[i], system.vectors.row(i));
        expectSameValues(product(matrix, system.vectors.row(i)), wanted);
        logDeterminant += std::log(system.values[i]);
    }
    EXPECT_NEAR(Cholesky::of(matrix)->logDeterminant(), logDeterminant, 1e-9);
}

TEST(PrincipalComponents, AgreeWithTheFullEigensystem)
{
    Random random(Seed{3});
    Matrix points = product(normalMatrix(300, 3, random), normalMatrix(3, 40, random));
    addScaled(points.values(), 0.3, normalMatrix(300, 40, random).values());
    const Eigensystem full = symmetricEigensystem(crossProduct(centred(points, columnMeans(points))));
    const PrincipalComponents components = principalComponents(points, 2);
    const PrincipalComponents followed = followedComponents(points, components.axes);
    for (int i = 0; i < 2; ++i) {
        EXPECT_NEAR(components.variances[i], full.values[i] / 300, 1e-6);
        EXPECT_NEAR(std::abs(dot(components.axes.row(i), full.vectors.row(i))), 1, 1e-6);
        EXPECT_NEAR(dot(followed.axes.row(i), components.axes.row(i)), 1, 1e-6);
    }
}

TEST(PrincipalComponents, OfEqualPointsHaveNoVariance)
{
    const PrincipalComponents components = principalComponents(Matrix(5, 20), 2);
    EXPECT_EQ(components.variances, (std::vector<double>{0, 0}));
    EXPECT_EQ(components.project(Matrix(1, 20)), Matrix(1, 2));
}

TEST(Assignment, EqualsBruteForce)
{
    Random random(Seed{4});
    for (int trial = 0; trial < 60; ++trial) {
        const int size = 1 + trial % 6;
        const Matrix scores = normalMatrix(size, size, random);
        const auto total = [&](const std::vector<int> &columns) {
            double sum = 0;
            for (int row = 0; row < size; ++row)
                sum += scores(row, columns[row]);
            return sum;
        };
        const std::vector<int> found = bestAssignment(scores);
        std::vector<int> order = found;
        std::ranges::sort(order);
        ASSERT_EQ(std::ranges::adjacent_find(order), order.end());
        do
            ASSERT_LE(total(order), total(found) + 1e-12);
        while (std::ranges::next_permutation(order).found);
    }
}

TEST(FloatRows, AgreeWithDoublesAtEveryLength)
{
    Random random(Seed{5});
    for (int size = 1; size < 150; ++size) {
        const Matrix rows = normalMatrix(3, size, random);
        const std::vector<float> floats(rows.values().begin(), rows.values().end());
        std::vector<float> products(3);
        dotRows(floats, std::span(floats).first(size), products);
        for (int row = 0; row < 3; ++row)
            ASSERT_NEAR(products[row], dot(rows.row(row), rows.row(0)), 1e-3);
        std::vector<float> sum(size, 1);
        addRows(floats, std::vector<float>{1, 2, -1}, sum);
        for (int i = 0; i < size; ++i)
            ASSERT_NEAR(sum[i], 1 + rows(0, i) + 2 * rows(1, i) - rows(2, i), 1e-5);
    }
}

} // namespace
} // namespace hunch
