// Office Open XML workbooks, after ECMA-376 part 1, section 18.

#include "core/base/text.h"
#include "core/data/formats/workbook.h"
#include "core/data/limits.h"
#include "core/data/written_values.h"

#include <chrono>
#include <cmath>
#include <set>

namespace hunch {
namespace {

enum class NumberLook { Plain, Date, Percentage };

/// What a sheet's cells refer to.
struct XlsxParts {
    XmlPackage package;
    std::vector<std::string> sheetParts;
    /// The shared strings end to end, and where each ends.
    std::string strings;
    std::vector<std::uint32_t> stringEnds;
    /// By style. A date is a number that is shown as one.
    std::vector<NumberLook> looks;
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
    HUNCH_CHECK(
        package.read((folder / "_rels" / (part.filename().string() + ".rels")).string(),
                     {.open = [&](std::string_view name, const XmlAttributes &attributes) -> Result<> {
                         if (name == "Relationship")
                             relations[std::string(attributes["Id"])] = {
                                 Path(attributes["Type"]).filename().string(),
                                 (folder / attributes["Target"]).lexically_normal().relative_path().string()};
                         return checkTableSize(1, relations.size());
                     }}));
    return relations;
}

/// Text holds characters that XML cannot as "_x000D_". They are control characters, so each becomes a space.
std::string withoutEscapes(std::string text)
{
    for (std::size_t at = text.find("_x00"); at != std::string::npos; at = text.find("_x00", at + 1)) {
        if (at + 6 < text.size() && text[at + 6] == '_' && (text[at + 4] == '0' || text[at + 4] == '1'))
            text.replace(at, 7, "       ");
    }
    return text;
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

NumberLook lookOfFormat(std::string_view code)
{
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char letter = asciiUpper(code[at]);
        if (letter == '"' || letter == '[')
            at = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
        else if (letter == '\\' || letter == '_' || letter == '*')
            ++at;
        else if (std::string_view("DMYHS").find(letter) != std::string_view::npos)
            return NumberLook::Date;
        else if (letter == '%')
            return NumberLook::Percentage;
    }
    return NumberLook::Plain;
}

/// The formats that are built in (18.8.30), those of East Asian locales included.
NumberLook lookOfBuiltInFormat(int id)
{
    if ((id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58))
        return NumberLook::Date;
    return id == 9 || id == 10 ? NumberLook::Percentage : NumberLook::Plain;
}

Result<> readStyles(XlsxParts &parts, const std::string &part)
{
    std::map<int, NumberLook> custom;
    bool inCellStyles = false;
    const auto open = [&](std::string_view name, const XmlAttributes &attributes) -> Result<> {
        const int format = attributes.count("numFmtId", 0);
        if (name == "numFmt")
            custom.emplace(format, lookOfFormat(attributes["formatCode"]));
        else if (name == "xf" && inCellStyles)
            parts.looks.push_back(custom.contains(format) ? custom[format] : lookOfBuiltInFormat(format));
        inCellStyles = inCellStyles || name == "cellXfs";
        return checkTableSize(parts.looks.size() + custom.size(), 1);
    };
    return parts.package.read(part, {.open = open, .close = [&](std::string_view name) -> Result<> {
                                         inCellStyles = inCellStyles && name != "cellXfs";
                                         return {};
                                     }});
}

std::string serialAsDate(double serial, bool countsFrom1904)
{
    using namespace std::chrono;
    constexpr long secondsInDay = 86'400;
    const long total = std::lround(serial * secondsInDay);
    const long dayCount = total / secondsInDay;
    const long second = total % secondsInDay;
    std::string time = fmt::format("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    if (dayCount == 0)
        return time;
    // Excel counts a 29 February 1900, which is serial 60.
    const sys_days origin = countsFrom1904 ? sys_days(1904y / January / 1)
                                           : sys_days(1899y / December / (dayCount < 60 ? 31 : 30));
    const year_month_day date(origin + days(dayCount));
    return fmt::format("{:04}-{:02}-{:02}{}", int(date.year()), unsigned(date.month()), unsigned(date.day()),
                       second == 0 ? "" : " " + time);
}

/// "C7" gives 2.
long columnOfReference(std::string_view reference)
{
    long column = 0;
    for (const char letter : reference.substr(0, 5)) {
        if (!isAsciiLetter(letter))
            break;
        column = column * 26 + (asciiUpper(letter) - 'A' + 1);
    }
    return column - 1;
}

class XlsxSheetReader
{
public:
    XlsxSheetReader(const XlsxParts &parts, const SheetRowListener &listener)
        : m_parts(parts), m_listener(listener)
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
        m_inValue = name == "v" || (name == "t" && !m_inPhonetics);
        if (name == "c") {
            const long referred = columnOfReference(attributes["r"]);
            m_column = referred >= 0 ? referred : m_column + 1;
            m_type = attributes["t"];
            m_style = attributes.count("s", 0);
            m_value.clear();
            m_hasFormula = false;
        } else if (name == "f") {
            m_hasFormula = true;
        } else if (name == "row") {
            m_row.number = std::max<long>(attributes.count("r", 0), m_row.number + 1);
            m_row.clear();
            m_column = -1;
        }
        return {};
    }

    Result<> close(std::string_view name)
    {
        m_inValue = false;
        m_inPhonetics = m_inPhonetics && name != "rPh";
        if (name == "c")
            return cellText().and_then(
                [&](const std::string &text) { return m_row.place(std::max(m_column, 0L), text); });
        return name == "row" && !m_row.cells.empty() ? m_listener(m_row) : Result<>();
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
            return withoutEscapes(std::string(m_parts.sharedString(std::size_t(index))));
        }
        if (!m_type.empty() && m_type != "n")
            return withoutEscapes(m_value);
        if (m_style > 0 && m_parts.hasLostStyles)
            return damagedWorkbook("its styles, which tell dates from numbers, are missing");
        constexpr double lastDate = 2'958'465;
        const NumberLook look =
            m_style < std::ssize(m_parts.looks) ? m_parts.looks[m_style] : NumberLook::Plain;
        if (const auto number = look == NumberLook::Date ? parseNumber(m_value) : std::nullopt;
            number && *number >= 0 && *number <= lastDate)
            return serialAsDate(*number, m_parts.countsFrom1904);
        return storedNumberCell(trimmed(m_value), look == NumberLook::Percentage);
    }

    const XlsxParts &m_parts;
    const SheetRowListener &m_listener;
    SheetRow m_row;
    long m_column = -1;
    std::string m_type;
    int m_style = 0;
    std::string m_value;
    bool m_inValue = false;
    bool m_inPhonetics = false;
    bool m_hasFormula = false;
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

Result<Workbook> openXlsx(const XmlPackage &package)
{
    HUNCH_TRY(const std::string main, findWorkbookPart(package));
    HUNCH_TRY(const auto relations, readRelations(package, main));
    auto parts = std::make_shared<XlsxParts>(XlsxParts{.package = package});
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
    book.readRows = [parts](std::optional<int> only, const SheetRowListener &listener) -> Result<> {
        for (int sheet = 0; sheet < std::ssize(parts->sheetParts); ++sheet) {
            if (only.value_or(sheet) == sheet)
                HUNCH_CHECK(XlsxSheetReader(*parts, listener).read(sheet));
        }
        return {};
    };
    return book;
}

} // namespace hunch
