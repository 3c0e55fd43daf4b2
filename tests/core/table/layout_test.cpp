#include "core/base/json.h"
#include "core/cases/data_json.h"
#include "core/table/formats/spreadsheets/number_format.h"
#include "core/table/office/workbook_writer.h"
#include "tests/support/places.h"
#include "tests/support/tables.h"

#include <cmath>
#include <random>
#include <sstream>

namespace hunch::test {
namespace {

/// A workbook whose sheets are typed as lines of comma-separated cells.
class Book
{
public:
    void add(const std::string &text)
    {
        m_sheets.push_back({.name = fmt::format("Sheet{}", m_sheets.size() + 1)});
        m_rows.clear();
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            std::vector<WrittenCell> &row = m_rows.emplace_back().cells;
            std::istringstream cells(line);
            for (std::string cell; std::getline(cells, cell, ',');) {
                const std::optional<double> number = parseNumber(cell);
                row.push_back(number         ? WrittenCell{*number}
                              : cell.empty() ? WrittenCell{}
                                             : WrittenCell{cell});
            }
        }
        takeRows();
    }

    void merge(const char *range, const char *text)
    {
        m_sheets.back().merges.emplace_back(range);
        set(range, {text});
    }

    void put(const char *cell, double number, const char *code)
    {
        set(cell, {number, {.numberFormat = code}});
    }

    std::string bytes() const { return valueOf(workbookBytes(m_sheets)); }

private:
    void set(const char *place, WrittenCell cell)
    {
        const std::size_t row = std::stoul(place + 1) - 1;
        const std::size_t column = place[0] - 'A';
        m_rows.resize(std::max(m_rows.size(), row + 1));
        m_rows[row].cells.resize(std::max(m_rows[row].cells.size(), column + 1));
        m_rows[row].cells[column] = std::move(cell);
        takeRows();
    }

    void takeRows()
    {
        m_sheets.back().rowCount = int(m_rows.size());
        m_sheets.back().row = [rows = m_rows](int row) { return rows[row]; };
    }

