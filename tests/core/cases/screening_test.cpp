#include "core/base/random.h"
#include "core/cases/screening/copies.h"
#include "core/cases/screening/follow_up.h"
#include "core/cases/screening/screening.h"
#include "core/cases/splits.h"
#include "tests/support/tables.h"

#include <cmath>

namespace hunch::test {
namespace {

using Suspects = std::map<std::string, Suspicion>;

Dataset tableOfRows(const std::string &header, int count, const std::function<std::string(int)> &rowAt)
{
    std::string text = header + "\n";
    for (int row = 0; row < count; ++row)
        text += rowAt(row) + "\n";
    return tableOf(text);
}

Suspects suspectsIn(const Dataset &table)
{
    return screenColumns(table, {.outcome = "y"}).suspects;
}

Cases screenedCases(const Dataset &table)
{
    Notices notices;
    const Cases cases = valueOf(makeCases(table, screenColumns(table, {.outcome = "y"}), notices));
    return withCopiesGrouped(cases, notices);
}

TEST(Identifiers, GroupTheCasesWhateverTheyAreCalled)
{
    const std::vector<std::function<std::string(int)>> spellings{
        [](int person) { return fmt::format("{:c}ila {:c}oto", 'A' + person % 26, 'K' + person / 26); },
        [](int person) { return fmt::format("{:c}.{:c}.", 'A' + person % 26, 'K' + person / 26); },
        [](int person) { return std::to_string(person + 1); },
        [](int person) { return std::to_string(50'000 + person * 7919 % 9973); }};
    for (const auto &spell : spellings) {
        for (const int people : {15, 60}) {
            Random random({3});
            const std::vector<int> order = random.permutation(3 * people);
            const std::vector<int> ranks = random.permutation(people);
            const Dataset table = tableOfRows("x,Versuchstier,y", 3 * people, [&](int row) {
                const int person = order[row] / 3;
                return fmt::format("{:.3f},{},{}", random.normal(), spell(person), ranks[person] % 2);
            });
            const Cases cases = screenedCases(table);
            EXPECT_EQ(cases.schema().featureNames(), Texts{"x"}) << spell(0) << people;
            EXPECT_EQ(independentUnits(cases), people) << spell(0);
        }
    }
}

TEST(Identifiers, WhatIsMeasuredOnceForEachPersonStaysAnInput)
{
    Random random({4});
    const Dataset table = tableOfRows("x,platelets,who,y", 120, [&](int row) {
        const int person = row / 3;
        return fmt::format("{:.3f},{},{},{}", random.normal(), 150 + person * 37 % 211, person + 1,
                           Random({std::uint64_t(person)}).below(2));
    });
    EXPECT_EQ(suspectsIn(table), (Suspects{{"who", Suspicion::Identifier}}));
}

TEST(Screening, HonestColumnsOfSmallTablesSurvive)
{
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        Random random({seed});
        const int size = std::array{14, 30, 60, 200}[seed % 4];
        std::vector<int> ages(size);
        std::ranges::generate(ages, [&] { return 20 + random.below(60); });
        if (seed % 3 == 0)
            std::ranges::sort(ages);
        const Dataset table = tableOfRows("Alter,band,Natrium,LDH,job,marker,test,y", size, [&](int row) {
            const int age = ages[row];
            const bool ill = random.below(2);
            return fmt::format("{},{},{},{},job {:c},{},{},{}", age, age / 20,
                               std::lround(140 + 4 * random.normal()), 120 + random.below(200),
                               'a' + random.below(14), std::lround(100 + 10 * random.normal() + 60 * ill),
                               int(ill != (row % 15 == 14)), int(ill));
        });
        EXPECT_EQ(suspectsIn(table), Suspects()) << seed;
    }
}

TEST(Screening, TheOutcomeCodedAgainAndFollowUpTimeAreLeftOut)
{
    Random random({5});
    const Dataset table = tableOfRows("time,status,cause,grams,thickness,y", 200, [&](int) {
        const double grams = 3000 + 600 * random.normal();
        const bool died = grams < 2700;
        return fmt::format("{},{},{},{:.1f},{:.2f},{}", random.below(3000), died ? 1 : 2 + random.below(2),
                           !died             ? ""
                           : random.below(2) ? "heart"
                                             : "lung",
                           grams, random.normal() + 2 * died, died ? "yes" : "no");
    });
    EXPECT_EQ(screenedCases(table).schema().featureNames(), Texts{"thickness"});
    EXPECT_EQ(suspectsIn(table).at("time"), Suspicion::FollowUpTime);
    EXPECT_EQ(screenColumns(table, {.outcome = "y"}, {"time", "cause", "grams"}).suspects,
              (Suspects{{"status", Suspicion::RecodedOutcome}}));
}

TEST(FollowUpTime, IsToldFromOtherDurations)
{
    const auto looksSo = [](const std::string &name, int values = 40) {
        const Dataset table = tableOfRows(
            name + ",died", 40, [&](int row) { return fmt::format("{}.5,{}", row * 7 % values, row % 2); });
        return looksLikeFollowUpTime(table.columns[0], table.columns[1]);
    };
    for (const char *name : {"time", "futime", "OS_MONTHS", "Follow-up (days)", "days_to_death", "months",
                             "survivalTime", "Überlebenszeit"})
        EXPECT_TRUE(looksSo(name)) << name;
    for (const char *name : {"diagtime", "prothrombin time", "symptom_days", "follow_up_score", "month",
                             "time to surgery", "age_years"})
        EXPECT_FALSE(looksSo(name)) << name;
    EXPECT_FALSE(looksSo("Time", 6));
}

TEST(Copies, StayOnOneSideOfEverySplitTogetherWithTheirGroups)
{
    // Rows 2k and 2k + 1 are copies, and each patient has rows 4k + 1 and 4k + 2.
    const Cases cases = screenedCases(tableOfRows("patient_id,a,b,y", 120, [](int row) {
        Random random({std::uint64_t(row / 2)});
        const double a = random.normal();
        return fmt::format("P{},{:.3f},{:.3f},{}", row - (row % 4 == 2), a, random.normal(), row / 4 % 2);
    }));
    EXPECT_EQ(independentUnits(cases), 30);
    for (const Split &split : stratifiedFolds(cases, 5, {})) {
        for (const int i : split.test)
            EXPECT_TRUE(std::ranges::binary_search(split.test, i / 4 * 4));
    }
}

TEST(Copies, AreSeenInATableOfPlainColumnsThatWasTripled)
{
    const Cases cases = screenedCases(tableOfRows("age,sex,y", 180, [](int row) {
        Random random({std::uint64_t(row % 60)});
        const int age = 30 + random.below(40);
        return fmt::format("{},{},{}", age, random.below(2), row % 2);
    }));
    EXPECT_LE(independentUnits(cases), 60);
}

TEST(Copies, ChanceExplainsLikeRowsOfFewPlainColumns)
{
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random({seed});
        const Dataset table = tableOfRows("a,b,c,d,e,f,g,y", 40 + 20 * int(seed), [&](int) {
            const bool ill = random.below(2);
            std::string row;
            for (int sign = 0; sign < 7; ++sign)
                row += ill != (random.below(5) == 0) ? "yes," : "no,";
            return row + (ill ? "1" : "0");
        });
        EXPECT_TRUE(screenedCases(table).groups().empty()) << seed;
    }
}

} // namespace
} // namespace hunch::test
