// Office Open XML workbooks, after ECMA-376 part 1, section 18.

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/table/formats/spreadsheets/workbook.h"
#include "core/table/limits.h"
#include "core/table/written_values.h"

#include <charconv>
#include <set>

namespace hunch {
namespace {

/// What a sheet's cells refer to.
struct XlsxParts {
    XmlPackage package;
    std::vector<std::string> sheetParts;
    /// The shared strings end to end, and where each ends.
    std::string strings;
    std::vector<std::uint32_t> stringEnds;
    /// By style. A date is a number that is shown as one.
    std::vector<NumberFormat> formats;
    bool decodesEscapes = true;
    bool hasLostStyles = false;
    bool countsFrom1904 = false;

    std::string_view sharedString(std::size_t index) const
    {
        const std::size_t start = index == 0 ? 0 : stringEnds[index - 1];
        return std::string_view(strings).substr(start, stringEnds[index] - start);
    }
};

struct XlsxRelation {
    std::string type;
    std::string part;
};

/// The parts that `part` refers to, by id.
Result<std::map<std::string, XlsxRelation>> readRelations(const XmlPackage &package, const Path &part)
{
    std::map<std::string, XlsxRelation> relations;
    const Path folder = part.parent_path();
    HUNCH_CHECK(package.read(
        (folder / "_rels" / (part.filename().string() + ".rels")).generic_string(),
        {.open = [&](std::string_view name, const XmlAttributes &attributes) -> Result<> {
            if (name == "Relationship")
                relations[std::string(attributes["Id"])] = {
                    Path(attributes["Type"]).filename().string(),
                    (folder / attributes["Target"]).lexically_normal().relative_path().generic_string()};
            return checkTableSize(1, relations.size());
        }}));
    return relations;
}

constexpr std::size_t escapeLength = 7;

/// The UTF-16 unit of an escape such as "_x000D_" (22.9.2.19) at the start of the text.
std::optional<unsigned> escapedUnit(std::string_view text)
{
    unsigned unit = 0;
    if (text.size() < escapeLength || !text.starts_with("_x") || text[6] != '_' ||
        std::from_chars(&text[2], &text[6], unit, 16).ptr != &text[6])
        return std::nullopt;
    return unit;
}

/// Control characters become spaces. Without `decodes`, their escapes are only blanked.
std::string withoutEscapes(std::string_view text, bool decodes)
{
    std::string plain;
    for (std::size_t at = text.find("_x"); at != std::string_view::npos; at = text.find("_x")) {
        plain += text.substr(0, at);
        text.remove_prefix(at);
        std::string units = "\xfe\xff";
        std::size_t length = 0;
        while (const std::optional<unsigned> unit = escapedUnit(text.substr(length))) {
            const bool isControl = *unit < ' ';
            if (!decodes && !isControl)
                break;
            length += escapeLength;
            if (decodes && *unit == '\r' && text.substr(length).starts_with('\n'))
                continue;
            for (std::size_t i = 0; i < (decodes ? 1 : escapeLength); ++i)
                units += {char(*unit >> 8), isControl ? ' ' : char(*unit & 0xff)};
        }
        plain += length == 0 ? "_" : decodeText(units).value_or(std::string(text.substr(0, length)));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return plain.append(text);
}

Result<> readSharedStrings(XlsxParts &parts, const std::string &part)
{
    bool inText = false;
    bool inPhonetics = false;
    return parts.package.read(
        part, {.open = [&](std::string_view name, const XmlAttributes &) -> Result<> {
                   inPhonetics = inPhonetics || name == "rPh";
                   inText = name == "t" && !inPhonetics;
                   return {};
               },
               .close = [&](std::string_view name) -> Result<> {
                   inText = false;
                   inPhonetics = inPhonetics && name != "rPh";
                   if (name == "si")
                       parts.stringEnds.push_back(std::uint32_t(parts.strings.size()));
                   return {};
               },
               .text = [&](std::string_view text) { parts.strings.append(inText ? text : ""); }});
}

Result<> readStyles(XlsxParts &parts, const std::string &part)
{
    std::map<int, NumberFormat> custom;
    bool inCellStyles = false;
    const auto open = [&](std::string_view name, const XmlAttributes &attributes) -> Result<> {
        const int format = attributes.count("numFmtId", 0);
        if (name == "numFmt")
            custom.emplace(format, formatOfCode(attributes["formatCode"]));
        else if (name == "xf" && inCellStyles)
            parts.formats.push_back(custom.contains(format) ? custom[format] : builtInFormat(format));
        inCellStyles = inCellStyles || name == "cellXfs";
        return checkTableSize(parts.formats.size() + custom.size(), 1);
    };
    return parts.package.read(part, {.open = open, .close = [&](std::string_view name) -> Result<> {
                                         inCellStyles = inCellStyles && name != "cellXfs";
                                         return {};
                                     }});
}

/// "C7" gives 2.
std::int64_t columnOfReference(std::string_view reference)
{
    std::int64_t column = 0;
    for (const char letter : reference.substr(0, 5)) {
        if (!isAsciiLetter(letter))
            break;
        column = column * 26 + (asciiUpper(letter) - 'A' + 1);
    }
    return column - 1;
}

/// "B2:C7"
CellRange rangeOfReference(std::string_view reference)
{
    const auto rowOf = [](std::string_view cell) {
        const std::size_t digits = std::min(cell.find_first_of("0123456789"), cell.size());
        std::int64_t row = 0;
        std::from_chars(cell.data() + digits, cell.data() + cell.size(), row);
        return row;
    };
    const std::string_view last = reference.substr(reference.find(':') + 1);
    return {rowOf(reference), rowOf(last), columnOfReference(reference), columnOfReference(last)};
}

class XlsxSheetReader
{
public:
    XlsxSheetReader(const XlsxParts &parts, const SheetRowListener &listener, SheetShape &shape)
        : m_parts(parts), m_listener(listener), m_shape(shape)
    {
    }

    Result<> read(int sheet)
    {
        m_row.sheet = sheet;
        m_row.number = 0;
        return m_parts.package.read(
            m_parts.sheetParts[sheet],
            {.open = std::bind_front(&XlsxSheetReader::open, this),
             .close = std::bind_front(&XlsxSheetReader::close, this),
             .text = [this](std::string_view text) { m_value.append(m_inValue ? text : ""); }});
    }

private:
    Result<> open(std::string_view name, const XmlAttributes &attributes)
    {
        m_inPhonetics = m_inPhonetics || name == "rPh";
        m_inValue = (name == "v" && !m_isInline) || (name == "t" && !m_inPhonetics);
        const auto isHidden = [&] { return isAmong(attributes["hidden"], {"1", "true"}); };
        if (name == "c") {
            const std::int64_t referred = columnOfReference(attributes["r"]);
            m_column = referred >= 0 ? referred : m_column + 1;
            m_type = attributes["t"];
            m_style = attributes.count("s", 0);
            m_value.clear();
            m_hasFormula = m_isInline = false;
        } else if (name == "is") {
            m_isInline = true;
            m_value.clear();
        } else if (name == "f") {
            m_hasFormula = true;
        } else if (name == "row") {
            m_row.number = std::max<std::int64_t>(attributes.count("r", 0), m_row.number + 1);
            m_row.clear();
            m_row.isHidden = isHidden();
            m_column = -1;
        } else if (name == "mergeCell") {
            return m_shape.merge(rangeOfReference(attributes["ref"]));
        } else if (name == "col" && isHidden()) {
            m_shape.hideColumns(attributes.count("min", 1) - 1, attributes.count("max", 0));
        }
        return {};
    }

    Result<> close(std::string_view name)
    {
        m_inValue = false;
        m_inPhonetics = m_inPhonetics && name != "rPh";
        if (name == "c")
            return placeCell(std::max(m_column, std::int64_t{0}));
        return name == "row" && !m_row.cells.empty() ? m_listener(m_row) : Result<>();
    }

    Result<> placeCell(std::int64_t column)
    {
        if (m_value.empty() || !(m_type.empty() || m_type == "n"))
            return cellText().and_then([&](const std::string &text) { return m_row.place(column, text); });
        if (m_style > 0 && m_parts.hasLostStyles)
            return damagedWorkbook("its styles, which tell dates from numbers, are missing");
        return m_row.placeNumber(column, trimmed(m_value),
                                 m_style < std::ssize(m_parts.formats) ? m_parts.formats[m_style]
                                                                       : NumberFormat(),
                                 m_parts.countsFrom1904);
    }

    Result<std::string> cellText() const
    {
        // A program that writes formulas without computing them leaves no value. It shows as stray text.
        if (m_value.empty())
            return m_hasFormula && m_type != "str" ? "#FORMULA NOT COMPUTED" : "";
        if (m_type == "b")
            return trimmed(m_value) == "0" ? "FALSE" : "TRUE";
        if (m_type == "s") {
            const double index = parseNumber(m_value).value_or(-1);
            if (index < 0 || index >= double(m_parts.stringEnds.size()))
                return damagedWorkbook(fmt::format("the text of a cell in row {} is missing", m_row.number));
            return withoutEscapes(m_parts.sharedString(std::size_t(index)), m_parts.decodesEscapes);
        }
        return withoutEscapes(m_value, m_parts.decodesEscapes);
    }

    const XlsxParts &m_parts;
    const SheetRowListener &m_listener;
    SheetShape &m_shape;
    SheetRow m_row;
    std::int64_t m_column = -1;
    std::string m_type;
    int m_style = 0;
    std::string m_value;
    bool m_inValue = false;
    bool m_inPhonetics = false;
    bool m_hasFormula = false;
    bool m_isInline = false;
};

Result<std::string> findWorkbookPart(const XmlPackage &package)
{
    if (package.has("_rels/.rels")) {
        HUNCH_TRY(const auto relations, readRelations(package, ""));
        for (const auto &[id, relation] : relations) {
            if (relation.type == "officeDocument" && relation.part.ends_with(".xml"))
                return relation.part;
        }
    }
    return fail(
        "This zip archive is not an xlsx or ods workbook. Unpack it, or save the table as xlsx or CSV.");
}

} // namespace

Result<Workbook> openXlsx(const XmlPackage &package, bool decodesEscapes)
{
    HUNCH_TRY(const std::string main, findWorkbookPart(package));
    HUNCH_TRY(const auto relations, readRelations(package, main));
    auto parts = std::make_shared<XlsxParts>(XlsxParts{.package = package, .decodesEscapes = decodesEscapes});
    Workbook book{.format = "xlsx"};
    std::set<std::string> seen;
    HUNCH_CHECK(package.read(
        main, {.open = [&](std::string_view name, const XmlAttributes &attributes) -> Result<> {
            if (name == "workbookPr" && isAmong(attributes["date1904"], {"1", "true"}))
                parts->countsFrom1904 = true;
            const auto relation = relations.find(std::string(attributes["id"]));
            if (name == "sheet" && relation != relations.end() && relation->second.type == "worksheet" &&
                seen.insert(relation->second.part).second) {
                book.sheets.emplace_back(attributes["name"]);
                book.hidden.push_back(isAmong(attributes["state"], {"hidden", "veryHidden"}));
                parts->sheetParts.push_back(relation->second.part);
            }
            return {};
        }}));
    for (const auto &[id, relation] : relations) {
        if (relation.type == "styles")
            parts->hasLostStyles = !package.has(relation.part);
        if (!package.has(relation.part) || !seen.insert(relation.type).second)
            continue;
        if (relation.type == "sharedStrings")
            HUNCH_CHECK(readSharedStrings(*parts, relation.part));
        else if (relation.type == "styles")
            HUNCH_CHECK(readStyles(*parts, relation.part));
    }
    book.readRows = [parts](std::optional<int> only, const SheetRowListener &listener,
                            SheetShape &shape) -> Result<> {
        for (int sheet = 0; sheet < std::ssize(parts->sheetParts); ++sheet) {
            if (only.value_or(sheet) == sheet)
                HUNCH_CHECK(XlsxSheetReader(*parts, listener, shape).read(sheet));
        }
        return {};
    };
    return book;
}

} // namespace hunch
