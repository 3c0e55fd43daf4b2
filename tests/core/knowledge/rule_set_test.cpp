#include "core/knowledge/rules/rule_set.h"

#include "core/base/random.h"
#include "core/knowledge/rules/rule_counts.h"
#include "core/knowledge/rules/rule_edits.h"
#include "core/knowledge/rules/rule_importances.h"
#include "core/table/formulas/tokens.h"
#include "tests/core/knowledge/rule_examples.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

RuleSet patientRules(std::string_view text)
{
    return bindRules(text, *patientSchema());
}

Result<RuleSet> checkedPatientRules(std::string_view text)
{
    Notices notices;
    return checkRules(text, *patientSchema(), notices);
}

TEST(RuleSet, BindsConditionsOnAnyColumns)
{
    const RuleSet set =
        patientRules("% a comment\nMalignant :- ca125 > 200, menopause = Yes, not(colour = red).");
    ASSERT_TRUE(set.problems.empty()) << set.problems.front().message;
    const std::vector<Condition> &parts = set.rules.at(0).body.parts;
    ASSERT_EQ(parts.size(), 3);
    EXPECT_EQ(parts[0].threshold, 200);
    EXPECT_EQ(parts[1].allowed, (std::vector{false, true}));
    EXPECT_EQ(parts[2].text, "not(colour = red)");
    EXPECT_EQ(set.rules[0].span.line, 2);
    EXPECT_EQ(set.headOfClass, (std::vector{-1, 0}));
}

TEST(RuleSet, ReadsTheSameRuleHoweverItWasTypedOrSaved)
{
    for (const char *text :
         {"malignant :- \"Body mass\" >= 30.5, menopause = yes.",
          "\ufeffMy rules:\r\n\r\nmalignant :-\r\n\tBody mass>=30.5,\r\n\tmenopause yes.\r\n",
          "% old Mac\rmalignant\r :- “Body mass” ≥\u00a030.5 and menopause.% end",
          "'malignant' :- `Body mass' => 3.05e1, MENOPAUSE == 1."}) {
        const RuleSet set = valueOf(checkedPatientRules(text));
        const std::vector<Condition> &parts = set.rules.at(0).body.parts;
        EXPECT_TRUE(set.problems.empty()) << text;
        EXPECT_EQ(parts.at(0).feature, 1) << text;
        EXPECT_EQ(parts.at(0).relation, Relation::AtLeast) << text;
        EXPECT_EQ(parts.at(0).threshold, 30.5) << text;
        EXPECT_EQ(parts.at(1).allowed, (std::vector{false, true})) << text;
    }
}

