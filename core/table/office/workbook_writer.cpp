#include "core/table/office/workbook_writer.h"

#include "core/base/text.h"
#include "core/table/office/office_package.h"

#include <algorithm>

// SpreadsheetML: ECMA-376, part 1, section 18.

namespace hunch {
namespace {

constexpr const char *sheetSpace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

// Excel's limits.
constexpr int mostSheetRows = 1'048'576;
constexpr int mostSheetColumns = 16'384;
constexpr int mostCellLetters = 32'767;

Failure pastSheetLimits()
{
    return fail("A sheet holds at most {} and {}, and a cell {}. Save the table as CSV.",
                counted(mostSheetRows, "row"), counted(mostSheetColumns, "column"),
                counted(mostCellLetters, "letter"));
}

std::string columnLetters(int column)
{
    return (column < 26 ? "" : columnLetters(column / 26 - 1)) + char('A' + column % 26);
}

/// XML has no control characters, so they are escaped as "_x0001_", and so is what looks like that
/// (22.9.2.19).
std::string withCellEscapes(std::string_view text)
{
    std::string escaped;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto letter = static_cast<unsigned char>(text[at]);
        if ((letter < ' ' && letter != '\t' && letter != '\n') ||
            (text.substr(at).starts_with("_x") && at + 6 < text.size() && text[at + 6] == '_'))
            escaped += fmt::format("_x{:04X}_", letter);
        else
            escaped += text[at];
    }
    return escaped;
}

/// Each look has a font of its own, and the first is that of empty cells.
std::string cellStylesXml(const std::vector<CellLook> &looks)
{
    // Lower numbers are the built-in formats.
    constexpr int firstOwnFormat = 164;
    pugi::xml_document document;
    pugi::xml_node root = addElement(document, "styleSheet", {{"xmlns", sheetSpace}});
    addMarkup(root, R"(<numFmts/><fonts/><fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFFFF8DC"/></patternFill></fill></fills>
<borders><border/><border><left style="thin"/><right style="thin"/><top style="thin"/><bottom style="thin"/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs/>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)");
    for (int index = 0; const CellLook &look : looks) {
        addMarkup(
            root.child("fonts"),
            fmt::format(
                R"(<font>{}<sz val="{}"/><color rgb="FF{:06X}"/><name val="Calibri"/><family val="2"/></font>)",
                look.bold ? "<b/>" : "", look.points, look.colour));
        const int format = look.numberFormat == "General" ? 0 : firstOwnFormat + index;
        if (format > 0)
            addElement(root.child("numFmts"), "numFmt",
                       {{"numFmtId", std::to_string(format)}, {"formatCode", look.numberFormat}});
        addMarkup(root.child("cellXfs"),
                  fmt::format(R"(<xf numFmtId="{}" fontId="{}" fillId="{}" borderId="{:d}" xfId="0"
 applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1" applyProtection="1">
<alignment horizontal="{}" vertical="{}" wrapText="{:d}"/><protection locked="{:d}"/></xf>)",
                              format, index++, look.isEntry ? 2 : 0, look.isEntry,
                              look.isEntry ? "right" : "general", look.bold || look.wraps ? "top" : "bottom",
                              look.wraps, !look.isEntry));
    }
    if (!root.child("numFmts").first_child())
        root.remove_child("numFmts");
    for (pugi::xml_node list : root)
        list.append_attribute("count") = std::distance(list.begin(), list.end());
    return savedXml(document);
}

/// Adds the row's new looks to `looks`.
Result<std::string> sheetRowXml(const WrittenRow &row, int number, std::vector<CellLook> &looks)
{
    if (row.cells.size() > mostSheetColumns)
        return pastSheetLimits();
    pugi::xml_document document;
    const std::string digits = std::to_string(number);
    pugi::xml_node line = addElement(document, "row", {{"r", digits}});
    if (row.height > 0) {
        line.append_attribute("ht") = fmt::format("{}", row.height).c_str();
        line.append_attribute("customHeight") = 1;
    }
    for (int column = 0; column < std::ssize(row.cells); ++column) {
        const auto &[value, look] = row.cells[column];
        const auto style = std::ranges::find(looks, look) - looks.begin();
        if (style == std::ssize(looks))
            looks.push_back(look);
        if (style == 0 && std::holds_alternative<std::monostate>(value))
            continue;
        pugi::xml_node cell = addElement(line, "c", {{"r", columnLetters(column) + digits}});
        if (style > 0)
            cell.append_attribute("s") = style;
        if (const auto *text = std::get_if<std::string>(&value)) {
            if (std::ranges::count_if(*text, [](char c) { return (c & 0xc0) != 0x80; }) > mostCellLetters)
                return pastSheetLimits();
            cell.append_attribute("t") = "inlineStr";
            addElement(cell.append_child("is"), "t", {{"xml:space", "preserve"}}).text() =
                withCellEscapes(*text).c_str();
        } else if (const auto *formula = std::get_if<CellFormula>(&value)) {
            cell.append_child("f").text() = formula->code.c_str();
        } else if (const auto *amount = std::get_if<double>(&value)) {
            cell.append_child("v").text() = fmt::format("{}", *amount).c_str();
        }
    }
    return savedXml(document);
}

