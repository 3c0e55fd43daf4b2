#include "core/figure/figure_numbers.h"
#include "core/figure/table_text.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {
namespace {

Table awkwardTable()
{
    return {"50% of_cases",
            {"<b>größe</b> & age<30", "Error"},
            {{{"=1+1"}, {"12.5%", 0.125, {}, std::pair(0.1, 0.15)}},
             {{"+"}, {"undefined"}},
             {{"[a|b]\n年龄"}, {"3", 3}},
             {{"-"}}},
            "A caption."};
}

TEST(TableText, LatexEscapesAllThatItWouldRead)
{
    EXPECT_TRUE(mentions(
        latexText(awkwardTable()),
        {R"(\caption{50\% of\_cases. A caption.})", R"(\begin{tabular}{lr})",
         R"(\textless{}b\textgreater{}größe\textless{}/b\textgreater{} \& age\textless{}30 & Error \\)",
         R"({[}a\textbar{}b] 年龄 & 3 \\)", R"(- &  \\)"}));
    EXPECT_TRUE(mentions(latexText({.header = {R"(\input{x}#~^$)"}}),
                         {R"(\textbackslash{}input\{x\}\#\textasciitilde{}\textasciicircum{}\$)"}));
}

TEST(TableText, MarkdownKeepsEachRowOnALineAndMarkupAsText)
{
    EXPECT_TRUE(mentions(markdownText(awkwardTable()),
                         {"| &lt;b&gt;größe&lt;/b&gt; &amp; age&lt;30 | Error |\n| --- | ---: |\n",
                          "| \\[a\\|b] 年龄 | 3 |\n"}));
}

TEST(TableText, ASpreadsheetGetsNumbersInFullAndNoFormula)
{
    EXPECT_TRUE(mentions(
        csvText(spreadsheetOf(awkwardTable())),
        {"Error,\"Error, low\",\"Error, high\"", "\n'=1+1,0.125,0.1,0.15", "\n+,undefined,,", "\n-,,,"}));
}

TEST(TableText, PlainColumnsLineUp)
{
    EXPECT_EQ(plainText({.header = {"Name", "n"}, .rows = {{{"größe"}, {"7", 7}}, {{"b"}, {"120", 120}}}}),
              "Name     n\ngröße    7\nb      120\n");
}

TEST(FigureNumbers, GiveEachPointWithItsCategoryAndInterval)
{
    const Figure figure{
        .x = {.label = "Effect"},
        .y = {.label = "Feature", .categories = {"Age", "CA125"}},
        .series = {{"Prior", Mark::Intervals, Hue::Blue, false, {0.25, NAN}, {1, 0}, {0.125, 0}, {0.5, 1}}}};
    EXPECT_TRUE(mentions(csvText(spreadsheetOf(numbersOf(figure))),
                         {"Series,Effect,Feature,Low,High", "Prior,0.25,CA125,0.125,0.5", "Prior,,Age,0,1"}));
}

TEST(FigureNumbers, GiveAHeatMapRowByRow)
{
    const Figure figure{
        .x = {.categories = {"+", "-"}}, .y = {.categories = {"+", "-"}}, .heatMap = HeatMap{{1, 2, 3, 4}}};
    EXPECT_TRUE(mentions(csvText(spreadsheetOf(numbersOf(figure))), {"\n+,1,2", "\n-,3,4"}));
}

} // namespace
} // namespace hunch::test
