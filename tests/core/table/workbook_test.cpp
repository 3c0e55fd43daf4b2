#include "core/table/office/office_package.h"
#include "core/table/table_writer.h"
#include "tests/support/places.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

std::string zipped(const std::map<std::string, std::string> &parts, char slash = '/')
{
    std::vector<std::pair<std::string, std::string_view>> files(parts.begin(), parts.end());
    for (auto &[name, text] : files)
        std::ranges::replace(name, '/', slash);
    return valueOf(hunch::zipped(files));
}

std::string xlsxWith(const std::string &rows, char slash = '/', const std::string &columns = {})
{
    const auto relation = [](const char *id, const char *type, const char *target) {
        return fmt::format("<Relationship Id='{}' Type='http://x/{}' Target='{}'/>", id, type, target);
    };
    return zipped(
        {
            {"_rels/.rels",
             "<Relationships>" + relation("a", "officeDocument", "xl/workbook.xml") + "</Relationships>"},
            {"xl/_rels/workbook.xml.rels", "<Relationships>" +
                                               relation("r1", "worksheet", "worksheets/notes.xml") +
                                               relation("r2", "worksheet", "/xl/worksheets/cases.xml") +
                                               relation("r3", "sharedStrings", "strings.xml") +
                                               relation("r4", "styles", "styles.xml") + "</Relationships>"},
            {"xl/workbook.xml", "<workbook><sheets><sheet name='Notes' r:id='r1'/><sheet name='Cases' "
                                "r:id='r2'/></sheets></workbook>"},
            {"xl/strings.xml",
             "<sst><si><t>dose</t></si><si><r><t>da</t></r><r><t>y</t></r><rPh><t>no</t></rPh></si>"
             "<si><t>2.5_x0009_</t></si></sst>"},
            {"xl/styles.xml",
             "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='0.0&quot; days&quot;'/></numFmts>"
             "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
             "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs></styleSheet>"},
            {"xl/worksheets/notes.xml",
             "<worksheet><row><c t='str'><v>note</v></c></row><row><c><v>1</v></c></row></worksheet>"},
            {"xl/worksheets/cases.xml",
             "<x:worksheet>" + columns + "<x:sheetData>" + rows + "</x:sheetData></x:worksheet>"},
        },
        slash);
}

const std::string xlsxCases =
    "<row r='1'><c r='B1' t='inlineStr'><is><t>A title</t></is></c></row>"
    "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c><c r='D3' "
    "t='inlineStr'><is><t>ill</t></is></c></row>"
    "<row r='4'><c r='B4' s='2'><f>1+1</f><v>1.234</v></c><c r='C4' s='1'><v>45352</v></c><c r='D4' "
    "t='b'><v>1</v></c></row>"
    "<row r='5'><c r='B5' t='s'><v>2</v></c><c r='D5' t='b'><v>0</v></c></row>"
    "<row r='7'><c r='B7' t='e'><v>#DIV/0!</v></c><c r='C7' s='1'><v>45352.5</v></c><c r='D7' "
    "t='b'><v>0</v></c></row>"
    "<row r='8'><c r='B8'><v>0.30000000000000004</v></c><c r='D8' t='b'><v>1</v></c></row>";

std::string odsWith(const std::string &rows)
{
    return zipped({{"content.xml", "<office:document-content><table:table table:name='Cases'>" + rows +
                                       "</table:table></office:document-content>"}});
}

TEST(Xlsx, ReadsTextNumbersDatesAndSavedFormulaValues)
{
    const Dataset table = tableOf(xlsxWith(xlsxCases));
    EXPECT_EQ(spelledOut(table), "dose number: 1.234|2.5||0.3\nday date: 2024-03-01||2024-03-01 12:00:00|\n"
                                 "ill category: TRUE|FALSE|FALSE|TRUE\n");
    EXPECT_TRUE(mentions(noticesOf(table), {"only \"Cases\"", "A title", "\"#DIV/0!\" (cases.csv, row 7)"}));
}

TEST(Xlsx, AStoredNumberKeepsItsPointBesideDecimalCommas)
{
    EXPECT_EQ(tableOf(xlsxWith(xlsxCases), {.decimalMark = ','}).columns[0].numbers[0], 1.234);
}

