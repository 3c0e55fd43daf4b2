#include "core/cases/small_groups.h"

#include "core/base/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace hunch {
namespace {

Cases casesOfOneFeature(const Feature &feature, const Cases::Values &values, Cases::Rows rows = {})
{
    rows.outcomes.resize(values.size());
    Schema schema{.features = {feature}, .classes = {"well", "ill"}};
    schema.hidesSmallGroups = true;
    return {std::make_shared<Schema>(schema), {values}, std::move(rows)};
}

Cases::Values skewedValues(int count, Random &random)
{
    Cases::Values values(count);
    std::ranges::generate(values, [&] { return float(std::exp(4 + random.normal())); });
    return values;
}

TEST(SmallGroups, OnePatientsManyVisitsDoNotMakeAValueCommon)
{
    Cases::Values jobs(150);
    std::fill_n(jobs.begin(), 6, 1.0F);
    std::vector<int> patients(jobs.size());
    std::ranges::generate(patients, [visit = 0]() mutable { return visit++ / 6; });
    const Feature job{"Job", FeatureKind::Category, {"clerk", "pilot"}};
    Notices notices;
    const auto valuesWith = [&](const std::vector<int> &groups, const DeclaredStates &named) {
        return withRareValuesPooled(casesOfOneFeature(job, jobs, {.groups = groups}), named, notices)
            .schema()
            .features[0]
            .values;
    };
    EXPECT_EQ(valuesWith({}, {}), job.values);
    EXPECT_EQ(valuesWith(patients, {}), (std::vector<std::string>{"clerk", "(other)"}));
    EXPECT_EQ(valuesWith(patients, {{"Job", {"pilot"}}}), job.values);
}

TEST(SmallGroups, ARangeHoldsEveryValueAndIsNoneOfThem)
{
    Random random(Seed{1});
    for (int trial = 0; trial < 200; ++trial) {
        Cases::Values values = skewedValues(5 + trial, random);
        for (float &value : values)
            value = trial % 2 ? -value : std::round(value * 10) / 10 + 2;
        const auto [least, greatest] = coarseRange(values).value_or(std::pair(0.0F, 0.0F));
        const auto [lowest, highest] = std::ranges::minmax(values);
        EXPECT_LT(least, lowest);
        EXPECT_GT(greatest, highest);
        EXPECT_LT(greatest - least, 2 * (highest - lowest));
    }
    EXPECT_FALSE(coarseRange(Cases::Values{777, blankValue, 48213}));
}

TEST(SmallGroups, AveragedNumbersKeepTheirOrderAndSumAndAreSharedByFive)
{
    Random random(Seed{2});
    for (int count = 5; count < 40; ++count) {
        Cases::Values values = skewedValues(count, random);
        std::ranges::sort(values);
        const Cases averaged = withNumbersAveraged(casesOfOneFeature({"Marker"}, values));
        const std::span<const float> column = averaged.column(0);
        EXPECT_TRUE(std::ranges::is_sorted(column));
        EXPECT_NEAR(std::reduce(column.begin(), column.end()), std::reduce(values.begin(), values.end()),
                    0.01);
        for (const float value : column)
            EXPECT_GE(std::ranges::count(column, value), leastCasesToDescribe);
    }
}

TEST(SmallGroups, OnlyTheCasesOfASmallClassAreBlurred)
{
    const Cases::Values values{10, 11, 12, 13, 19, 20, 21, 22, 23, 24};
    const Cases blurred =
        withTellingNumbersBlurred(casesOfOneFeature({"Marker"}, values, {.outcomes = {0, 0, 0, 0, 1}}));
    EXPECT_TRUE(std::ranges::equal(blurred.column(0), Cases::Values{10, 11, 12, 13, 13, 20, 21, 22, 23, 24}));
}

} // namespace
} // namespace hunch