TEST(RuleSet, NamesTheLineAndCauseOfEachMistake)
{
    const auto mistake = [](const std::string &rule) {
        return checkedPatientRules("benign :- grade < 2.\n" + rule);
    };
    EXPECT_TRUE(
        failsWith(mistake("malignant :- CA152 > 200."), {"line 2", "CA152", "Did you mean \"CA125\""}));
    EXPECT_TRUE(
        failsWith(mistake("malignant :-\n colour = gren."), {"line 3", "gren", "blue, green and red"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- CA125 > high."), {"line 2", "not a number"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- CA125 > 1,5."), {"line 2", "decimal point"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- colour > 2."), {"category"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- grade > 2"), {"line 2", "full stop"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- grade > 2 or menopause."), {"one rule for each"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- \"grade > 2."), {"not closed"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- 3 of (menopause, grade > 2)."), {"from 1 to 2"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- diagnosis = benign."), {"is the outcome"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- @1 `ACG'."), {"sequence column"}));
    EXPECT_TRUE(failsWith(mistake("malignant :- a.\na :- malignant."), {"circle"}));
    EXPECT_TRUE(failsWith(mistake("malignant if grade > 2."), {"line 2", ":-"}));
    EXPECT_TRUE(failsWith(checkedPatientRules("Only prose"), {"no rule"}));
}

TEST(RuleSet, AMistakeCostsOnlyItsOwnRule)
{
    const RuleSet set =
        patientRules("malignant :- grade > 2\nmalignant :- gone = 1.\nmalignant :- menopause.");
    EXPECT_EQ(set.errorCount(), 2);
    ASSERT_EQ(set.rules.size(), 1);
    EXPECT_EQ(set.rules[0].span.line, 3);
}

TEST(RuleSet, RefusesPastItsLimits)
{
    std::string deep = "malignant :- ";
    std::string many;
    for (int i = 0; i <= mostRules; ++i) {
        deep += "not(";
        many += "malignant :- menopause.\n";
    }
    EXPECT_TRUE(failsWith(checkedPatientRules(deep), {"nested", "limit"}));
    EXPECT_TRUE(failsWith(checkedPatientRules(many), {"5,000 rules", "limit"}));
    EXPECT_TRUE(failsWith(checkedPatientRules(std::string(largestRulesBytes + 1, ' ')), {"1 MB"}));
}

TEST(RuleSet, TheOutcomesNameIsThePositiveClassAndEvidenceFlowsDown)
{
    const RuleSet set =
        patientRules("diagnosis :- high, not(calm).\nhigh :- CA125 > 35.\ncalm :- grade < 2.");
    EXPECT_EQ(set.errorCount(), 0);
    EXPECT_EQ(set.heads[set.headOfClass[1]].name, "diagnosis");
    EXPECT_EQ(set.heads[set.rules[1].head].outcomeClass, 1);
    EXPECT_EQ(set.heads[set.rules[2].head].outcomeClass, 0);
    EXPECT_TRUE(mentions(set.problems.at(0).message, {"diagnosis", "malignant"}));
}

TEST(RuleSet, AnyNameCanBeSpelled)
{
    for (const std::string name :
         {"LYM%", "Cl.thickness", "CA19-9", "not", "a, b", "<b>größe</b> & age<30", "say \"ah\"", "年龄"}) {
        const Schema schema{{{name}}, "y", {"a", "b"}, {"a", "b"}};
        EXPECT_EQ(bindRules("b :- " + spelledInRules(name) + " > 1.", schema).rules.size(), 1) << name;
    }
}

TEST(RuleSet, ImportancesRankTheCountsOfRules)
{
    const RuleSet set = patientRules("malignant :- CA125 > 200, CA125 < 900, grade > 1, menopause.\n"
                                     "malignant :- CA125 > 35, grade > 2.\nbenign :- CA125 < 5.");
    const Importances importances = importancesFromRules(set, *patientSchema());
    EXPECT_EQ(importances.size(), 3);
    EXPECT_EQ(importances.at("CA125").value, 0.9);
    EXPECT_EQ(importances.at("CA125").sourceText(), "3 rules");
    EXPECT_EQ(importances.at("grade").value, 0.7);
    EXPECT_EQ(importances.at("menopause").value, 0.5);
}

TEST(RuleEdits, KeepTheRestOfTheText)
{
    const std::string text = "malignant :- grade > 2, % why\n  menopause. benign :- grade < 2.";
    const RuleSet set = patientRules(text);
    EXPECT_EQ(withoutCondition(text, set.rules[0], 0), "malignant :- menopause. benign :- grade < 2.");
    EXPECT_EQ(withoutCondition(text, set.rules[0], 1), "malignant :- grade > 2. benign :- grade < 2.");
    EXPECT_EQ(patientRules(withoutRule(text, set.rules[0])).rules.size(), 1);
    EXPECT_EQ(patientRules(withoutCondition(text, set.rules[1], 0)).rules.size(), 1);

    const Cases dna = dnaCases({"ACGTACGT"}, -4);
    const std::string motif = "site :- @-2 `GT', p+3 = c, @4 `A'.";
    const Rule rule = bindRules(motif, dna.schema()).rules.at(0);
    EXPECT_EQ(withoutCondition(motif, rule, 1), "site :- @-2 `GN', p+3 = c, @4 `A'.");
    EXPECT_EQ(withoutCondition(motif, rule, 3), "site :- @-2 `GT', p+3 = c.");
    EXPECT_EQ(withShiftedPositions(motif, -3, dna.schema()), "site :- @-5 `GT', p-1 = c, @1 `A'.");
}

TEST(RuleSet, SurvivesAnyJumbleOfItsOwnSigns)
{
    const std::vector<std::string> pieces{
        "site", "a",   ":-",   "::-", ".",   ",", "(", ")", "not", "2 of", "@",          "-2", "1",   "..",
        "gap",  "any", "`AC'", "`N'", "p-1", "=", "c", "'", "%",   "\n",   "For i from", "}",  "\xe2"};
    const Cases dna = dnaCases({"ACGTACGT", "RCGTTTGA"}, -4);
    Random random({3});
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = "site :- @-3..1 `AC' gap 0..2 `G', 1 of (a, not p-1 = c).\na :- @1 `R'.";
        for (int edit = random.below(4); edit >= 0; --edit)
            text.replace(random.below(int(text.size()) + 1), random.below(3),
                         pieces[random.below(int(pieces.size()))]);
        const RuleSet set = bindRules(text, dna.schema());
        for (const RuleProblem &problem : set.problems)
            ASSERT_LE(problem.span.end, std::ssize(text)) << text;
        ASSERT_EQ(countRules(text, dna).size(), set.rules.size()) << text;
    }
}

} // namespace
} // namespace hunch::test
