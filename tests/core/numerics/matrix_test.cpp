#include "core/base/random.h"
#include "core/numerics/assignment.h"
#include "core/numerics/elementwise.h"
#include "core/numerics/float_rows.h"
#include "core/numerics/matrix.h"
#include "core/numerics/principal_components.h"
#include "core/numerics/products.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

Matrix normalMatrix(int rows, int columns, Random &random)
{
    Matrix matrix(rows, columns);
    for (double &value : valueSpan(matrix))
        value = random.normal();
    return matrix;
}

TEST(Products, AgreeWithEigensInEveryShape)
{
    Random random(Seed{1});
    for (int trial = 0; trial < 40; ++trial) {
        const Matrix left = normalMatrix(random.below(150), random.below(15), random);
        const Matrix right = normalMatrix(int(left.rows()), random.below(80), random);
        const Matrix wanted = left.transpose() * right;
        EXPECT_TRUE((productOf(left.transpose(), right) - wanted).isZero(1e-10));
        const FloatMatrix singles =
            productOf(FloatMatrix(left.transpose().cast<float>()), FloatMatrix(right.cast<float>()));
        EXPECT_TRUE((singles.cast<double>() - wanted).isZero(1e-3));
        EXPECT_TRUE((crossProduct(right) - right.transpose() * right).isZero(1e-10));
    }
}

TEST(Elementwise, AgreesWithTheStandardLibraryWhereverANumberStands)
{
    Random random(Seed{2});
    std::vector<double> numbers{-1e30, -800, 0};
    while (numbers.size() < 43)
        numbers.push_back(std::pow(random.uniform(-8, 8), 3));
    std::vector<double> powers = numbers;
    takeExponentials(powers);
    std::vector<double> logarithms(powers.begin() + 2, powers.end());
    takeLogarithms(logarithms);
    std::vector<float> tempered(numbers.begin(), numbers.end());
    takeInverseSinhs(tempered);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        EXPECT_NEAR(powers[i], std::exp(numbers[i]), 1e-15 * std::exp(numbers[i]));
        EXPECT_FLOAT_EQ(tempered[i], std::asinh(float(numbers[i])));
        if (i >= 2) {
            EXPECT_DOUBLE_EQ(logarithms[i - 2], std::log(powers[i]));
        }
        takeExponentials({&numbers[i], 1});
    }
    EXPECT_EQ(numbers, powers);
}

TEST(Elementwise, TakesCosinesAndSines)
{
    std::vector<float> angles;
    for (int i = -18; i <= 18; ++i)
        angles.push_back(float(i * i * i) / 7);
    std::vector<float> cosines = angles;
    std::vector<float> sines(angles.size());
    takeCosinesAndSines(cosines, sines);
    for (std::size_t i = 0; i < angles.size(); ++i) {
        EXPECT_NEAR(cosines[i], std::cos(angles[i]), 1e-6);
        EXPECT_NEAR(sines[i], std::sin(angles[i]), 1e-6);
    }
}

TEST(Cholesky, FactorsSeveralBandsFromTheLowerTriangleAlone)
{
    Random random(Seed{1});
    const Matrix matrix = crossProduct(normalMatrix(100, 61, random));
    const Cholesky factor = Cholesky::of(matrix.triangularView<Eigen::Lower>()).value();
    EXPECT_TRUE(factor.lower.isLowerTriangular());
    EXPECT_TRUE((factor.lower * factor.lower.transpose()).isApprox(matrix));
    EXPECT_TRUE((factor.inverse() * matrix).isIdentity(1e-9));
    Matrix indefinite = matrix;
    indefinite(50, 50) = 1e-3;
    EXPECT_FALSE(Cholesky::of(indefinite));
}

TEST(Cholesky, SolvesAndInverts)
{
    Random random(Seed{1});
    const Matrix matrix = crossProduct(normalMatrix(12, 5, random));
    const Cholesky factor = Cholesky::of(matrix).value();
    const RowVector wanted{{1, -2, 3, 0, 0.5}};
    EXPECT_TRUE(factor.solve(wanted * matrix).isApprox(wanted));
    EXPECT_TRUE((factor.inverse() * matrix).isIdentity(1e-9));
    EXPECT_TRUE((factor.lower * factor.lower.transpose()).isApprox(matrix));
}

TEST(Cholesky, RefusesWhatIsNotPositiveDefinite)
{
    EXPECT_FALSE(Cholesky::of(Matrix{{1, 2}, {2, 1}}));
}

TEST(Eigensystem, SatisfiesItsDefinitionAndGivesTheDeterminant)
{
    Random random(Seed{2});
    const Matrix matrix = crossProduct(normalMatrix(9, 6, random));
    const Eigensystem system = symmetricEigensystem(matrix);
    EXPECT_TRUE(std::ranges::is_sorted(valueSpan(system.values), std::greater()));
    double logDeterminant = 0;
    for (int i = 0; i < 6; ++i) {
        EXPECT_TRUE(
            (system.vectors.row(i) * matrix).isApprox(system.values[i] * system.vectors.row(i), 1e-9));
        logDeterminant += std::log(system.values[i]);
    }
    EXPECT_NEAR(Cholesky::of(matrix)->logDeterminant(), logDeterminant, 1e-9);
}

TEST(PrincipalComponents, AgreeWithTheFullEigensystem)
{
    Random random(Seed{3});
    const Matrix factors = normalMatrix(300, 3, random);
    Matrix points = factors * normalMatrix(3, 40, random);
    points += 0.3 * normalMatrix(300, 40, random);
    const Eigensystem full = symmetricEigensystem(crossProduct(centred(points)));
    const PrincipalComponents components = principalComponents(points, 2);
    const PrincipalComponents followed = followedComponents(points, components);
    for (int i = 0; i < 2; ++i) {
        EXPECT_NEAR(components.variances[i], full.values[i] / 300, 1e-6);
        EXPECT_NEAR(std::abs(asRow(components.axis(i)).dot(full.vectors.row(i))), 1, 1e-6);
        EXPECT_NEAR(asRow(followed.axis(i)).dot(asRow(components.axis(i))), 1, 1e-6);
    }
}

TEST(PrincipalComponents, OfEqualPointsHaveNoVariance)
{
    const PrincipalComponents components = principalComponents(Matrix::Zero(5, 20), 2);
    EXPECT_EQ(components.variances, (std::vector<double>{0, 0}));
    EXPECT_EQ(valuesOf(components.project(Matrix::Zero(1, 20))), (std::vector<double>{0, 0}));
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
        const std::vector<float> floats(rows.data(), rows.data() + rows.size());
        std::vector<float> products(3);
        dotRows(floats, std::span(floats).first(size), products);
        for (int row = 0; row < 3; ++row)
            ASSERT_NEAR(products[row], rows.row(row).dot(rows.row(0)), 1e-3);
        std::vector<float> sum(size, 1);
        addRows(floats, std::vector<float>{1, 2, -1}, sum);
        for (int i = 0; i < size; ++i)
            ASSERT_NEAR(sum[i], 1 + rows(0, i) + 2 * rows(1, i) - rows(2, i), 1e-5);
    }
}

} // namespace
} // namespace hunch