TEST(Xlsx, TheSheetIsChosenByNameOrNumber)
{
    const std::string book = xlsxWith(xlsxCases);
    for (const char *sheet : {"notes", "1"})
        EXPECT_EQ(spelledOut(tableOf(book, {.sheet = sheet})), "note number: 1\n");
    EXPECT_TRUE(
        failsWith(readDatasetBytes(book, {.sheet = "Data"}), {"no sheet \"Data\"", "Notes and Cases"}));
}

TEST(Xlsx, PartsMayBeNamedWithBackslashes)
{
    EXPECT_EQ(spelledOut(tableOf(xlsxWith(xlsxCases, '\\'))), spelledOut(tableOf(xlsxWith(xlsxCases))));
}

TEST(Xlsx, EscapesAreDecodedAndAnInlineStringStandsAlone)
{
    std::string rows = "<row>";
    for (const char *name : {"Blood_x000D_\npressure", "lot_x005F_x0041_", "a_x0020__xD83D__xDE00__x"})
        rows += fmt::format("<c t='inlineStr'><is><t>{}</t></is></c>", name);
    rows += "</row><row><c t='inlineStr'><v>5</v><is><t>5</t></is></c><c><v>7</v></c><c><v>9</v></c></row>";
    EXPECT_EQ(spelledOut(tableOf(xlsxWith(rows), {.sheet = "Cases"})),
              "Blood pressure number: 5\nlot_x0041_ number: 7\na 😀_x number: 9\n");
    EXPECT_EQ(tableOf(xlsxWith(rows), {.sheet = "Cases", .asIs = {Tidying::Escapes}}).columnNames(),
              (Texts{"Blood       pressure", "lot_x005F_x0041_", "a_x0020__xD83D__xDE00__x"}));
}

TEST(Ods, ReadsMergedHiddenAndTimeCellsButNoDrawings)
{
    const auto text = [](const char *words, const char *more = "") {
        return fmt::format("<table:table-cell {}><text:p>{}</text:p></table:table-cell>", more, words);
    };
    const Dataset table = tableOf(odsWith(
        "<table:table-column table:number-columns-repeated='2'/><table:table-column "
        "table:visibility='collapse'/>"
        "<table:table-row>" +
        text("arm") + text("lap") + text("dose") + "</table:table-row><table:table-row>" +
        text("drug", "table:number-rows-spanned='2'") +
        text("01:30", "office:value-type='time' office:time-value='PT00H01M30S'") +
        "<table:table-cell><draw:custom-shape><text:p>12</text:p></draw:custom-shape></table:table-cell>"
        "</table:table-row><table:table-row table:visibility='filter'><table:covered-table-cell/>" +
        text("00:45", "office:value-type='time' office:time-value='PT00H00M45S'") + text("3") +
        "</table:table-row>"));
    EXPECT_EQ(spelledOut(table), "arm category: drug|drug\nlap number: 1.5|0.75\ndose number: |3\n");
    EXPECT_TRUE(table.columns[2].isHidden);
    EXPECT_TRUE(table.reading.hasHiddenRows);
}

TEST(Xlsx, DamageIsNamed)
{
    const std::string book = xlsxWith(xlsxCases);
    EXPECT_TRUE(failsWith(readDatasetBytes(book.substr(0, book.size() / 2)), {"damaged"}));
    EXPECT_TRUE(failsWith(readDatasetBytes(xlsxWith("<row><c>")), {"damaged"}));
    EXPECT_TRUE(failsWith(readDatasetBytes(zipped({{"a.txt", "a"}})), {"not an xlsx or ods"}));
    EXPECT_TRUE(
        failsWith(readDatasetBytes(xlsxWith("<row><c r='ZZZZZ1'><v>1</v></c></row>")), {"limit", "columns"}));
    for (std::size_t at = 4; at < book.size(); at += 7) {
        std::string changed = book;
        changed[at] = char(~changed[at]);
        if (const Result<Dataset> table = readDatasetBytes(changed, {.sheet = "Cases"})) {
            EXPECT_EQ(spelledOut(*table), spelledOut(tableOf(book))) << "byte " << at;
        }
    }
}