    std::vector<WrittenSheet> m_sheets;
    std::vector<WrittenRow> m_rows;
};

const std::string sixCases =
    "P1,56,4.8,well\nP2,75,2.6,ill\nP3,50,2.3,well\nP4,61,9.1,ill\nP5,44,3.3,well\nP6,80,8,ill\n";

TEST(Workbooks, ALoneMarkAmongStoredNumbersIsNoLitre)
{
    std::string text = "Hb,dx\n";
    for (int i = 0; i < 40; ++i)
        text += fmt::format("{},{}\n", i % 6 == 0 ? fmt::format("8.{} L", i / 6) : fmt::format("13.{}", i),
                            i % 2);
    Book book;
    book.add(text);
    const Column hb = tableOf(book.bytes()).columns[0];
    EXPECT_EQ(hb.unit, "");
    EXPECT_EQ(hb.numbers[6], 8.1);
}

TEST(Layout, AMergedIdGroupsItsRowsInASheetAndInItsText)
{
    const std::string text = "patient_id,x,y\n1,3.5,a\n,4,a\n,1,a\n2,8,b\n,2,b\n,5,b\n3,7,a\n,6,a\n";
    Book book;
    book.add(text);
    book.merge("A2:A4", "1");
    book.merge("A5:A7", "2");
    book.merge("A8:A9", "3");
    for (const std::string &bytes : {book.bytes(), text}) {
        const Dataset table = tableOf(bytes);
        EXPECT_EQ(joinList(cellsOf(table.columns[0]), ""), "11122233");
        EXPECT_EQ(columnRoles(table, {.outcome = "y"})[0], Role::Group);
        EXPECT_EQ(tableOf(bytes, overruled(table, "merged-cells")).columns[0].missingCount(), 5);
    }
}

TEST(Layout, MergedHeadingsBecomeAColumnAndAMergedTitleDoesNot)
{
    Book book;
    book.add("\nage,crp,site\n\n50,1.5,\n61,2,\n\n42,7,B\n");
    book.merge("A1:C1", "Table S1");
    book.merge("A3:C3", "Patients");
    book.merge("C4:C5", "A");
    book.merge("A6:C6", "Controls");
    const Dataset table = tableOf(book.bytes());
    ASSERT_EQ(table.columnNames(), (Texts{"age", "crp", "site", "section"}));
    EXPECT_EQ(cellsOf(table.columns[2]), (Texts{"A", "A", "B"}));
    EXPECT_EQ(cellsOf(table.columns[3]), (Texts{"Patients", "Patients", "Controls"}));
}

TEST(Layout, NamesAreJoinedFromSeveralRows)
{
    const std::vector<std::pair<std::string, Texts>> headers{
        {"id,BP,,dx\n,high,low,\n", {"id", "BP high", "BP low", "dx"}},
        {"id,Day,,dx\n,0,7,\n", {"id", "Day 0", "Day 7", "dx"}},
        {"id,BP,,dx\n,high,low,\n,mmHg,mmHg,\n", {"id", "BP high", "BP low", "dx"}},
        {",left,right,\nid,size,size,dx\n", {"id", "left size", "right size", "dx"}},
        {"id,age,crp,dx\n,years,mg/l,\n", {"id", "age", "crp", "dx"}},
        {"Q0,Q1,Q2,Q3\nWho?,How old?,CRP?,Ill?\n\"{\"\"ImportId\"\":0}\",a,b,c\n", {"Q0", "Q1", "Q2", "Q3"}}};
    for (const auto &[header, names] : headers) {
        const Dataset table = tableOf(header + sixCases);
        EXPECT_EQ(table.columnNames(), names) << header;
        EXPECT_EQ(table.rowCount, 6) << header;
    }
    EXPECT_EQ(tableOf(headers[4].first + sixCases, {.headerRows = 2}).columns[1].name, "age years");
    EXPECT_EQ(tableOf(headers[4].first + sixCases, {.headerRows = 1}).rowCount, 7);
}

TEST(Layout, AMergedLabelReachesAsFarAsItIsMerged)
{
    Book book;
    book.add("Trial\n\n,high,low,dx\n" + sixCases);
    book.merge("A2:A3", "id");
    book.merge("B2:C2", "BP");
    const Dataset table = tableOf(book.bytes());
    EXPECT_EQ(table.columnNames(), (Texts{"id", "BP high", "BP low", "dx"}));
    EXPECT_EQ(table.rowCount, 6);
}

TEST(Layout, TotalsWithoutALabelAreNoCases)
{
    for (const char *totals :
         {"\n,61,5.016666667,\n,366,30.1,3\n", ",366,,\n", "Max,80,9.1,\n", "all,366,30.1,x\n"}) {
        const std::string text = "id,age,crp,dx\n" + sixCases + totals;
        const Dataset table = tableOf(text);
        EXPECT_EQ(table.rowCount, 6) << totals;
        EXPECT_GT(tableOf(text, overruled(table, "sums")).rowCount, 6);
    }
    EXPECT_EQ(tableOf("id,age,crp,dx\n" + sixCases + ",61,8,\n").rowCount, 7);
}

TEST(Layout, SubtotalsBelowEachBlockAreNoCases)
{
    const std::string first = "ward,age,crp\nA,56,4.8\nA,75,2.6\nA,50,2.3\n";
    const std::string second = "B,61,9.1\nB,44,3.3\nB,80,8\nB,52,7\n";
    for (const auto &[between, last] : std::vector<std::pair<const char *, const char *>>{
             {"A Total,181,9.7\n", "B Total,237,27.4\nGrand Total,418,37.1\n"},
             {"Total,181,9.7\n", "Total,237,27.4\n"},
             {"Subtotal,181,\n", "Subtotal,237,\n"},
             {",181,9.7\n", ",237,27.4\n"},
             {"Mean,60.33,3.23\nSD,13.05,1.37\n", "Mean,59.25,6.85\nSD,15.48,2.52\n"}}) {
        const std::string text = fmt::format("{}{}{}{}", first, between, second, last);
        const Dataset table = tableOf(text);
        EXPECT_EQ(spelledOut(table), spelledOut(tableOf(first + second))) << text;
        EXPECT_GE(tableOf(text, overruled(table, "sums")).rowCount, 9) << text;
    }
    EXPECT_EQ(tableOf(first + "subtotal,56,2.6\n" + second + "subtotal,80,7\n").rowCount, 9);
}

TEST(Layout, NoCaseIsTakenForASubtotalByItsOperationOrItsBlank)
{
    std::mt19937 random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const int rows = 8 + int(random() % 10);
        std::string text = "resection,nodes,sex\n";
        for (int row = 0; row < rows; ++row)
            text += fmt::format("{},{},{}\n",
                                random() % 4 ? "wedge"
                                : trial % 2  ? "subtotal"
                                             : "",
                                int(std::exp(double(random() % 30) / 10)), random() % 2);
        EXPECT_EQ(noticesOf(tableOf(text)).find("before them"), std::string::npos) << text;
    }
}

TEST(Layout, FootnotesStraightBelowTheCasesAreLeftOut)
{
    const std::string text = "id,age,crp,dx\n" + sixCases;
    EXPECT_EQ(tableOf(text + "CRP is in mg per litre,,,\n*fasting,,,\n").rowCount, 6);
    EXPECT_EQ(tableOf(text + "P7,,,\n").rowCount, 7);
}

