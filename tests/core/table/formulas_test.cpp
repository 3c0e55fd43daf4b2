#include "core/base/random.h"
#include "core/table/formulas/completion.h"
#include "core/table/formulas/evaluation.h"
#include "tests/support/tables.h"

#include <cmath>

namespace hunch::test {
namespace {

const Dataset &formulaTable()
{
    static const Dataset table = tableOf("age,weight,body height,smoker,stage,old,HDL-C\n"
                                         "61,81,1.8,yes,old,1,1\n"
                                         "17,,1.5,no,new,0,2\n"
                                         "40,50,2,,T2-3,0,3\n"
                                         "0,70,1,no,new,1,4\n");
    return table;
}

Result<Evaluated> workedOut(const std::string &text)
{
    return parseFormula(text).and_then(
        [&](const Formula &formula) { return evaluateFormula(formula, text, scopeOf(formulaTable())); });
}

std::string resultOf(const std::string &text)
{
    return joinList(cellsOf(valueOf(workedOut(text)).column), "|");
}

TEST(Formulas, FollowTheOrderOfMathematics)
{
    for (const auto &[text, wanted] :
         std::vector<std::pair<std::string, double>>{{"-2^2", -4},
                                                     {"2^3^2", 512},
                                                     {"2^-1", 0.5},
                                                     {"10-4-3", 3},
                                                     {"24/4/2", 3},
                                                     {"1-(-2)", 3},
                                                     {"1 - -2*3", 7},
                                                     {"1e-3*2E+3", 2},
                                                     {"3 × 4 − 2**3", 4},
                                                     {".5+1.5", 2},
                                                     {"max(1, 5, 3) - MIN(2, 4)", 3},
                                                     {"ln(exp(2))", 2},
                                                     {"log10(1000) + sqrt(abs(-16))", 7},
                                                     {"round(2.5) + floor(-0.5)", 2},
                                                     {"1 or 1 and 0", 1},
                                                     {"not 1 > 2", 1},
                                                     {"1 + (2 < 3) % a comment", 2},
                                                     {"81 / 1.8^2 >= 25", 1},
                                                     {"0.1 + 0.2 = 0.3", 1}})
        EXPECT_DOUBLE_EQ(valueOf(workedOut(text)).column.numbers[0], wanted) << text;
}

TEST(Formulas, AgreeWithTheCompilerOnRandomArithmetic)
{
    Random random(Seed{3});
    for (int trial = 0; trial < 100; ++trial) {
        const double a = random.normal(), b = random.normal(), c = random.normal() * 1e-6,
                     d = random.normal();
        const std::string text = fmt::format("{}-{}/{}*age+({})^2-(age-{})", a, b, c, d, a);
        const double wanted = a - b / c * 61 + d * d - (61 - a);
        EXPECT_NEAR(valueOf(workedOut(text)).column.numbers[0], wanted, 1e-12 * std::abs(wanted)) << text;
    }
}

TEST(Formulas, GiveABlankForABlankUnlessLogicSettlesIt)
{
    EXPECT_EQ(resultOf("weight * 0"), "0||0|0");
    EXPECT_EQ(resultOf("weight ^ 0 + min(1, weight)"), "2||2|2");
    EXPECT_EQ(resultOf("not smoker"), "0|1||1");
    EXPECT_EQ(resultOf("weight > 60 and age > 18"), "1|0|0|0");
    EXPECT_EQ(resultOf("weight > 60 and age < 18"), "0||0|1");
    EXPECT_EQ(resultOf("weight > 60 or age < 18"), "1|1|0|1");
    EXPECT_EQ(resultOf("weight > 60 or age > 18"), "1||1|1");
    EXPECT_EQ(resultOf("if(missing(weight), 65, weight)"), "81|65|50|70");
    EXPECT_EQ(resultOf("if(smoker, 1, 2)"), "1|2||2");
    EXPECT_EQ(resultOf("1 / (1 / age) > 0"), "1|1|1|");
    EXPECT_EQ(resultOf("if(age > 18, age, \"\")"), "61||40|");
}

TEST(Formulas, NameColumnsAndValuesAsRulesDo)
{
    EXPECT_EQ(resultOf("“body height” * 2 + 'HDL-C'"), "4.6|5|7|6");
    EXPECT_EQ(resultOf("stage = old"), "1|0|0|0") << "a value comes before a column";
    EXPECT_EQ(resultOf("Stage != \"T2-3\""), "1|1|0|1");
    EXPECT_EQ(resultOf("old = yes"), "1|0|0|1");
    EXPECT_EQ(resultOf("smoker = old"), "1|1||0");
    EXPECT_EQ(resultOf("if(age > 60, elderly, if(age > 18, adult, child))"), "elderly|child|adult|child");
    EXPECT_EQ(valueOf(workedOut("weight + (stage = old) + age")).read, (std::vector{0, 1, 4}));
}

TEST(Formulas, AreRefusedAtTheirLineAndColumn)
{
    EXPECT_TRUE(failsWith(workedOut("2 × wieght"), {"Line 1, column 5", "Did you mean \"weight\""}));
    EXPECT_TRUE(failsWith(workedOut("if(old, wieght, 0)"), {"column 9", "no column"}));
    EXPECT_TRUE(failsWith(workedOut("HDL-C * 2"), {"\"HDL-C\" in quotation marks"}));
    EXPECT_TRUE(failsWith(workedOut("stage = older"), {"column 9", "no value", "T2-3"}));
    EXPECT_TRUE(failsWith(workedOut("stage + 1"), {"neither numbers"}));
    EXPECT_TRUE(failsWith(workedOut("1 < age < 3"), {"column 9", "chained"}));
    EXPECT_TRUE(failsWith(workedOut("log(age)"), {"no function", "log10"}));
    EXPECT_TRUE(failsWith(workedOut("if(1, 2)"), {"3 values"}));
    EXPECT_TRUE(failsWith(workedOut("age * 1,5"), {"decimals with a point"}));
    EXPECT_TRUE(
        failsWith(parseStatements("% note\na = 1\r\nb = (a + 2"), {"Line 3, column 11", "closing bracket"}));
    EXPECT_TRUE(failsWith(parseStatements("age > 3"), {"Begin with a name"}));
}

TEST(Formulas, MayBeLongButNotDeep)
{
    for (const std::string opening : {"(", "-", "not ", "2^", "abs("}) {
        std::string text;
        for (int i = 0; i < 5000; ++i)
            text += opening;
        EXPECT_TRUE(failsWith(parseFormula(text + "1"), {"nested"})) << opening;
    }
    std::string sum = "0";
    for (int i = 0; i < 5000; ++i)
        sum += "+1";
    EXPECT_EQ(resultOf(sum), "5000|5000|5000|5000");
}

TEST(Formulas, KeepAStatementsWholeNameAndTheTermsOfItsSum)
{
    const auto statements =
        valueOf(parseStatements("log-hazard = 1 - 2 * (a + b) + c\nsurvival(1826) = 0.8\n'a b' = x = y"));
    ASSERT_EQ(statements.size(), 3U);
    EXPECT_EQ(statements[0].name + statements[1].name + statements[2].name, "log-hazardsurvival(1826)a b");
    ASSERT_EQ(statements[0].formula.parts.size(), 3U);
    EXPECT_TRUE(statements[0].formula.parts[1].inverted);
}

TEST(Formulas, CompleteColumnsValuesFunctionsAndEarlierLines)
{
    const auto choices = [](std::string_view text) {
        return completeFormula(text, FormulaLines::Statements, formulaTable()).choices;
    };
    EXPECT_EQ(choices("x = 1-h"), Texts{"\"HDL-C\""});
    EXPECT_EQ(choices("score = 1\ny = s"), (Texts{"smoker", "stage", "score", "sqrt"}));
    EXPECT_EQ(choices("x = smoker = "), (Texts{"no", "yes"}));
    EXPECT_EQ(choices("x = 1\nag"), Texts());
    EXPECT_EQ(choices("x = old a"), Texts());
}

} // namespace
} // namespace hunch::test
