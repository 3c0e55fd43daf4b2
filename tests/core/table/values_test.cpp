#include "core/base/random.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

ColumnKind kindOfColumn(const std::string &name, const Texts &cells)
{
    return tableWithColumn(name, cells, {.hasHeader = true}).columns[0].kind;
}

template <typename Maker>
Texts cellsMadeBy(int count, Maker make)
{
    Texts cells;
    for (int i = 0; i < count; ++i)
        cells.push_back(make(i));
    return cells;
}

TEST(WrittenNumbers, AreReadAsPeopleWriteThem)
{
    for (const auto &[text, value] : std::map<std::string, double>{{"1,5", 1.5},
                                                                   {"1.234,5", 1234.5},
                                                                   {"1,234.5", 1234.5},
                                                                   {"1,234,567", 1234567},
                                                                   {"1.234.567", 1234567},
                                                                   {"1 234,5", 1234.5},
                                                                   {"0,123", 0.123},
                                                                   {",5", 0.5},
                                                                   {"−2,5e-1", -0.25},
                                                                   {"12%", 12},
                                                                   {"-$3.50", -3.5},
                                                                   {"3,5 €", 3.5},
                                                                   {"≥ 10", 10},
                                                                   {"+7", 7},
                                                                   {"＜０．５", 0.5}})
        EXPECT_EQ(parseWrittenNumber(text).value_or(WrittenNumber{-99}).value, value) << text;
    for (const char *text :
         {"", ".", "-", "1,2,3", "1.2.2024", "10-14", "1 2", "12,34.5", "4a", "inf", "1e999", "--1"})
        EXPECT_FALSE(parseWrittenNumber(text)) << text;
}

TEST(WrittenNumbers, AreExactlyThoseOfTheStandardParser)
{
    Random random(Seed{2});
    const Texts cells = cellsMadeBy(5000, [&](int) {
        return fmt::format("{:.{}f}", random.normal() * std::pow(10, random.below(12)), random.below(12));
    });
    const Dataset table = tableWithColumn("x", cells);
    for (std::size_t row = 0; row < cells.size(); ++row)
        ASSERT_EQ(table.columns[0].numbers.at(row), parseNumber(cells[row])) << cells[row];
}

TEST(WrittenNumbers, AmbiguousOnesFollowTheFileOrAreRefused)
{
    EXPECT_EQ(tableOf("a;b\n1.234;0,5\n950;2\n").columns[0].numbers[0], 1234);
    EXPECT_EQ(tableOf("a;b\n1,234;0,5\n950;2\n").columns[0].numbers[0], 1.234);
    EXPECT_EQ(tableOf("a,b\n\"1,234\",0.5\n950,2\n").columns[0].numbers[0], 1234);
    const std::string unsettled = "a\tb\n950\t1\n1,234\t2\n";
    EXPECT_TRUE(failsWith(readDatasetBytes(unsettled), {"line 3", "\"1,234\"", "--decimal"}));
    EXPECT_EQ(tableOf(unsettled, {.decimalMark = ','}).columns[0].numbers[1], 1.234);
    EXPECT_EQ(tableOf(unsettled, {.decimalMark = '.'}).columns[0].numbers[1], 1234);
}

TEST(MissingValues, AreNeverZeroAndWordsLikeNoneAreValues)
{
    EXPECT_EQ(cellsOf(tableWithColumn("x", {"1", "?", "NA", "n/a", "", "0"}).columns[0]),
              (Texts{"1", "", "", "", "", "0"}));
    EXPECT_EQ(
        cellsOf(tableWithColumn("x", {"none", "N", "NA", "Na", "None"}, {.hasHeader = true}).columns[0]),
        (Texts{"none", "N", "", "Na", "none"}));
}

TEST(MissingValues, TheUserAddsCodesForOneColumnOrAll)
{
    const std::string text = "a,b,c\n9999,9,Unknown\n9,9999.0,x\n";
    const Dataset table = tableOf(text, {.missingCodes = {{"", {"9999", "unknown"}}, {"b", {"9"}}}});
    EXPECT_EQ(spelledOut(table), "a number: |9\nb number: |\nc category: |x\n");
    EXPECT_TRUE(failsWith(readDatasetBytes(text, {.missingCodes = {{"d", {"9"}}}}), {"no column \"d\""}));
}

TEST(MissingValues, AreValuesWhereANetworkNamesThem)
{
    const Column column = tableWithColumn("region", {"EU", "NA", "?", "EU"}).columns[0];
    EXPECT_EQ(cellsOf(asCategory(column, {"EU", "NA"})), (Texts{"EU", "NA", "", "EU"}));
    EXPECT_EQ(cellsOf(asCategory(column)), (Texts{"EU", "", "", "EU"}));
}

TEST(Categories, WordsMergeAcrossLetterCaseButGenotypesDoNot)
{
    const Dataset words =
        tableWithColumn("smoker", {"Yes", "yes", " yes ", "NO", "no", "no", "Größe", "GRÖSSE", "Größe"});
    EXPECT_EQ(words.columns[0].values, (Texts{"Größe", "no", "yes"}));
    EXPECT_TRUE(mentions(noticesOf(words), {"smoker", "\"Yes\"", "merged"}));
    EXPECT_EQ(tableWithColumn("gene", {"AA", "Aa", "aa", "AaBb", "AABB", "AA"}).columns[0].values.size(), 5);
}