TEST(Ods, ReadsRepeatedCellsAndPassesOverComments)
{
    const Dataset table = tableOf(odsWith(
        "<table:table-row><table:table-cell><text:p>a<text:s/>b</text:p><office:annotation><text:p>why</"
        "text:p>"
        "</office:annotation></table:table-cell><table:table-cell><text:p><text:span>c</text:span></text:p></"
        "table:table-cell>"
        "<table:table-cell><text:p>day</text:p></table:table-cell><table:table-cell "
        "table:number-columns-repeated='16000'/>"
        "</table:table-row><table:table-row table:number-rows-repeated='2'>"
        "<table:table-cell table:number-columns-repeated='2' office:value-type='float' "
        "office:value='1.25'><text:p>1,3</text:p>"
        "</table:table-cell><table:table-cell office:value-type='date' "
        "office:date-value='2024-03-01'/></table:table-row>"
        "<table:table-row><table:covered-table-cell/><table:table-cell "
        "office:value-type='string'><text:p>7</text:p>"
        "</table:table-cell></table:table-row>"
        "<table:table-row table:number-rows-repeated='1048000'><table:table-cell/></table:table-row>"));
    EXPECT_EQ(spelledOut(table),
              "a b number: 1.25|1.25|\nc number: 1.25|1.25|7\nday date: 2024-03-01|2024-03-01|\n");
}

TEST(Ods, APercentageIsReadAsItShows)
{
    EXPECT_EQ(
        spelledOut(tableOf(odsWith(
            "<table:table-row><table:table-cell><text:p>Ki67</text:p></table:table-cell></table:table-row>"
            "<table:table-row><table:table-cell office:value-type='percentage' office:value='0.07'/>"
            "</table:table-row>"))),
        "Ki67 number: 7\n");
}

TEST(Ods, RepeatsPastTheLimitsAreRefusedAtOnce)
{
    EXPECT_TRUE(failsWith(readDatasetBytes(odsWith(
                              "<table:table-row table:number-rows-repeated='1000000'><table:table-cell "
                              "office:value-type='float' "
                              "office:value='1' table:number-columns-repeated='1000'/></table:table-row>")),
                          {"limit", "cells"}));
    EXPECT_TRUE(
        failsWith(readDatasetBytes(zipped({{"content.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}})),
                  {"entities"}));
}

TEST(Workbooks, HiddenRowsAreReadAndAHiddenColumnIsNoInput)
{
    std::string rows =
        "<row><c t='str'><v>age</v></c><c t='str'><v>crp</v></c><c t='str'><v>dose</v></c></row>";
    for (int row = 1; row <= 6; ++row)
        rows += fmt::format("<row hidden='{:d}'><c><v>{}</v></c><c><v>{}.5</v></c><c><v>{}</v></c></row>",
                            row == 2, 10 * row, row * row % 7, row % 2);
    const std::string bytes = xlsxWith(rows, '/', "<cols><col min='2' max='2' hidden='1'/></cols>");
    const Dataset table = tableOf(bytes, {.sheet = "Cases"});
    const auto without = [&](const char *words) {
        ReadOptions options = overruled(table, words);
        options.sheet = "Cases";
        return tableOf(bytes, options);
    };
    EXPECT_EQ(table.rowCount, 6);
    EXPECT_EQ(columnRoles(table, {})[1], Role::Ignored);
    EXPECT_EQ(columnRoles(without("1 column"), {})[1], Role::Input);
    EXPECT_EQ(without("1 row").columns[0].numbers, std::vector<double>({10, 30, 40, 50, 60}));
}

TEST(Workbooks, AWrittenSheetKeepsWhatXmlCannotHoldAndRefusesWhatExcelCannot)
{
    Texts words{"a_x0041_b", "bell\x07rings", "c"};
    OutputTable table{{}, 3, [&](int row, int column) {
                          return column == 27 ? OutputCell(words[row]) : OutputCell(1.5 * row + column);
                      }};
    for (int column = 0; column < 28; ++column)
        table.header.push_back(fmt::format("x{}", column));
    const Dataset read = tableOf(valueOf(xlsxBytes(table)), {.asIs = {Tidying::Escapes}});
    EXPECT_EQ(read.columnNames(), table.header);
    EXPECT_EQ(read.columns[26].numbers, std::vector<double>({26, 27.5, 29}));
    EXPECT_EQ(cellsOf(tableOf(valueOf(xlsxBytes(table))).columns[27]),
              Texts({"a_x0041_b", "bell rings", "c"}));
    words[2] = std::string(32'768, 'A');
    EXPECT_TRUE(failsWith(xlsxBytes(table), {"32,767 letters", "CSV"}));
    table.rowCount = 1'048'576;
    EXPECT_TRUE(failsWith(xlsxBytes(table), {"1,048,576 rows"}));
}

} // namespace
} // namespace hunch::test
