// OpenDocument spreadsheets, after ODF 1.3 part 3, section 9.1.

#include "core/data/formats/workbook.h"
#include "core/data/written_values.h"

#include <set>

namespace hunch {
namespace {

const std::string odsContent = "content.xml";

class OdsRowReader
{
public:
    OdsRowReader(std::optional<int> only, const SheetRowListener &listener)
        : m_only(only), m_listener(listener)
    {
        m_row.sheet = -1;
    }

    Result<> read(const XmlPackage &package)
    {
        return package.read(odsContent, {.open = std::bind_front(&OdsRowReader::open, this),
                                         .close = std::bind_front(&OdsRowReader::close, this),
                                         .text = std::bind_front(&OdsRowReader::addText, this)});
    }

private:
    static bool isCell(std::string_view name) { return name == "table-cell" || name == "covered-table-cell"; }
    /// Comments and drawings have paragraphs, and even tables, of their own.
    static bool isAside(std::string_view name)
    {
        return isAmong(name, {"annotation", "frame", "shapes", "dde-links"});
    }

    Result<> open(std::string_view name, const XmlAttributes &attributes)
    {
        m_asides += isAside(name);
        if (name == "table") {
            ++m_row.sheet;
            m_row.number = 1;
        }
        if (m_asides > 0)
            return {};
        if (isCell(name)) {
            openCell(attributes);
        } else if (name == "table-row") {
            m_row.repeats = std::max(attributes.count("number-rows-repeated", 1), 1);
            m_row.clear();
            m_column = 0;
        } else if (isAmong(name, {"p", "s", "tab", "line-break"})) {
            m_inParagraph = true;
            addText(name == "p" && m_text.empty() ? "" : " ");
        }
        return {};
    }

    void openCell(const XmlAttributes &attributes)
    {
        m_repeats = attributes.count("number-columns-repeated", 1);
        m_text.clear();
        const std::string_view type = attributes["value-type"];
        if (isAmong(type, {"float", "percentage", "currency"}))
            m_stored = storedNumberCell(attributes["value"], type == "percentage");
        else if (type == "boolean")
            m_stored = attributes["boolean-value"] == "true" ? "TRUE" : "FALSE";
        else
            m_stored = attributes[type == "date" ? "date-value" : "string-value"];
    }

    void addText(std::string_view text)
    {
        if (m_inParagraph && m_asides == 0)
            m_text += text;
    }

    Result<> close(std::string_view name)
    {
        const bool isWanted =
            m_asides == 0 && m_row.sheet >= 0 && m_only.value_or(m_row.sheet) == m_row.sheet;
        m_asides -= isAside(name);
        m_inParagraph = m_inParagraph && name != "p";
        if (isWanted && isCell(name)) {
            // A formula's error is stored as 0, and only its text says so.
            const bool isError =
                m_text.starts_with("Err:") || (m_text.starts_with('#') && !m_text.starts_with("##"));
            HUNCH_CHECK(m_row.place(m_column, m_stored.empty() || isError ? m_text : m_stored, m_repeats));
            m_column += m_repeats;
        } else if (isWanted && name == "table-row") {
            if (!m_row.cells.empty())
                HUNCH_CHECK(m_listener(m_row));
            m_row.number += m_row.repeats;
        }
        return {};
    }

    std::optional<int> m_only;
    const SheetRowListener &m_listener;
    SheetRow m_row;
    long m_column = 0;
    int m_repeats = 1;
    std::string m_stored;
    std::string m_text;
    bool m_inParagraph = false;
    int m_asides = 0;
};

} // namespace

Result<Workbook> openOds(const XmlPackage &package)
{
    Workbook book{.format = "ods"};
    std::set<std::string, std::less<>> hiddenStyles;
    std::string style;
    const auto open = [&](std::string_view name, const XmlAttributes &attributes) {
        if (name == "style") {
            style = attributes["name"];
        } else if (name == "table-properties" && attributes["display"] == "false") {
            hiddenStyles.insert(style);
        } else if (name == "table") {
            book.sheets.emplace_back(attributes["name"]);
            book.hidden.push_back(hiddenStyles.contains(attributes["style-name"]));
        }
        return checkTableSize(1, book.sheets.size() + hiddenStyles.size());
    };
    HUNCH_CHECK(package.read(odsContent, {.open = open}));
    book.readRows = [package](std::optional<int> only, const SheetRowListener &listener) {
        return OdsRowReader(only, listener).read(package);
    };
    return book;
}

} // namespace hunch