TEST(Categories, SpacingFullStopsAndUnicodeFormsMakeNoNewValue)
{
    const Texts cells{"café noir", "café noir", "cafe\u0301\u00a0noir", "ｃａｆé  noir", ">50K",
                      ">50K.",     ">50K"};
    EXPECT_EQ(tableWithColumn("x", cells).columns[0].values, (Texts{">50K", "café noir"}));
    EXPECT_EQ(matchValues({">50K."}, {"<=50K", ">50K"}), std::vector{1});
}

TEST(Categories, AreSortedAndMatchByNameOrNumber)
{
    EXPECT_EQ(tableWithColumn("size", {"10-14", "big", "5-9", "0-4"}).columns[0].values,
              (Texts{"0-4", "5-9", "10-14", "big"}));
    EXPECT_EQ(matchValues({"YES", "1.0", "aa", "m", "new"}, {"AA", "1", "M", "yes"}),
              (std::vector{3, 1, -1, 2, -1}));
}

TEST(LaboratoryColumns, LimitsAndStrayTextAreReportedByCell)
{
    const Dataset table = tableWithColumn("CA125", {"12.5", "<0.5", "> 1000", "haemolysed", "31", "8.2"});
    EXPECT_EQ(cellsOf(table.columns[0]), (Texts{"12.5", "0.5", "1000", "", "31", "8.2"}));
    EXPECT_TRUE(mentions(noticesOf(table),
                         {"2 cells", "\"<0.5\" (cases.csv, line 3)", "\"haemolysed\" (cases.csv, line 5)"}));
}

TEST(Kinds, CodesAndRangesAreCategories)
{
    EXPECT_EQ(kindOfColumn("children", {"0", "1", "3+", "1", "0", "3+", "2", "0"}), ColumnKind::Category);
    EXPECT_EQ(kindOfColumn("age", {"<40", "40-60", ">60", "<40"}), ColumnKind::Category);
    EXPECT_EQ(kindOfColumn("gene", cellsMadeBy(3000, [](int i) { return fmt::format("g{}", i % 1000); })),
              ColumnKind::Category);
    EXPECT_EQ(kindOfColumn("stage", {"1", "2", "3", "1"}), ColumnKind::Number);
}

TEST(Kinds, IdsAreKnownByNameOrByTheirValues)
{
    for (const char *name : {"SUBJECT_ID", "patientId", "Patient No.", "id", "MRN", "PatientID"})
        EXPECT_EQ(kindOfColumn(name, {"7", "3", "7", "12"}), ColumnKind::Id) << name;
    for (const char *name : {"lipid", "uric acid", "ID1", "number of nodes", "PT", "NO"})
        EXPECT_EQ(kindOfColumn(name, {"7", "3", "7", "12"}), ColumnKind::Number) << name;
    EXPECT_EQ(kindOfColumn("n", cellsMadeBy(40, [](int i) { return std::to_string(i + 1); })),
              ColumnKind::Id);
    EXPECT_EQ(kindOfColumn("x", cellsMadeBy(40, [](int i) { return fmt::format("S-{}", i); })),
              ColumnKind::Id);
    EXPECT_EQ(
        kindOfColumn("platelets",
                     cellsMadeBy(40, [](int i) { return std::to_string(150'000 + i * 7919 % 10'007); })),
        ColumnKind::Number);
    EXPECT_EQ(tableWithColumn("id", {"007", "12345678901234567891"}).columns[0].values,
              (Texts{"007", "12345678901234567891"}));
}

TEST(Kinds, DatesTextAndSequences)
{
    for (const char *date : {"2024-03-01", "01/02/2024", "1.2.24", "3 Jan 2024", "March 3rd, 2024",
                             "2024-03-01T10:00:00Z", "10:30"})
        EXPECT_EQ(kindOfColumn("when", {date, date}), ColumnKind::Date) << date;
    EXPECT_EQ(kindOfColumn("visit_date", {"20240301", "45352.5"}), ColumnKind::Date);
    EXPECT_EQ(kindOfColumn("note", {"seen by the nurse today", "no pain at all", "came back a week later"}),
              ColumnKind::Text);
    EXPECT_EQ(kindOfColumn("x", {"acgtnacgt", "ACGURACGT"}), ColumnKind::Sequence);
    EXPECT_EQ(kindOfColumn("x", {"SIINFEKLV", "GILGFVFTL", "NLVPMVATV", "KLGGALQAK"}), ColumnKind::Sequence);
    EXPECT_EQ(kindOfColumn("x", {"MALIGNANT", "NEGATIVE", "MALIGNANT", "NEGATIVE"}), ColumnKind::Category);
}

TEST(Kinds, TheUserHasTheLastWord)
{
    const std::string text = "id,stage,x\n1,1,a\n2,2,7\n";
    const Dataset table = tableOf(
        text,
        {.kinds = {{"id", ColumnKind::Number}, {"2", ColumnKind::Category}, {"x", ColumnKind::Number}}});
    EXPECT_EQ(spelledOut(table), "id number: 1|2\nstage category: 1|2\nx number: |7\n");
    EXPECT_TRUE(
        failsWith(readDatasetBytes(text, {.kinds = {{"x", ColumnKind::Sequence}}}), {"line 3", "\"7\""}));
}

} // namespace
} // namespace hunch::test
