#include "core/base/json.h"
#include "core/cases/encoding.h"
#include "core/cases/imputer.h"
#include "core/numerics/factor_model.h"
#include "tests/support/results.h"

#include <numeric>

namespace hunch {
namespace {

/// x is normal, y follows it with correlation 0.9, "high" says whether x is above 0, and the letter is
/// random.
Cases correlatedCases(int count, Seed seed)
{
    const Schema schema{
        .features = {{"x"},
                     {"y"},
                     {"high", FeatureKind::Category, {"no", "yes"}},
                     {"p+1", FeatureKind::Category, {"A", "C", "G", "T"}, SequencePlace{"dna"}}},
        .classes = {"a", "b"}};
    std::vector<Cases::Values> columns(4);
    Random random(seed);
    for (int i = 0; i < count; ++i) {
        const double x = random.normal();
        columns[0].push_back(float(x));
        columns[1].push_back(float(0.9 * x + std::sqrt(1 - 0.81) * random.normal()));
        columns[2].push_back(x > 0);
        columns[3].push_back(float(random.choose(std::array{5.0, 3.0, 1.0, 1.0})));
    }
    return {std::make_shared<Schema>(schema), columns, {std::vector<int>(count)}};
}

Cases withColumnBlank(const Cases &cases, int feature, float blank = blankValue)
{
    return cases.withColumns({{feature, Cases::Values(cases.size(), blank)}});
}

double meanSquareFrom(const Cases &filled, int feature, double slopeOnX)
{
    double squares = 0;
    for (int i = 0; i < filled.size(); ++i)
        squares += std::pow(filled.value(i, feature) - slopeOnX * filled.value(i, 0), 2);
    return squares / filled.size();
}

TEST(FactorModel, CompletesRowsByTheGaussiansConditional)
{
    // Covariance [[2, 2], [2, 5]]: given x, y has mean x and variance 3.
    const FactorModel model{Matrix{{1.0}, {2.0}}, 1};
    FactorCompletion completion(model);
    std::array row{0.7, 0.0};
    completion.complete(row, {1}, nullptr);
    EXPECT_NEAR(row[1], 0.7, 1e-12);
    Random random(Seed{1});
    double squares = 0;
    for (int i = 0; i < 20000; ++i) {
        completion.complete(row, {1}, &random);
        squares += std::pow(row[1] - 0.7, 2);
    }
    EXPECT_NEAR(squares / 20000, 3, 0.1);
}

TEST(Imputer, FillsWithTheRegressionAndDrawsWithItsScatter)
{
    const Imputer filler = Imputer::fit(correlatedCases(1500, {1}));
    const Cases blanked = withColumnBlank(correlatedCases(1500, {2}), 1);
    EXPECT_LT(meanSquareFrom(filler.fill(blanked), 1, 0.9), 0.02);
    EXPECT_NEAR(meanSquareFrom(filler.fillWithNoise(blanked, {3}), 1, 0.9), 1 - 0.81, 0.05);
    EXPECT_TRUE(isBlank(filler.fill(blanked).asGiven().value(0, 1)));
}

TEST(Imputer, FillsACategoryFromTheOtherValues)
{
    const Cases truth = correlatedCases(400, {2});
    const Cases filled = Imputer::fit(correlatedCases(400, {1})).fill(withColumnBlank(truth, 2));
    int right = 0;
    for (int i = 0; i < truth.size(); ++i)
        right += filled.value(i, 2) == truth.value(i, 2);
    EXPECT_GT(right, 360);
}

TEST(Imputer, AnAmbiguousLetterBecomesOneThatItAllows)
{
    const Cases cases = correlatedCases(200, {1});
    const Cases cOrT = withColumnBlank(cases, 3, blankAmong(0b1010));
    const Imputer filler = Imputer::fit(cases);
    EXPECT_EQ(filler.fill(cOrT).value(0, 3), 1);
    const Cases drawn = filler.fillWithNoise(cOrT, {});
    EXPECT_EQ(std::ranges::count(drawn.column(3), 1) + std::ranges::count(drawn.column(3), 3), 200);
    EXPECT_GT(std::ranges::count(drawn.column(3), 3), 20);
}

TEST(Imputer, CopesWithNoCasesAndWithEmptyColumns)
{
    Cases blank = correlatedCases(3, {1});
    for (int f = 0; f < 4; ++f)
        blank = withColumnBlank(blank, f);
    for (const Cases &training : {blank, blank.subset({}), correlatedCases(1, {1})}) {
        const Cases filled = Imputer::fit(training).fillWithNoise(blank, {});
        for (int f = 0; f < 4; ++f)
            EXPECT_TRUE(std::isfinite(filled.value(2, f)));
    }
}

TEST(Imputer, FillsTheSameAfterLoadingAndRefusesDamage)
{
    const Cases cases = correlatedCases(60, {1});
    const Imputer filler = Imputer::fit(cases);
    Json json = filler.toJson();
    const Cases blanked = withColumnBlank(withColumnBlank(cases, 0), 2);
    EXPECT_EQ(test::valueOf(Imputer::fromJson(json, cases.schema())).fill(blanked).fingerprint(),
              filler.fill(blanked).fingerprint());
    json["margins"][2].push_back(0.5);
    EXPECT_TRUE(test::failsWith(Imputer::fromJson(json, cases.schema()), {"damaged"}));
}

TEST(Encoding, StandardisesNumbersAndGivesCategoriesOneInputAValue)
{
    const Cases cases = correlatedCases(300, {1});
    const Encoding encoding = Encoding::fit(cases, std::array{3, 1}, Scaling::Standard);
    EXPECT_EQ(encoding.inputNames(cases.schema()),
              (std::vector<std::string>{"y", "p+1 = A", "p+1 = C", "p+1 = G", "p+1 = T"}));
    const Inputs inputs = encoding.encode(cases);
    EXPECT_NEAR(std::reduce(inputs.numbers.begin(), inputs.numbers.end()), 0, 1e-3);
    EXPECT_NEAR(std::inner_product(inputs.numbers.begin(), inputs.numbers.end(), inputs.numbers.begin(), 0.0),
                300, 1e-2);
    const std::vector<float> dense = inputs.dense();
    for (int i = 0; i < cases.size(); ++i) {
        for (int letter = 0; letter < 4; ++letter)
            EXPECT_EQ(dense[i * 5 + 1 + letter], cases.value(i, 3) == float(letter));
    }
    EXPECT_EQ(test::valueOf(Encoding::fromJson(encoding.toJson(), cases.schema())).encode(cases).dense(),
              dense);
}

} // namespace
} // namespace hunch
