#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/settings.h"
#include "core/base/text.h"
#include "tests/support/results.h"

#include <atomic>
#include <cmath>

namespace hunch {
namespace {

using test::failsWith;
using test::valueOf;

TEST(Random, IsSplitMix64)
{
    Random random(Seed{0});
    EXPECT_EQ(random(), 0xe220a8397b1dcdafULL);
    EXPECT_EQ(random(), 0x6e789e6aa1b965f4ULL);
}

TEST(Random, StreamsDifferByPurposeAndIndex)
{
    const Seed seed{5};
    EXPECT_EQ(seed.child("fold", 1), seed.child("fold", 1));
    EXPECT_NE(seed.child("fold", 1), seed.child("fold", 2));
    EXPECT_NE(seed.child("fold", 1), seed.child("fit", 1));
    EXPECT_NE(seed.child("fold", 1), Seed{6}.child("fold", 1));
}

TEST(Random, DrawsHaveTheirDistributionsMoments)
{
    constexpr int draws = 40000;
    Random random(Seed{3});
    double normalSquares = 0;
    double gammas = 0;
    std::array<double, 3> chosen{};
    for (int i = 0; i < draws; ++i) {
        normalSquares += std::pow(random.normal(), 2);
        gammas += random.gamma(2.5);
        ++chosen.at(random.choose(std::array{1.0, 0.0, 3.0}));
    }
    EXPECT_NEAR(normalSquares / draws, 1, 0.03);
    EXPECT_NEAR(gammas / draws, 2.5, 0.03);
    EXPECT_EQ(chosen[1], 0);
    EXPECT_NEAR(chosen[2] / draws, 0.75, 0.01);
}

TEST(Parallel, NestedLoopsVisitEveryIndexOnce)
{
    std::vector<std::atomic<int>> visits(600);
    parallelFor(20, [&](int outer) { parallelFor(30, [&](int inner) { ++visits[outer * 30 + inner]; }); });
    EXPECT_TRUE(std::ranges::all_of(visits, [](const auto &count) { return count == 1; }));
}

TEST(Parallel, GivesTheErrorOfTheLowestIndex)
{
    const Result<> outcome =
        parallelTry(100, [](int i) { return i % 30 == 29 ? Result<>(fail("at {}", i)) : Result<>(); });
    EXPECT_TRUE(failsWith(outcome, {"at 29"}));
}

TEST(Text, NumbersAreWholeTextsWithADecimalPoint)
{
    EXPECT_EQ(parseNumber(" +1.5e2 "), 150);
    for (const char *text : {"1,5", "", "nan", "inf", "1 mg", "+-1", "1e999"})
        EXPECT_FALSE(parseNumber(text)) << text;
    EXPECT_EQ(formatNumber(12345.6), "12346");
    EXPECT_EQ(formatNumber(0.012345), "0.0123");
    EXPECT_EQ(formatDecimals(-0.001, 2), "0.00");
    EXPECT_EQ(formatPercent(std::nan("")), "undefined");
    EXPECT_EQ(counted(1200, "case"), "1,200 cases");
    EXPECT_EQ(listInWords({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(Text, NamesMatchInAnyCaseUnlessThatIsAmbiguous)
{
    EXPECT_EQ(findName({"Alter", "GRÖSSE"}, "größe"), 1);
    EXPECT_EQ(findName({"AA", "aa"}, "aa"), 1);
    EXPECT_FALSE(findName({"AA", "aa"}, "Aa"));
    EXPECT_EQ(didYouMean("CA152", {"Age", "CA125"}), " Did you mean \"CA125\"?");
    EXPECT_EQ(didYouMean("weight", {"Age", "CA125"}), "");
}

TEST(Settings, AreCheckedAgainstTheirDeclaration)
{
    const Parameters parameters = {
        {.key = "hidden",
         .kind = ParameterKind::IntegerList,
         .defaultValue = "8",
         .minimum = 1,
         .maximum = 99},
        {.key = "k", .kind = ParameterKind::Integer, .defaultValue = "auto", .minimum = 1},
        {.key = "kernel", .kind = ParameterKind::Choice, .defaultValue = "rbf", .choices = {"rbf", "linear"}},
        {.key = "prune", .kind = ParameterKind::Flag, .defaultValue = "true"}};
    const Settings settings =
        valueOf(Settings::resolve(parameters, {{"hidden", "24, 8"}, {"Kernel", "LINEAR"}, {"prune", "no"}}));
    EXPECT_EQ(settings.integers("hidden"), (std::vector{24, 8}));
    EXPECT_TRUE(settings.isAutomatic("k"));
    EXPECT_EQ(settings.text("kernel"), "linear");
    EXPECT_FALSE(settings.flag("prune"));
    EXPECT_TRUE(failsWith(Settings::resolve(parameters, {{"hidden", "100"}}), {"hidden", "1 to 99"}));
    EXPECT_TRUE(failsWith(Settings::resolve(parameters, {{"k", "2.5"}}), {"whole", "auto"}));
    EXPECT_TRUE(failsWith(Settings::resolve(parameters, {{"depth", "1"}}), {"depth", "kernel"}));
}

TEST(JsonFiles, ReadableTextReadsBackTheSame)
{
    const Json json = {{"z", {0.1, 1e-300, 3}},
                       {"a", {{"name", "<b>\"größe\"</b>\n"}, {"none", Json::object()}}}};
    EXPECT_EQ(valueOf(parseJson(readableJson(json))), json);
    EXPECT_TRUE(failsWith(parseJson("{\n\"a\": ]"), {"damaged", "line 2"}));
    EXPECT_TRUE(failsWith(parseJson(std::string(100000, '[')), {"nests"}));
}

TEST(JsonFiles, OtherFormatsAndNewerVersionsAreRefusedByName)
{
    EXPECT_EQ(valueOf(checkFormat({{"format", "x"}, {"version", 1U}}, "x", 2)), 1);
    EXPECT_TRUE(failsWith(checkFormat({{"format", "x"}, {"version", 3U}}, "x", 2), {"newer", "version 3"}));
    EXPECT_TRUE(failsWith(checkFormat({{"format", "model"}}, "project", 1), {"model", "project"}));
    EXPECT_TRUE(failsWith(checkFormat(Json::array(), "project", 1), {"not a project"}));
}

} // namespace
} // namespace hunch
