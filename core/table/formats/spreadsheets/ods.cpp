// OpenDocument spreadsheets, after ODF 1.3 part 3, section 9.1.

#include "core/base/text.h"
#include "core/table/formats/spreadsheets/workbook.h"
#include "core/table/written_values.h"

#include <cmath>
#include <set>

namespace hunch {
namespace {

const std::string odsContent = "content.xml";

/// "PT01H30M05S"
double secondsOfDuration(std::string_view text)
{
    double seconds = 0;
    for (const auto &[letter, factor] : {std::pair('D', 86'400), {'H', 3600}, {'M', 60}, {'S', 1}}) {
        if (const std::size_t end = text.find(letter); end != std::string_view::npos && end > 0) {
            const std::size_t start = text.find_last_not_of("0123456789.", end - 1) + 1;
            seconds += factor * parseNumber(text.substr(start, end - start)).value_or(0);
        }
    }
    return text.starts_with('-') ? -seconds : seconds;
}

/// The unit in which "20:30" comes nearest to the stored time. Hours within a day may be a clock's.
ShownUnit unitOfShownTime(std::string_view shown, double seconds)
{
    const std::vector<std::string> fields = splitList(shown, ':');
    if (fields.empty() || seconds == 0 || std::ranges::any_of(shown, isAsciiLetter))
        return ShownUnit::Clock;
    const auto field = [&](std::size_t i) {
        return i < fields.size() ? std::abs(parseWrittenNumber(fields[i]).value_or(WrittenNumber()).value)
                                 : 0;
    };
    const ShownUnit unit = std::ranges::min(
        {ShownUnit::Hours, ShownUnit::Minutes, ShownUnit::Seconds}, {}, [&](ShownUnit tried) {
            return std::abs((field(0) + field(1) / 60) * secondsIn(tried) - std::abs(seconds));
        });
    const bool isClock =
        field(0) + field(1) == 0 || (unit == ShownUnit::Hours && fields.size() > 1 && field(0) < 24);
    return isClock ? ShownUnit::Clock : unit;
}

class OdsRowReader
{
public:
    OdsRowReader(std::optional<int> only, const SheetRowListener &listener, SheetShape &shape)
        : m_only(only), m_listener(listener), m_shape(shape)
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
        return name != "p" && !name.starts_with("table") &&
               isAmong(name, {"annotation", "frame", "shapes", "dde-links", "custom-shape", "rect", "line",
                              "polyline", "polygon", "regular-polygon", "path", "circle", "ellipse", "g",
                              "measure", "caption", "connector"});
    }

    static bool isHidden(const XmlAttributes &attributes)
    {
        return isAmong(attributes["visibility"], {"collapse", "filter"});
    }
    bool isWanted() const
    {
        return m_asides == 0 && m_row.sheet >= 0 && m_only.value_or(m_row.sheet) == m_row.sheet;
    }

    Result<> open(std::string_view name, const XmlAttributes &attributes)
    {
        m_asides += isAside(name);
        if (name == "table") {
            ++m_row.sheet;
            m_row.number = 1;
            m_column = 0;
        }
        if (!isWanted())
            return {};
        if (isCell(name))
            return openCell(attributes);
        if (name == "table-column") {
            const std::int64_t first =
                std::exchange(m_column, m_column + attributes.count("number-columns-repeated", 1));
            if (isHidden(attributes))
                m_shape.hideColumns(first, m_column);
        } else if (name == "table-row") {
            m_row.repeats = std::max(attributes.count("number-rows-repeated", 1), 1);
            m_row.clear();
            m_row.isHidden = isHidden(attributes);
            m_column = 0;
        } else if (isAmong(name, {"p", "s", "tab", "line-break"})) {
            m_inParagraph = true;
            addText(name == "p" && m_text.empty() ? "" : " ");
        }
        return {};
    }

    Result<> openCell(const XmlAttributes &attributes)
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
        m_isPercentage = type == "percentage";
        m_seconds =
            type == "time" ? std::optional(secondsOfDuration(attributes["time-value"])) : std::nullopt;
        return m_shape.merge({m_row.number, m_row.number + attributes.count("number-rows-spanned", 1) - 1,
                              m_column, m_column + attributes.count("number-columns-spanned", 1) - 1});
    }

    void addText(std::string_view text)
    {
        if (m_inParagraph && m_asides == 0)
            m_text += text;
    }

    Result<> close(std::string_view name)
    {
        const bool wasWanted = isWanted();
        m_asides -= isAside(name);
        m_inParagraph = m_inParagraph && name != "p";
        if (wasWanted && isCell(name)) {
            // A formula's error is stored as 0, and only its text says so.
            const bool isError =
                m_text.starts_with("Err:") || (m_text.starts_with('#') && !m_text.starts_with("##"));
            HUNCH_CHECK(m_row.place(m_column, m_stored.empty() || isError ? m_text : m_stored, m_repeats));
            if (!isError && (m_isPercentage || m_seconds))
                m_row.noteUnit(m_column, m_seconds ? unitOfShownTime(m_text, *m_seconds) : ShownUnit::Percent,
                               m_seconds.value_or(0), m_repeats);
            m_column += m_repeats;
        } else if (wasWanted && name == "table-row") {
            if (!m_row.cells.empty())
                HUNCH_CHECK(m_listener(m_row));
            m_row.number += m_row.repeats;
        }
        return {};
    }

    std::optional<int> m_only;
    const SheetRowListener &m_listener;
    SheetShape &m_shape;
    SheetRow m_row;
    std::int64_t m_column = 0;
    int m_repeats = 1;
    std::string m_stored;
    bool m_isPercentage = false;
    std::optional<double> m_seconds;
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
    book.readRows = [package](std::optional<int> only, const SheetRowListener &listener, SheetShape &shape) {
        return OdsRowReader(only, listener, shape).read(package);
    };
    return book;
}

} // namespace hunch