/// Nothing if there are no items, since an empty list is an error.
template <class Items, class Markup>
std::string markupOfList(std::string_view name, const Items &items, Markup markupOf)
{
    std::string all;
    for (const auto &item : items)
        all += markupOf(item);
    return all.empty() ? all : fmt::format("<{0}>{1}</{0}>", name, all);
}

Result<std::string> worksheetXml(const WrittenSheet &sheet, std::vector<CellLook> &looks)
{
    if (sheet.rowCount > mostSheetRows)
        return pastSheetLimits();
    std::string xml =
        fmt::format(R"(<worksheet xmlns="{}"><sheetPr><pageSetUpPr fitToPage="{:d}"/></sheetPr>)"
                    R"(<sheetViews><sheetView showGridLines="{:d}" workbookViewId="0">)",
                    sheetSpace, sheet.isForm, !sheet.isForm);
    if (sheet.frozenRows > 0)
        xml += fmt::format(R"(<pane ySplit="{}" topLeftCell="A{}" activePane="bottomLeft" state="frozen"/>)",
                           sheet.frozenRows, sheet.frozenRows + 1);
    xml += "</sheetView></sheetViews>";
    xml += markupOfList("cols", sheet.widths, [column = 0](double width) mutable {
        ++column;
        return width > 0
                   ? fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", column, width)
                   : "";
    });
    xml += "<sheetData>";
    for (int row = 0; row < sheet.rowCount; ++row) {
        HUNCH_TRY(const std::string line, sheetRowXml(sheet.row(row), row + 1, looks));
        xml += line;
    }
    xml += "</sheetData>";
    xml += sheet.isProtected ? R"(<sheetProtection sheet="1" objects="1" scenarios="1"/>)" : "";
    xml += markupOfList("mergeCells", sheet.merges, [](const std::string &range) {
        return fmt::format(R"(<mergeCell ref="{}"/>)", range);
    });
    xml += markupOfList("dataValidations", sheet.choices, [](const auto &choice) {
        return fmt::format(R"(<dataValidation type="list" allowBlank="1" showErrorMessage="1" sqref="{}">)"
                           "<formula1>{}</formula1></dataValidation>",
                           choice.first, choice.second);
    });
    xml += sheet.isForm ? R"(<pageSetup fitToHeight="0"/></worksheet>)" : "</worksheet>";
    return xml;
}

} // namespace

Result<std::string> workbookBytes(const std::vector<WrittenSheet> &sheets,
                                  const std::map<std::string, std::string> &names)
{
    pugi::xml_document document;
    pugi::xml_node book =
        addElement(document, "workbook", {{"xmlns", sheetSpace}, {"xmlns:r", relationSpace}});
    addMarkup(book, "<bookViews><workbookView/></bookViews><sheets/>");
    std::vector<OfficePart> parts{{"workbook.xml", "sheet.main"}};
    std::vector<CellLook> looks(1);
    for (const WrittenSheet &sheet : sheets) {
        const std::string number = std::to_string(parts.size());
        addElement(book.child("sheets"), "sheet",
                   {{"name", sheet.name}, {"sheetId", number}, {"r:id", "sheet" + number}});
        HUNCH_TRY(std::string xml, worksheetXml(sheet, looks));
        parts.push_back(
            {"worksheets/sheet" + number + ".xml", "worksheet", std::move(xml), "sheet" + number});
    }
    const pugi::xml_node defined = names.empty() ? pugi::xml_node() : book.append_child("definedNames");
    for (const auto &[name, cell] : names)
        addElement(defined, "definedName", {{"name", name}}).text() = cell.c_str();
    addElement(book, "calcPr", {{"fullCalcOnLoad", "1"}});
    parts.front().bytes = savedXml(document);
    parts.push_back({"styles.xml", "styles", cellStylesXml(looks)});
    return officeFile("spreadsheetml", "xl", parts);
}

} // namespace hunch
