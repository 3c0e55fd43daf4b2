#include "core/learning/model.h"

#include <gtest/gtest.h>

#include <cmath>

namespace hunch {
namespace {

/// Numbers that share a factor, and last a no/yes sign that follows it.
Cases relatedCases(int count, int numbers, double blankShare, Seed seed)
{
    auto schema = std::make_shared<Schema>(Schema{.classes = {"a", "b"}, .classLabels = {"a", "b"}});
    for (int f = 0; f < numbers; ++f)
        schema->features.push_back({fmt::format("x{}", f)});
    schema->features.push_back({"sign", FeatureKind::Category, {"no", "yes"}});
    std::vector<Cases::Values> columns(numbers + 1);
    Random random(seed);
    for (int i = 0; i < count; ++i) {
        const double factor = random.normal();
        for (int f = 0; f <= numbers; ++f) {
            const double value = 0.7 * factor + 0.7 * random.normal();
            columns[f].push_back(random.uniform() < blankShare ? blankValue
                                 : f < numbers                 ? float(value)
                                                               : float(value > 0.5));
        }
    }
    return {schema, std::move(columns), {.outcomes = std::vector(count, 0)}};
}

Predictions logisticAnswers(const Cases &cases)
{
    Predictions answers(cases.size(), 2);
    for (int i = 0; i < cases.size(); ++i) {
        const double logOdds = 2 * cases.value(i, 0) + cases.value(i, 1) - 0.5 * cases.value(i, 2) +
                               1.5 * cases.value(i, cases.featureCount() - 1);
        answers.row(i)[1] = 1 / (1 + std::exp(-logOdds));
        answers.row(i)[0] = 1 - answers.row(i)[1];
    }
    return answers;
}

TEST(BlankAveraging, AgreesWithThousandsOfRandomDraws)
{
    const Imputer blanks = Imputer::fit(relatedCases(400, 5, 0, {1}));
    for (const double blankShare : {0.2, 0.7}) {
        const Cases cases = relatedCases(40, 5, blankShare, {2});
        const Predictions means =
            averagedOverBlanks(blanks, BlankAveraging::Stratified, cases, logisticAnswers);
        constexpr int draws = 3000;
        double errors = 0;
        for (int i = 0; i < cases.size(); ++i) {
            const Predictions drawn = logisticAnswers(blanks.drawCopies(cases, std::array{i}, draws, {3}));
            double mean = 0;
            for (int draw = 0; draw < draws; ++draw)
                mean += drawn.row(draw)[1] / draws;
            EXPECT_NEAR(means.row(i)[1], mean, 0.05) << blankShare << " " << i;
            errors += std::abs(means.row(i)[1] - mean);
        }
        EXPECT_LT(errors / cases.size(), 0.015) << blankShare;
    }
}

TEST(BlankAveraging, NeedsAboutOneMoreAnswerForEachBlank)
{
    const Cases cases = relatedCases(500, 99, 0.01, {1});
    int asked = 0;
    averagedOverBlanks(Imputer::fit(cases), BlankAveraging::Stratified, cases, [&](const Cases &copies) {
        asked += copies.size();
        return logisticAnswers(copies);
    });
    EXPECT_LT(asked, 2.5 * cases.size());
}

TEST(FewCases, AreTrustedOnlyWhereChanceIsRuledOut)
{
    // 2 of the 70 ways to halve 8 cases follow one term, and a quadratic in 2 inputs has 6 terms.
    EXPECT_NEAR(trustInFewCases(8, 2), std::pow(68.0 / 70, 6), 1e-12);
    EXPECT_EQ(trustInFewCases(1, 1), 0.1);
    EXPECT_EQ(trustInFewCases(14, 4), 1);
    EXPECT_EQ(trustInFewCases(16, 5000), 1);
}

} // namespace
} // namespace hunch
