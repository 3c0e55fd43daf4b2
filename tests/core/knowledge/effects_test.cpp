#include "core/base/json.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/knowledge/knowledge_kind.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {
namespace {

class Effects : public testing::Test
{
protected:
    Result<Importances> read(const std::string &text) const
    {
        Notices notices;
        return readImportanceList(folder.write("list.csv", text), schema, notices);
    }

    const ScratchFolder folder;
    const Schema schema{
        .features =
            {{"age"},
             {.name = "smoker", .kind = FeatureKind::Category, .values = {"no", "yes"}},
             {.name = "site", .kind = FeatureKind::Category, .values = {"arm", "head", "leg"}},
             {.name = "grade", .kind = FeatureKind::Category, .values = {"I", "II", "III"}, .ordered = true}},
        .outcome = "dx",
        .classes = {"benign", "cancer"},
        .classLabels = {"benign", "cancer"},
        .positive = 1};
    const std::string paper =
        "feature,value,ratio,per,low,high,share\nage,,2,10,1.3,3,\nsmoker,,0.8,,0.5,1.2,\n"
        "site,arm,ref,,,,\nsite,Head,3,,,,\ngrade,,1.5,,1.2,,\ndx,,,,,,20%\n";
};

TEST_F(Effects, AColumnCalledLowIsNoImportance)
{
    EXPECT_EQ(valueOf(read("high,low,ratio,feature\n3,1.3,2,age\n")).at("age").effects,
              (std::vector{StatedEffect{.size = 2, .low = 1.3, .high = 3}}));
}

TEST_F(Effects, APercentageIsNoRatio)
{
    EXPECT_TRUE(failsWith(read("feature,ratio\nage,20%\n"), {"plain number"}));
}

TEST_F(Effects, AListMayLeaveOutAUnitOrTheHeadingOfAGroup)
{
    const Schema sheet{.features = {{"Blood Hb (g/dL)"},
                                    {"Blood urea"},
                                    {"Gestational age"},
                                    {"Left size"},
                                    {"Left grade"},
                                    {"Right size"},
                                    {"Right grade"},
                                    {.name = "v7", .label = "Pulse"}}};
    Notices notices;
    const Importances stated = valueOf(readImportanceList(
        folder.write("short.csv", "feature,importance\nhb,High\npulse,High\nage,Low\nsize,Low\n"), sheet,
        notices));
    EXPECT_EQ(stated.at("Blood Hb (g/dL)").value, 1);
    EXPECT_EQ(stated.at("v7").value, 1);
    EXPECT_EQ(unboundImportances(stated, sheet), (std::vector<std::string>{"age", "size"}));
}

TEST_F(Effects, APapersTableBecomesCoefficients)
{
    const Importances stated = valueOf(read(paper));
    const std::vector<BoundEffect> bound = boundEffects(stated, schema);
    ASSERT_EQ(bound.size(), 5);
    EXPECT_NEAR(bound[0].mean, std::log(2) / 10, 1e-12);
    EXPECT_NEAR(bound[0].spread, std::log(3 / 1.3) / 3.92 / 10, 1e-12);
    for (const BoundEffect &effect : {bound[1], bound[2]})
        EXPECT_EQ(std::pair(effect.value, effect.against), std::pair(1, 0));
    EXPECT_NEAR(bound[2].spread, std::log(3) / 1.96, 1e-12);
    EXPECT_NEAR(bound[4].mean, 2 * std::log(1.5), 1e-12);
    EXPECT_NEAR(bound[4].spread, 2 * std::log(1.5 / 1.2) / 1.96, 1e-12);
    EXPECT_EQ(stated.share, 0.2);
    EXPECT_EQ(relativeImportances(stated, schema), (std::vector{1.0, 0.3, 1.0, 0.7}));
    EXPECT_EQ(leanOf(stated.at("smoker"), schema.features[1]), Lean{-1});
    EXPECT_EQ(leanOf(stated.at("site"), schema.features[2]), (Lean{1, 1}));
}

TEST_F(Effects, SurviveAListAndAProjectAndChangeTheFingerprint)
{
    const Importances stated = valueOf(read(paper));
    EXPECT_EQ(valueOf(read(csvText(importancesAsTable(stated, schema)))), stated);
    const Knowledge knowledge{KnowledgeSource(stated)};
    EXPECT_EQ(valueOf(knowledgeFromJson(toJson(knowledge))), knowledge);
    Importances wider = stated;
    wider["age"].effects[0].high = 4;
    EXPECT_NE(Knowledge{KnowledgeSource(wider)}.fingerprint(), knowledge.fingerprint());
}

TEST_F(Effects, EachValueMayHaveADirection)
{
    const Importances stated = valueOf(read("feature,value,direction\nsite,head,raises\nsite,leg,lowers\n"));
    EXPECT_EQ(leansOf(stated.at("site"), schema.features[2]), (std::vector<Lean>{{1, 1}, {-1, 2}}));
    EXPECT_TRUE(boundEffects(stated, schema).empty());
}

TEST_F(Effects, ShufflingTurnsSomeRoundWithTheirRanges)
{
    const KnowledgeSource source(valueOf(read(paper)));
    int turned = 0;
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Importances tossed = *source.kind().shuffled(source, Seed{seed}).content<Importances>();
        const BoundEffect age = boundEffects(tossed, schema).at(0);
        EXPECT_NEAR(age.spread, std::log(3 / 1.3) / 39.2, 1e-12);
        EXPECT_EQ(age.mean < 0, tossed.at("age").direction == Direction::Lowers);
        turned += age.mean < 0;
    }
    EXPECT_TRUE(turned > 2 && turned < 18);
}

TEST_F(Effects, WhatCannotBeUsedIsRefusedAtItsLine)
{
    for (const auto &[rows, reason] : std::vector<std::pair<std::string, std::string>>{
             {"age,,,-2,,,,,", "above 0"},
             {"age,,,2,,,3,4,", "does not hold"},
             {"age,,,2,,0,,,", "Per"},
             {"age,,,,2,,,,", "as a ratio"},
             {"age,,,two,,,,,", "two"},
             {"age,old,,2,,,,,", "holds numbers"},
             {"age,,,2,,,,,lowers", "says otherwise"},
             {"age,,,2,,,,,\nage,,,3,,,,,", "twice"},
             {"site,,,2,,,,,", "no plain order"},
             {"site,heda,,2,,,,,", "Did you mean"},
             {"site,head,arm,2,,,,,\nsite,arm,leg,2,,,,,", "held against"},
             {"smoker,yes,,,,,,,raises\nsmoker,no,,,,,,,raises", "cannot all"}})
        EXPECT_TRUE(
            failsWith(read("feature,value,against,ratio,difference,per,low,high,direction\n" + rows + "\n"),
                      {"line ", reason}))
            << rows;
}

} // namespace
} // namespace hunch::test
