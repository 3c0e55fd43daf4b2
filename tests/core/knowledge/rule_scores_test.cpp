#include "core/knowledge/rules/rule_scores.h"

#include "core/base/json.h"
#include "core/base/random.h"
#include "core/knowledge/rules/rule_counts.h"
#include "tests/core/knowledge/rule_examples.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

Cases::Values firstRuleExactly(std::string_view text, const Cases &cases)
{
    const RuleSet set = bindRules(text, cases.schema());
    return exactMatches(set, ruleBodies(set), cases).at(0);
}

Cases::Values positiveScores(std::string_view text, const Cases &cases)
{
    const RuleScorer scorer = RuleScorer::fit(text, cases);
    return scorer.headScores(cases).at(scorer.rules().headOfClass.at(1));
}

std::vector<std::string> randomSequences(int count, int length, Random &random)
{
    std::vector<std::string> sequences(count, std::string(length, ' '));
    for (std::string &sequence : sequences)
        std::ranges::generate(sequence, [&] { return "ACGT"[random.below(4)]; });
    return sequences;
}

TEST(RuleHeads, NameAClassWithUnderscoresForItsSpaces)
{
    Schema schema = patientCases({}).schema();
    schema.classes = schema.classLabels = {"no cancer", "cancer"};
    schema.positive = 1;
    EXPECT_EQ(bindRules("No_Cancer :- CA125 < 35.", schema).headOfClass, (std::vector{0, -1}));
}

TEST(RuleScores, AMissingValueLeavesARuleOpenOnlyWhereItMatters)
{
    const Cases cases = patientCases(
        {{300, 0, 0, 1, 0}, {blankValue, 0, 0, 1, 0}, {blankValue, 0, 0, 0, 0}, {0.1F, 0, 0, 1, 0}});
    const Cases::Values all = firstRuleExactly("malignant :- not(CA125 <= 0.1), menopause.", cases);
    EXPECT_EQ(all[0], 1);
    EXPECT_TRUE(isBlank(all[1]));
    EXPECT_EQ(all[2], 0);
    EXPECT_EQ(all[3], 0);
    EXPECT_EQ(firstRuleExactly("malignant :- 1 of (CA125 > 200, menopause).", cases)[1], 1);
}

TEST(RuleScores, GroupsAverageHeadsTakeTheBestAndNotSubtracts)
{
    const Cases cases = dnaCases({"ACGT", "ACTT", "TTTT"}, -2);
    const std::string text = "site :- @-2 `ACG', not(stop).\nstop ::- @1 `TT'.\nstop ::- @1 `GA'.";
    EXPECT_EQ(positiveScores(text, cases), (Cases::Values{3.5F / 4, 2.0F / 4, 0}));
}

TEST(RuleScores, AmbiguityLettersCountOnBothSides)
{
    const Cases cases = dnaCases({"R", "G", "C"}, 1);
    EXPECT_EQ(firstRuleExactly("site :- @1 `R'.", cases), (Cases::Values{1, 1, 0}));
    EXPECT_EQ(positiveScores("site :- p+1 = g.", cases), (Cases::Values{0.5, 1, 0}));
    EXPECT_EQ(firstRuleExactly("site :- p1 = Y.", cases), (Cases::Values{0, 0, 1}));
}

TEST(RuleScores, AThresholdIsASmoothStepAndABlankScoresTheMean)
{
    const Cases cases = patientCases({{5, 0, 1, 0, 0},
                                      {30, 0, 1, 0, 0},
                                      {40, 0, 2, 0, 0},
                                      {90, 0, 2, 0, 0},
                                      {900, 0, 3, 0, 0},
                                      {blankValue, 0, 1, 0, 0}});
    const Cases::Values scores = positiveScores("malignant :- CA125 > 35.", cases);
    EXPECT_TRUE(std::is_sorted(scores.begin(), scores.end() - 1));
    EXPECT_LT(scores[0], 0.05);
    EXPECT_NEAR(scores[1], 0.4, 0.09);
    EXPECT_NEAR(scores[2], 0.6, 0.09);
    EXPECT_NEAR(scores[5], (scores[0] + scores[1] + scores[2] + scores[3] + scores[4] + 0.5) / 6, 1e-6);
    EXPECT_GT(positiveScores("malignant :- grade >= 2.", cases)[2], 0.9);
    EXPECT_EQ(RuleScorer::fit("malignant :- CA125 > 35.", patientCases({})).headScores(cases).back(),
              (Cases::Values{0, 0, 1, 1, 1, 0.5}));
}

