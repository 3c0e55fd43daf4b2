#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/knowledge/equations/bound_equation.h"
#include "core/knowledge/equations/paper_table.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/knowledge/knowledge_kind.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

#include <gmock/gmock.h>

namespace hunch::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

Cases threeSmokers()
{
    return casesFromColumns({{"age"},
                             {"CA125"},
                             {"smoking status", FeatureKind::Category, {"current", "never", "smoker"}},
                             {"spiculate", FeatureKind::Category, {"no", "yes"}}},
                            {{40, 50.1F, 70}, {10, 0, 100}, {0, 1, 2}, {0, 1, 1}}, {{0, 1, 1}});
}

Result<BoundEquation> boundToSmokers(const std::string &text, TextSpan *fault = nullptr)
{
    return BoundEquation::of(text, threeSmokers().schema(), {"age", "ward"}, fault);
}

void expectEquationScores(const std::string &text, const std::vector<double> &expected)
{
    SCOPED_TRACE(text);
    const BoundEquation bound = valueOf(boundToSmokers(text));
    EXPECT_THAT(bound.scores(threeSmokers()), Pointwise(DoubleNear(1e-9), expected));
    EXPECT_THAT(valueOf(boundToSmokers("score = " + formulaAsText(bound.result))).scores(threeSmokers()),
                Pointwise(DoubleNear(1e-9), expected));
}

TEST(Equations, WriteOutTheirHelpers)
{
    expectEquationScores("a = age - 40\nlogit = 1 - 2 * a - -(3 - a)", {4, -26.3, -86});
    expectEquationScores("age = min(age, 60)\nage = age / 10\nmean = -age^2", {-16, -25.1001, -36});
    expectEquationScores(
        "smoker = \"smoking status\" = current\nscore = smoker + 2 * (\"smoking status\" = smoker)",
        {1, 0, 2});
    expectEquationScores("score = age > 50.1", {0, 0, 1});
    expectEquationScores("score = age / 10\nlogit = 8 / (2 / score) + (not spiculate)", {17, 20.04, 28});
    expectEquationScores("risk = age / 100", {std::log(4.0 / 6), std::log(50.1 / 49.9), std::log(7.0 / 3)});
}

TEST(Equations, TakeAStatedValueForAnAbsentColumnOrAreRefused)
{
    expectEquationScores("cancer = yes\nsex = female\nscore = age + 2 * cancer + 5 * (sex = male)",
                         {42, 52.1, 72});
    TextSpan fault;
    EXPECT_TRUE(failsWith(boundToSmokers("a = age\nlogit = a + cancer", &fault),
                          {"Line 2", "\"cancer\"", "cancer = 0"}));
    EXPECT_EQ(fault.line, 2);
    EXPECT_TRUE(failsWith(boundToSmokers("logit = age + ward"), {"ward", "no input"}));
    EXPECT_TRUE(failsWith(boundToSmokers("% note\n\nlogit = age +\n", &fault), {"Line 3"}));
    EXPECT_EQ(fault.line, 3);
    EXPECT_TRUE(failsWith(boundToSmokers("x = age"), {"logit"}));
    EXPECT_TRUE(failsWith(boundToSmokers("logit = 3"), {"every case"}));
    EXPECT_TRUE(
        failsWith(boundToSmokers("log-hazard = age\nsurvival(5) = 80"), {"Line 2", "between 0 and 1"}));
    EXPECT_TRUE(
        failsWith(boundToSmokers("log-hazard = age\nsurvival(5) = 0.8\nsurvival(9) = 0.9"), {"rise"}));
    std::string doubling = "a = age\n";
    for (int i = 0; i < 40; ++i)
        doubling += "a = a + a\n";
    EXPECT_TRUE(failsWith(boundToSmokers(doubling + "score = a"), {"too long"}));
}

TEST(Equations, KeepTheOtherTermsWhereOneHasNoValue)
{
    BoundEquation bound = valueOf(boundToSmokers("score = age + log10(CA125)"));
    bound.terms[1].usual = 1.5;
    EXPECT_THAT(bound.scores(threeSmokers()), Pointwise(DoubleNear(1e-9), {41.0, 51.6, 72.0}));
    EXPECT_THAT(bound.undefinedCases(threeSmokers()), ElementsAre(1));
}

TEST(Equations, TellTheRegressionWhatTheyMean)
{
    const auto meaningOf = [](const std::string &file) {
        const KnowledgeSource source(valueOf(equationOfFile(file)));
        EXPECT_EQ(valueOf(equationOfFile(fileOfEquation(*source.content<PublishedEquation>()))),
                  *source.content<PublishedEquation>());
        EXPECT_EQ(valueOf(knowledgeFromJson(toJson(Knowledge{source}))), Knowledge{source});
        return source.kind().scoreMeaning(source.kind().fitScore(source, threeSmokers()),
                                          threeSmokers().schema());
    };
    const ScoreMeaning near =
        meaningOf("% Citation: A paper\n% patients: same\nold = AGE > 60\nlogit = -1 + 2 * old\n");
    EXPECT_EQ(near.formula, "(-1) + 2 * (age > 60)");
    EXPECT_TRUE(near.slope == 1 && near.hasIntercept);
    const ScoreMeaning far = meaningOf("% patients: distant\nlog-hazard = age");
    EXPECT_TRUE(far.slope == 0 && !far.hasIntercept);
    EXPECT_GT(near.credit, far.credit);
    EXPECT_TRUE(failsWith(equationOfFile("% patients: near"), {"Line 1", "similar"}));
}

std::vector<std::string> termsOfPaper(const std::string &text)
{
    return transformed(readPaperTable(text, threeSmokers().schema()).rows, &PaperRow::term);
}

TEST(PaperTables, AreMatchedToColumns)
{
    EXPECT_THAT(termsOfPaper("Age, per 10 years 1·45 (1·20–1·75) <0.001\nCA-125 ≥ 35 U/ml 2.1 "
                             "(1.1-4.0)\nSpiculation 2.8\nWeight 1.1"),
                ElementsAre("age / 10", "CA125 >= 35", "spiculate = yes", ""));
    EXPECT_THAT(termsOfPaper("Factor\tPoints\nAge\n<50\t0\n50–59\t1\n≥60\t3\nSmoking\nNever\t0\nCurrent\t2"),
                ElementsAre("age < 50", "age >= 50 and age < 60", "age >= 60", "\"smoking status\" = never",
                            "\"smoking status\" = current"));
}

TEST(PaperTables, BecomeEquations)
{
    const auto equationOf = [](const std::string &text) {
        return valueOf(
            equationOfPaperTable(readPaperTable(text, threeSmokers().schema()), threeSmokers().schema()));
    };
    const std::string ratios =
        equationOf("Variable\tn\tCrude OR\tAdjusted OR\tp\nAge (per 10 years)\t80\t3.0\t2.0 "
                   "(1.2-3.1)\t0.01\nSpiculated\t20\t5\t4.0\t0.2");
    EXPECT_TRUE(mentions(ratios, {"log-odds-ratio ="}));
    expectEquationScores(ratios, {4 * std::log(2), 7.01 * std::log(2), 9 * std::log(2)});
    const std::string coefficients = equationOf("Intercept −3.5\nAge 0.1");
    EXPECT_TRUE(mentions(coefficients, {"logit ="}));
    expectEquationScores(coefficients, {0.5, 1.51, 3.5});
    EXPECT_TRUE(failsWith(boundToSmokers(equationOf("Age 1.1\nEarlier cancer 3.8")), {"Earlier cancer"}));
}

} // namespace
} // namespace hunch::test
