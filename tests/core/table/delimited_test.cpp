#include "core/base/random.h"
#include "core/table/table_writer.h"
#include "tests/support/places.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

const std::string cleanTable = "age,size,site,class\n41,1.5,left,a\n52,1200.25,right,b\n63,,left,a\n";

TEST(Delimited, EveryUsualWayOfSavingGivesTheSameTable)
{
    const std::string expected =
        "age number: 41|52|63\nsize number: 1.5|1200.25|\nsite category: left|right|left\n"
        "class category: a|b|a\n";
    for (const std::string &text : Texts{
             cleanTable, "\xef\xbb\xbf" + cleanTable, "Study of 2024\n\n" + cleanTable,
             "Study of 2024,,,\nExported by,me,,\n,,,\n" + cleanTable,
             "Study, exported on Monday\n" + cleanTable,
             "# made by a script, version 2\n#\n" + cleanTable + "# end\n",
             "\n\n" + cleanTable + "\n,,,\n\x1a",
             "age,size,site,class\r\n41,1.5,left,a\r\n\r\n52,1200.25,right,b\r\n63,,left,a",
             "age,size,site,class\r41,1.5,left,a\r52,1200.25,right,b\r63,?,left,a\r",
             "age;size;site;class\n41;1,5;left;a\n52;1.200,25;right;b\n63;NA;left;a\n",
             "sep=;\nage;size;site;class\n41;1,5;left;a\n52;1 200,25;right;b\n63;n/a;left;a\n",
             "age\tsize\tsite\tclass\n41\t1,5\tleft\ta\n52\t1200,25\tright\tb\n63\t\tleft\ta\n",
             "age  size    site  class\n 41  1.5     left  a \n 52  1200.25 right b\n 63  ?       left  a\n",
             "age|size|site|class\n41|1.5|left|a\n52|1'200.25|right|b\n63||left|a\n",
             "age, size, site, class\n41, 1.5, left, a\n52, \"1,200.25\", right, b\n63, , 'left', a\n",
             "age,size,site,class,\n41,1.5,left,a,\n52,1200.25,right,b,\n63,,left,a,\n",
             "age,size,site,class\n41,1.5,left,a,\n52,1200.25,right,b,\n63,,left,a,\n",
             "age,size,site,class\n41,1.5,left,a\nage,size,site,class\n52,1200.25,right,b\n63,,left,a\n",
             R"("age","size","site","class"
"41","1,5","left","a"
"52","1200,25","right","b"
"63","","left","a"
)"})
        EXPECT_EQ(spelledOut(tableOf(text)), expected) << text;
}

TEST(Delimited, UnitsTotalsAndNotesAreNotCases)
{
    const std::string cases = "a,1,2\nb,3,4\nc,5,6\n";
    const Dataset table = tableOf("kind,x,y\n,mm,kg\n" + cases + "Total,9,12\n\nSource: the ward\n");
    EXPECT_EQ(spelledOut(table), spelledOut(tableOf("kind,x,y\n" + cases)));
    EXPECT_TRUE(mentions(noticesOf(table), {"(line 2)", "units", "line 6", "\"Total\""}));
    EXPECT_EQ(tableOf("kind,x,y\n" + cases + "total,1,2\ntotal,3,4\n").rowCount, 5);
    EXPECT_EQ(tableOf("kind,x,y\n" + cases + "total,1,2\n" + cases + "total,3,4\n").rowCount, 8);
}

TEST(Delimited, ReadsUtf16ByItsMarkAndOldCodePagesOnlyWhenNamed)
{
    std::string wide = "\xff\xfe";
    for (const char letter : cleanTable)
        wide.append({letter, '\0'});
    EXPECT_EQ(spelledOut(tableOf(wide)), spelledOut(tableOf(cleanTable)));

    const std::string latin = "x,site\n1,a\n2,gr\xf6\xdf"
                              "er\n";
    EXPECT_TRUE(failsWith(readDatasetBytes(latin, {}, "old.csv"), {"old.csv", "Line 3", "--encoding"}));
    EXPECT_EQ(tableOf(latin, {.encoding = "windows-1252"}).columns[1].text(1), "größer");
}

TEST(Delimited, QuotesHoldSeparatorsQuotesAndLineBreaks)
{
    const Dataset table =
        tableOf("x,\"a\nnote\"\n1,\"a, \"\"b\"\"\"\n2,\"two\nlines\"\n3,5\" tall\n4,\"C:\\\"\n5,'t Hooft\n");
    EXPECT_EQ(table.columns[1].name, "a note");
    EXPECT_EQ(cellsOf(table.columns[1]), (Texts{"a, \"b\"", "two\nlines", "5\" tall", "C:\\", "'t Hooft"}));
    EXPECT_EQ(table.placeOf(2), "cases.csv, line 6");
}

TEST(Delimited, BadInputNamesThePlaceAndTheCause)
{
    const auto reading = [](const std::string &text) { return readDatasetBytes(text, {}, "bad.csv"); };
    EXPECT_TRUE(failsWith(reading(cleanTable + "70,2\n"), {"bad.csv", "line 5", "2 cells", "4 columns"}));
    EXPECT_TRUE(failsWith(reading(cleanTable + "70,2,left,a,x\n"), {"line 5", "5 cells"}));
    EXPECT_TRUE(failsWith(reading("a,b,c\n1,2\n4,5,6\n"), {"line 2", "2 cells"}));
    EXPECT_TRUE(failsWith(reading("a,b,c\n1,2,3,4\n4,5,6\n"), {"line 2", "4 cells"}));
    EXPECT_TRUE(failsWith(reading("1,2\n4,5,6\n7,8,9\n"), {"line 1", "2 cells"}));
    EXPECT_TRUE(failsWith(reading(cleanTable + "70,\"2,left,a\n71,3,left,a\n"), {"line 5", "quote"}));
    EXPECT_TRUE(failsWith(reading("\n \n"), {"bad.csv", "empty"}));
    EXPECT_TRUE(failsWith(reading("a,b\n"), {"no cases"}));
    EXPECT_TRUE(failsWith(reading("\xd0\xcf\x11\xe0 old"), {"Excel 97", "xlsx"}));
    EXPECT_TRUE(failsWith(reading(std::string(300'000, ',') + "x\n"), {"limit", "100,000 columns"}));
    EXPECT_TRUE(failsWith(readDataset({{{"/no/such/file.csv"}}}), {"/no/such/file.csv"}));
}

TEST(Delimited, FindsWhetherTheFirstRowIsAHeader)
{
    const auto hasHeader = [](const std::string &text) { return tableOf(text).reading.hasHeader; };
    EXPECT_FALSE(hasHeader("5.1,3.5,a\n4.9,3.0,b\n"));
    EXPECT_FALSE(hasHeader("red,y,n\nblue,y,y\nred,n,n\n"));
    EXPECT_FALSE(hasHeader("+,ACGTACGTAC\n-,TTGTACGTAC\n"));
    EXPECT_TRUE(hasHeader("colour,vote\nblue,y\nred,n\n"));
    EXPECT_TRUE(hasHeader("age,2019,2020\n30,1,2\n40,3,4\n"));
    EXPECT_TRUE(hasHeader("0,1,2,3,4,5,class\n7,2,9,1,4,4,0\n3,8,1,1,2,9,1\n"));
    EXPECT_EQ(tableOf("5.1,a\n4.9,b\n").columnNames(), (Texts{"column1", "column2"}));
}

TEST(Delimited, EachGuessCanBeOverridden)
{
    EXPECT_EQ(tableOf("1,2\n3,4\n", {.hasHeader = true}).columnNames(), (Texts{"1", "2"}));
    EXPECT_EQ(tableOf(cleanTable, {.hasHeader = false}).rowCount, 4);
    EXPECT_EQ(tableOf("a:b\n1:2\n", {.separator = ':'}).columnNames(), (Texts{"a", "b"}));
    EXPECT_EQ(tableOf("p,q\na,b\n1,2\n", {.skippedLines = 1}).columnNames(), (Texts{"a", "b"}));
}

TEST(Delimited, RepeatedAndEmptyNamesGetNamesOfTheirOwn)
{
    const Dataset table = tableOf("x,,x,x_2\n1,2,3,4\n5,6,7,8\n");
    EXPECT_EQ(table.columnNames(), (Texts{"x", "column2", "x_3", "x_2"}));
    EXPECT_TRUE(mentions(noticesOf(table), {"column2", "x_3"}));
}

TEST(Delimited, RowNamesAsRWritesThemDoNotShiftTheColumns)
{
    const Dataset table = tableOf("\"x\" \"y\"\n\"1\" 7 \"a\"\n\"2\" 9 \"b\"\n\"3\" 4 \"a\"\n");
    EXPECT_EQ(spelledOut(table), "row name id: 1|2|3\nx number: 7|9|4\ny category: a|b|a\n");
}

TEST(Delimited, FilesAreJoinedByColumnNameWithAClassEach)
{
    const ScratchFolder folder;
    const Path ill = folder.write("ill.csv", "x,y\n1,2\n");
    const Path well = folder.write("well.csv", "Y;x\n4;3\n6;5\n");
    const Dataset table = valueOf(readDataset({{{ill, "ill"}, {well, "NA"}}}));
    EXPECT_EQ(spelledOut(table), "x number: 1|3|5\ny number: 2|4|6\nclass category: ill|NA|NA\n");
    EXPECT_EQ(table.placeOf(2), "well.csv, line 3");
    EXPECT_TRUE(
        failsWith(readDataset({{{ill}, {folder.write("other.csv", "x,z\n1,2\n")}}}), {"ill.csv", "\"z\""}));
}

TEST(Delimited, StopsWhenAsked)
{
    const ScratchFolder folder;
    std::stop_source stop;
    stop.request_stop();
    const Result<Dataset> table =
        readDataset({{{folder.write("a.csv", cleanTable)}}}, Task(stop.get_token()));
    ASSERT_FALSE(table);
    EXPECT_EQ(table.error().kind, ErrorKind::Stopped);
}

TEST(TableWriter, FormulasStayTextAndClassNamesAreUnchanged)
{
    for (const char *harmless : {"+", "-", "-ve", "+/-", "++", "-1.5", "a=b"})
        EXPECT_EQ(csvField(harmless), harmless);
    for (const std::string formula : {"=1+1", "@SUM(A1)", "+1+1", "-cmd|x"})
        EXPECT_EQ(csvField(formula), "'" + formula);
    EXPECT_EQ(csvField("a,\"b\""), "\"a,\"\"b\"\"\"");
}

TEST(TableWriter, RandomTablesReadBackFromEveryFormat)
{
    const Texts words{"=1+1", "+", "-", "a,b", "say \"x\"", "größe <b>&", "two\nlines", "'q'", "x;y", "肿瘤"};
    const ScratchFolder folder;
    Random random(Seed{5});
    for (int trial = 0; trial < 10; ++trial) {
        std::vector<double> numbers;
        Texts texts;
        for (int row = 0; row < 30; ++row) {
            numbers.push_back(random.below(2'000'000) / 1000.0 - 1000);
            texts.push_back(words[random.below(int(words.size()))]);
        }
        const OutputTable table{{"-log10 p", "word"}, 30, [&](int row, int column) {
                                    return column == 0 ? OutputCell(numbers[row]) : OutputCell(texts[row]);
                                }};
        for (const char *name : {"t.csv", "t.tsv", "t.xlsx"}) {
            valueOf(writeTable(folder / name, table));
            const Dataset read = valueOf(readDataset({{{folder / name}}}));
            EXPECT_EQ(read.columnNames(), table.header) << name;
            EXPECT_EQ(cellsOf(read.columns[1]), texts) << name;
            for (int row = 0; row < 30; ++row)
                EXPECT_NEAR(read.columns[0].numbers.at(row), numbers[row], 1e-11) << name;
        }
    }
}

} // namespace
} // namespace hunch::test