TEST(RuleScores, SurviveSaving)
{
    const Cases cases = patientCases(
        {{5, 0, 1, 0, 0}, {30, 0, 1, 1, 0}, {40, 0, 2, 0, 0}, {90, 0, 2, 0, 0}, {900, 0, 3, 0, 0}});
    const RuleScorer scorer = RuleScorer::fit("malignant :- CA125 > 35, menopause.", cases);
    Json json = valueOf(parseJson(scorer.toJson().dump()));
    EXPECT_EQ(valueOf(RuleScorer::fromJson(json, cases.schema())).headScores(cases),
              scorer.headScores(cases));
    json["tests"].erase(0);
    EXPECT_TRUE(failsWith(RuleScorer::fromJson(json, cases.schema()), {"damaged"}));
}

TEST(RuleScores, AFloatingMotifScoresItsBestPlacement)
{
    Random random({5});
    const std::vector<std::string> sequences = randomSequences(600, 20, random);
    const Cases cases = dnaCases(sequences, -15);
    // The range begins before the sequence, and the longest gaps run off its end.
    const Cases::Values scores = positiveScores("site :- @-18..-6 `TTG' gap 2..7 `TANA'.", cases);
    const Cases::Values five = firstRuleExactly("site :- 5 of (@-18 to -6 `TTG' gap 2 to 7 `TANA').", cases);
    for (std::size_t i = 0; i < sequences.size(); ++i) {
        int best = 0;
        for (int start = 0; start <= 9; ++start) {
            for (int gap = 2; gap <= 7 && start + 7 + gap <= 20; ++gap) {
                const std::string motif = "TTG" + std::string(gap, 'N') + "TANA";
                int matches = 0;
                for (std::size_t letter = 0; letter < motif.size(); ++letter)
                    matches += motif[letter] == sequences[i][start + letter];
                best = std::max(best, matches);
            }
        }
        ASSERT_FLOAT_EQ(scores[i], float(best) / 6) << sequences[i];
        ASSERT_EQ(five[i], float(best >= 5)) << sequences[i];
    }
    EXPECT_EQ(firstRuleExactly("site :- @any `CG'.", dnaCases({"AAACG", "CGAAA", "GCAAC"}, 1)),
              (Cases::Values{1, 1, 0}));
}

TEST(RuleCounts, TellHowOftenARuleFiresAndHowOftenRightly)
{
    const Cases cases =
        patientCases({{300, 0, 0, 1, 0, 1}, {250, 0, 0, 0, 0, 0}, {400, 0, 0, 0, 0, 1}, {9, 0, 0, 0, 0, 0}});
    const auto counts = countRules("malignant :- CA125 > 200.\nspare :- menopause.", cases);
    EXPECT_EQ(counts.at(0).fires, 3);
    EXPECT_EQ(counts.at(0).rightly, 2);
    EXPECT_EQ(counts.at(0).softWhereRight, 1);
    EXPECT_EQ(counts.at(0).softElsewhere, 0.5);
    EXPECT_EQ(counts.at(1).fires, 1);
    EXPECT_FALSE(counts.at(1).rightly);
}

TEST(RuleCounts, FindTheShiftThatWasPlantedAndNoneInNoise)
{
    Random random({9});
    std::vector<std::string> sequences = randomSequences(120, 30, random);
    std::vector<int> outcomes;
    outcomes.reserve(sequences.size());
    for (std::size_t i = 0; i < sequences.size(); ++i)
        outcomes.push_back(int(i % 2));
    EXPECT_FALSE(findBetterShift("site :- @-3 `GGTAAG'.", dnaCases(sequences, -15, outcomes)));
    for (std::size_t i = 1; i < sequences.size(); i += 2)
        sequences[i].replace(12, 6, "GGTAAG");
    const Cases cases = dnaCases(sequences, -15, outcomes);
    EXPECT_FALSE(findBetterShift("site :- @-3 `GGTAAG'.", cases));
    EXPECT_EQ(findBetterShift("site :- @2 `GGT', p+5 = a, p+6 = a.", cases).value().positions, -4);
    EXPECT_EQ(findBetterShift("site :- @-3 `GGTAAG'.", dnaCases(sequences, 1, outcomes)).value().positions,
              15);
}

} // namespace
} // namespace hunch::test