TEST(Layout, NoCaseOfARandomTableIsTakenForATotalOrAHeader)
{
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) {
        const int rows = 8 + int(random() % 30);
        std::string text = "a,b,c,y\n";
        for (int row = 0; row < rows; ++row)
            text += fmt::format("{},{},{}.{},{}\n", random() % 2, random() % 90, random() % 9, random() % 10,
                                row + 1 == rows ? ""
                                : random() % 2  ? "ill"
                                                : "well");
        EXPECT_EQ(tableOf(text).rowCount, rows) << text;
    }
}

TEST(Layout, TheSheetOfCasesIsReadAndNotItsSummary)
{
    Book book;
    book.add(",ill,well\ndrug,5,15\nplacebo,9,11\nnone,1,1\ntotal,15,27\n");
    book.add("id,age,crp,dx\n" + sixCases + sixCases);
    const std::string bytes = book.bytes();
    EXPECT_EQ(tableOf(bytes).reading.sheet, "Sheet2");
    EXPECT_EQ(tableOf(bytes, {.asIs = {Tidying::Summaries}}).reading.sheet, "Sheet1");
}

TEST(Layout, DurationsAndPercentagesHaveOneScaleAColumn)
{
    Book book;
    book.add("stay,lap,ef,share\n,,0.42,42\n");
    book.put("A2", 1.5 / 24, "h:mm");
    book.put("A3", 30.25 / 24, "[h]:mm");
    book.put("B2", 90.0 / 86'400, "mm:ss");
    book.put("B3", 2.0 / 24, "[mm]");
    book.put("C3", 0.69, "0%");
    book.put("D3", 0.5, "0%");
    EXPECT_EQ(spelledOut(tableOf(book.bytes())),
              "stay number: 1.5|30.25\nlap number: 1.5|120\nef number: 42|69\nshare number: 42|50\n");
    for (const char *code : {"mmm", "d/m/yy h:mm:ss", "[Red]0.0", "0\" s\""})
        EXPECT_EQ(formatOfCode(code).unit, ShownUnit::None) << code;
}

TEST(Layout, ErrorsOfFormulasAreMissingInCategoriesToo)
{
    EXPECT_EQ(cellsOf(tableWithColumn("grade", {"low", "#NULL!", "low", "#WERT!", "#1"}).columns[0]),
              (Texts{"low", "", "low", "", "#1"}));
}

TEST(Layout, SamplesInColumnsAreTransposedWhenAsked)
{
    const std::string text =
        "gene,symbol,S1,S2,S3,S4\ngroup,,ill,ill,well,well\nG1,TP53,1.5,2,7,4\nG2,MYC,3.5,1,8,2\n";
    const Dataset table = tableOf(text, {.isTransposed = true});
    EXPECT_EQ(table.columnNames(), (Texts{"sample", "group", "G1", "G2"}));
    EXPECT_EQ(cellsOf(table.columns[2]), (Texts{"1.5", "2", "7", "4"}));
    EXPECT_EQ(table.placeOf(0), "cases.csv, column 3");
    EXPECT_TRUE(overruled(tableOf(text), "--transpose").isTransposed);
    EXPECT_FALSE(overruled(tableOf("name,a,b,c,d\nx,1,2,3,4\ny,5,6,7,9\n"), "--transpose").isTransposed);
}

TEST(Layout, RedcapsRepeatingRowsJoinTheirRecord)
{
    const std::string text =
        "record_id,redcap_repeat_instrument,redcap_repeat_instance,crp,dose,died\n"
        "1,,,,,1\n1,labs,1,14.9,,\n1,labs,2,3,,\n1,drugs,1,,20,\n2,,,,,0\n3,,,,,0\n3,labs,1,5.6,,\n";
    const Dataset table = tableOf(text);
    ASSERT_EQ(table.columnNames(), (Texts{"record_id", "crp", "dose", "died"}));
    EXPECT_EQ(cellsOf(table.columns[1]), (Texts{"14.9", "3", "", "5.6"}));
    EXPECT_EQ(cellsOf(table.columns[2]), (Texts{"20", "", "", ""}));
    EXPECT_EQ(cellsOf(table.columns[3]), (Texts{"1", "1", "0", "0"}));
    EXPECT_EQ(columnRoles(table, {})[0], Role::Group);
    EXPECT_EQ(tableOf(text, overruled(table, "REDCap")).rowCount, 7);
}

TEST(Layout, ItsOptionsAreSaved)
{
    const DataSource source{
        {{"/a/t.csv"}},
        {.headerRows = 2, .isTransposed = true, .skipsHiddenRows = true, .asIs = {Tidying::Summaries}}};
    EXPECT_EQ(dataSourceFromJson(toJson(source, "/a"), "/a"), source);
}

} // namespace
} // namespace hunch::test
